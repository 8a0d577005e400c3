// Shows a script's errors and warnings in the code editor, under their lines.
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { ScriptProblem } from "../protocol";

export interface Mark extends ScriptProblem {
  kind: "error" | "warning";
}

class Message extends WidgetType {
  constructor(private readonly mark: Mark) {
    super();
  }

  override toDOM(): HTMLElement {
    const { kind, text } = this.mark;
    return Object.assign(document.createElement("div"), { className: `cm-message cm-${kind}`, textContent: text });
  }
}

function decorationsOf(marks: Mark[], { doc }: EditorState): DecorationSet {
  const ranges = marks
    .filter(({ line }) => line > 0)
    .flatMap((mark) => {
      const { from, to } = doc.line(Math.min(mark.line, doc.lines));
      return [
        Decoration.line({ class: `cm-${mark.kind}` }).range(from),
        Decoration.widget({ widget: new Message(mark), block: true, side: 1 }).range(to),
      ];
    });
  return Decoration.set(ranges, true);
}

/** Replaces all marks. */
export const setMarks = StateEffect.define<Mark[]>();

/** A mark moves with its line, and goes when that line is edited. */
export const problemMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, { effects, changes, startState, state }) {
    for (const effect of effects) if (effect.is(setMarks)) return decorationsOf(effect.value, state);
    const untouched = (at: number) => {
      const { from, to } = startState.doc.lineAt(at);
      return !changes.touchesRange(from, to);
    };
    return decorations.update({ filter: untouched }).map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
