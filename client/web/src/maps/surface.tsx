// The canvas that is drawn on, with a pointer or with a cursor that the keyboard moves.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { MapSource } from "../generated/snakepit/v1/maps";
import { type Cell, type Heading, neighbour } from "../view/board";
import { useMapCanvas } from "./canvas";
import { nameOfMark } from "./marks";
import { Pointers } from "./pointers";
import { hasShape } from "./tools";
import type { Workspace } from "./workspace";

const ARROWS: Record<string, Heading> = { ArrowUp: 0, ArrowRight: 1, ArrowDown: 2, ArrowLeft: 3 };
const CELLS_IN_A_JUMP = 10;

/** Returns where the cursor is now, or nothing if the key means nothing here. */
function pressKey(workspace: Workspace, cursor: Cell, event: KeyboardEvent): Cell | undefined {
  const { drawing, tool, camera } = workspace;
  const heading = ARROWS[event.key];
  const jumps = event.ctrlKey || event.metaKey;
  if (heading !== undefined && !event.altKey) {
    if (event.shiftKey && !drawing.stroke) drawing.begin(tool, cursor);
    let next = cursor;
    for (let step = jumps ? CELLS_IN_A_JUMP : 1; step > 0; step--) next = drawing.grid.clamp(neighbour(next, heading));
    drawing.extend(next);
    camera.reveal(next);
    return next;
  }
  if ((event.key === " " || event.key === "Enter") && !jumps) {
    if (event.repeat) return cursor;
    const waitsForOtherEnd = !drawing.stroke && hasShape(tool.brush) && !["pen", "fill"].includes(tool.shape);
    if (!drawing.stroke) drawing.begin(tool, cursor);
    if (!waitsForOtherEnd) drawing.commit();
  } else if (event.key === "Delete" || event.key === "Backspace") {
    drawing.begin({ ...tool, brush: "erase", shape: "pen" }, cursor);
    drawing.commit();
  } else if (event.key === "Escape") {
    drawing.cancel();
  } else {
    return undefined;
  }
  return cursor;
}

/** The cursor goes to `target` whenever that is another object. */
export function Surface(props: { workspace: Workspace; review?: MapSource; target?: Cell }) {
  const { workspace, review, target } = props;
  const { camera, drawing } = workspace;
  const pointers = useMemo(() => new Pointers(workspace), [workspace]);
  const [keyed, setKeyed] = useState({ cell: { x: 1, y: 1 }, shown: false });
  const cursor = drawing.grid.clamp(keyed.cell);
  const { ref, redraw } = useMapCanvas(camera, () => ({
    grid: drawing.shown,
    stroke: drawing.stroke,
    mirror: workspace.tool.mirror,
    cursor: pointers.hovered ?? (keyed.shown ? cursor : undefined),
    review,
  }));
  const showCursor = (cell: Cell) => {
    pointers.hovered = undefined;
    setKeyed({ cell, shown: true });
  };

  useEffect(() => ref.current?.focus({ preventScroll: true }), [ref]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new target moves the cursor.
  useEffect(() => {
    if (!target) return;
    camera.reveal(target);
    showCursor(target);
    ref.current?.focus();
  }, [target]);

  const thenRedraw =
    <E,>(handle: (event: E) => void) =>
    (event: E) => {
      handle(event);
      redraw();
    };
  const problem = review?.problems.find(({ x, y }) => x === cursor.x && y === cursor.y);
  return (
    <div class="surface">
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it makes a screen reader pass keys on. */}
      <canvas
        ref={ref}
        class={workspace.panning ? "panning" : undefined}
        role="application"
        aria-label="The map. Arrow keys move the cursor, and Space draws."
        tabIndex={0}
        onPointerDown={thenRedraw((event: PointerEvent) => {
          pointers.press(event);
          setKeyed({ cell: drawing.stroke?.from ?? cursor, shown: false });
        })}
        onPointerMove={thenRedraw((event: PointerEvent) => pointers.move(event))}
        onPointerUp={thenRedraw((event: PointerEvent) => pointers.release(event))}
        onPointerCancel={thenRedraw((event: PointerEvent) => pointers.release(event))}
        onPointerLeave={thenRedraw(() => {
          pointers.hovered = undefined;
        })}
        onWheel={thenRedraw((event: WheelEvent) => pointers.wheel(event))}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={(event) => {
          const cell = pressKey(workspace, cursor, event);
          if (!cell) return;
          event.preventDefault();
          event.stopPropagation();
          showCursor(cell);
        }}
        onKeyUp={thenRedraw((event: KeyboardEvent) => event.key === "Shift" && keyed.shown && drawing.commit())}
        onBlur={thenRedraw(() => keyed.shown && drawing.cancel())}
      />
      <p class="unseen" aria-live="polite">
        {keyed.shown &&
          `Column ${cursor.x + 1}, row ${cursor.y + 1}: ${nameOfMark(drawing.shown.at(cursor))}. ${problem?.cause ?? ""}`}
      </p>
    </div>
  );
}
