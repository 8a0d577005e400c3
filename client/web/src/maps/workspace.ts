// The editor's state. It outlives the editor's screen, so that undo still works after a game on the map.
import type { App } from "../app/app";
import { Camera } from "./camera";
import { type Draft, Drafts, newDraft } from "./drafts";
import { Drawing } from "./drawing";
import { Grid } from "./grid";
import { hasShape, type Tool } from "./tools";

export const DEFAULT_NAME = "My map";

/** Its cells are large enough to tap on this screen. */
export const blankGrid = () => (innerWidth < innerHeight ? Grid.bordered(17, 19) : Grid.bordered(29, 19));

export class Workspace {
  readonly drafts: Drafts;
  readonly camera = new Camera();
  draft: Draft;
  drawing: Drawing;
  tool: Tool = { brush: "wall", shape: "pen", mirror: "off" };
  /** A drag moves the view, and draws nothing. */
  panning = false;
  /** The last change could not be saved. */
  unsaved = false;

  constructor(
    root: URL,
    private readonly onChange: () => void,
  ) {
    this.drafts = new Drafts(root);
    this.draft = this.drafts.last() ?? newDraft(DEFAULT_NAME, blankGrid().toText());
    this.drawing = this.drawingOfDraft();
    addEventListener("storage", () => this.followOtherTab());
  }

  get name(): string {
    return this.draft.name.trim() || DEFAULT_NAME;
  }

  choose(change: Partial<Tool>): void {
    this.tool = { ...this.tool, ...change };
    if (change.shape && !hasShape(this.tool.brush)) this.tool.brush = "wall";
    if (!change.mirror) this.panning = false;
    this.drawing.cancel();
    this.onChange();
  }

  togglePanning(): void {
    this.panning = !this.panning;
    this.onChange();
  }

  open(draft: Draft): void {
    if (draft.id !== this.draft.id) {
      this.draft = draft;
      this.drawing = this.drawingOfDraft();
      this.camera.fit();
    }
    this.update({});
  }

  /** Opens a new draft, unless there is one just like it. */
  start(name: string, text: string, shared?: string): void {
    const same = this.drafts.all().find((draft) => draft.name === name && draft.text === text);
    this.open(same ?? newDraft(name, text, shared));
  }

  rename(name: string): void {
    this.update({ name, shared: undefined });
  }

  update(change: Partial<Draft>): void {
    this.draft = { ...this.draft, ...change, at: Date.now() };
    this.unsaved = !this.drafts.save(this.draft);
    this.onChange();
  }

  private drawingOfDraft(): Drawing {
    const drawing = new Drawing(Grid.fromText(this.draft.text));
    drawing.onChange = () => {
      const text = drawing.grid.toText();
      if (text !== this.draft.text) this.update({ text, shared: undefined });
    };
    return drawing;
  }

  // Otherwise the next stroke here would overwrite what was drawn there.
  private followOtherTab(): void {
    const stored = this.drafts.find(this.draft.id);
    if (!stored || stored.at <= this.draft.at) return;
    this.draft = stored;
    this.drawing.replace(Grid.fromText(stored.text));
    this.onChange();
  }
}

let workspace: Workspace | undefined;

export function workspaceOf(app: App): Workspace {
  workspace ??= new Workspace(app.navigation.root, () => app.onChange());
  return workspace;
}
