// The editor's buttons, and the keys that stand for them.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { contextOf } from "../paint/shapes";
import { paintMark } from "./marks";
import { type Brush, hasShape, type Mirror, type Shape } from "./tools";
import type { Workspace } from "./workspace";

/** On a 24 by 24 grid, like those of widgets/icon.tsx. */
const GLYPHS = {
  erase: "M9 20h11M4 15 14 5l6 6-9 9H9zM9 10l6 6",
  pen: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  line: "M5 19 19 5",
  rectangle: "M4 6h16v12H4z",
  block: "M4 6h16v12H4zM5 8h14M5 10h14M5 12h14M5 14h14M5 16h14",
  fill: "M8 3l9 9-7 7-7-7 7-7M3 12h14M20 16q-3 4 0 4t0-4",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  off: "M12 3v2M12 9v2M12 14v2M12 19v2M8 7v10H3z",
  leftRight: "M12 3v18M8 7v10H3zM16 7v10h5z",
  topBottom: "M3 12h18M7 8h10V3zM7 16h10v5z",
  fourWays: "M12 3v18M3 12h18M8 4v4H4zM16 4v4h4zM8 20v-4H4zM16 20v-4h4z",
  halfTurn: "M9 3v8H3zM15 21v-8h6zM12 12v.1",
  undo: "M9 5 4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  redo: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h3",
  zoomIn: "M12 6v12M6 12h12",
  zoomOut: "M6 12h12",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  open: "M3 6h7l2 2h9v11H3z",
  size: "M4 4h16v16H4zM9 15l6-6M11 8h5v5",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  help: "M8.5 9a3.5 3.5 0 1 1 5 3.2Q12 13 12 15M12 19v.1",
};

const BRUSHES: { brush: Brush; label: string; mark?: string }[] = [
  { brush: "wall", label: "Wall", mark: "#" },
  { brush: "erase", label: "Erase" },
  { brush: "start", label: "Start", mark: ">" },
  { brush: "twoWay", label: "Two-way", mark: "A" },
  { brush: "oneWay", label: "One-way", mark: "b" },
  { brush: "random", label: "Random", mark: "?" },
];

const SHAPES: { shape: Shape; label: string; key: string }[] = [
  { shape: "pen", label: "Pen", key: "P" },
  { shape: "line", label: "Line", key: "L" },
  { shape: "rectangle", label: "Rectangle", key: "R" },
  { shape: "block", label: "Block", key: "B" },
  { shape: "fill", label: "Fill", key: "F" },
];

const MIRRORS: Record<Mirror, { label: string; next: Mirror }> = {
  off: { label: "Mirror", next: "leftRight" },
  leftRight: { label: "Left-right", next: "topBottom" },
  topBottom: { label: "Up-down", next: "fourWays" },
  fourWays: { label: "Four ways", next: "halfTurn" },
  halfTurn: { label: "Half turn", next: "off" },
};

const ZOOM_STEP = 1.5;
const SAMPLE_PIXELS = 52;

function MarkSample({ mark }: { mark: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    const context = contextOf(canvas.current);
    context.setTransform(SAMPLE_PIXELS, 0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS / 2, SAMPLE_PIXELS / 2);
    paintMark(context, mark);
  }, [mark]);
  return <canvas ref={canvas} class="icon" width={SAMPLE_PIXELS} height={SAMPLE_PIXELS} />;
}

interface ToolButtonProps {
  label: string;
  /** In place of the label, for screen readers and the tooltip. */
  title?: string;
  shortcut: string;
  glyph?: keyof typeof GLYPHS;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}

/** pressShortcut() finds it by its shortcut. */
export function ToolButton({ label, title, shortcut, glyph, pressed, disabled, onClick, children }: ToolButtonProps) {
  return (
    <button
      type="button"
      class="tool"
      title={`${title ?? label} (${shortcut.replace("Control", "Ctrl")})`}
      aria-label={title ?? label}
      aria-keyshortcuts={shortcut}
      aria-pressed={pressed}
      aria-disabled={disabled}
      // The keyboard stays with the map.
      onMouseDown={(event) => document.activeElement?.matches("canvas") && event.preventDefault()}
      onClick={onClick}
    >
      {children}
      {glyph && (
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d={GLYPHS[glyph]} />
        </svg>
      )}
      <span>{label}</span>
    </button>
  );
}

/** Presses the button that the key stands for, if there is one. */
export function pressShortcut(event: KeyboardEvent): void {
  const control = event.ctrlKey || event.metaKey;
  if (event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target instanceof HTMLInputElement && !(control && event.key === "s")) return;
  const key =
    event.key === "=" ? "+" : control && event.shiftKey && /z/i.test(event.key) ? "Y" : event.key.toUpperCase();
  const wanted = control ? `Control+${key}` : key;
  const buttons = [...document.querySelectorAll<HTMLElement>("button[aria-keyshortcuts]")];
  const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts") === wanted);
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}

export function Toolbar({ workspace }: { workspace: Workspace }) {
  const { tool, panning } = workspace;
  const mirror = MIRRORS[tool.mirror];
  return (
    <div class="palette">
      <fieldset aria-label="What to draw">
        {BRUSHES.map(({ brush, label, mark }, index) => (
          <ToolButton
            key={brush}
            label={label}
            title={hasShape(brush) || brush === "start" ? label : `${label} warp`}
            shortcut={`${index + 1}`}
            glyph={mark ? undefined : "erase"}
            pressed={!panning && tool.brush === brush}
            onClick={() => workspace.choose({ brush })}
          >
            {mark && <MarkSample mark={mark} />}
          </ToolButton>
        ))}
      </fieldset>
      <fieldset aria-label="How to draw">
        {SHAPES.map(({ shape, label, key }) => (
          <ToolButton
            key={shape}
            label={label}
            shortcut={key}
            glyph={shape}
            pressed={!panning && hasShape(tool.brush) && tool.shape === shape}
            onClick={() => workspace.choose({ shape })}
          />
        ))}
        <ToolButton
          label={mirror.label}
          title={`Mirror: ${tool.mirror === "off" ? "off" : mirror.label.toLowerCase()}`}
          shortcut="M"
          glyph={tool.mirror}
          pressed={tool.mirror !== "off"}
          onClick={() => workspace.choose({ mirror: mirror.next })}
        />
      </fieldset>
    </div>
  );
}

export function ViewButtons({ workspace, onChange }: { workspace: Workspace; onChange: () => void }) {
  const { drawing, camera } = workspace;
  const change = (action: () => void) => () => {
    action();
    onChange();
  };
  const zoom = (factor: number) => change(() => camera.zoomBy(factor));
  return (
    <div class="view-buttons">
      <ToolButton
        label="Undo"
        shortcut="Control+Z"
        glyph="undo"
        disabled={!drawing.canUndo}
        onClick={change(() => drawing.undo())}
      />
      <ToolButton
        label="Redo"
        shortcut="Control+Y"
        glyph="redo"
        disabled={!drawing.canRedo}
        onClick={change(() => drawing.redo())}
      />
      <span />
      <ToolButton
        label="Move the view"
        shortcut="H"
        glyph="move"
        pressed={workspace.panning}
        onClick={() => workspace.togglePanning()}
      />
      <ToolButton label="Zoom out" shortcut="-" glyph="zoomOut" onClick={zoom(1 / ZOOM_STEP)} />
      <ToolButton label="Zoom in" shortcut="+" glyph="zoomIn" onClick={zoom(ZOOM_STEP)} />
      <ToolButton label="Show it all" shortcut="0" glyph="fit" onClick={change(() => camera.fit())} />
    </div>
  );
}
