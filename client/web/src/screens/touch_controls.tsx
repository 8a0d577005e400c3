// Steering by finger: swipes anywhere on the screen, and a pad.
import { useRef } from "preact/hooks";
import { type Arrow, arrowOf } from "../input/commands";
import { Swipe } from "../input/swipe";
import { Icon } from "../widgets/icon";

const ARROWS = ["up", "right", "down", "left"] as const;
// The middle of the pad means no direction. In CSS pixels.
const PAD_DEAD_ZONE = 14;

/** Handlers for the element on which swipes count. */
export function useSwipes(onArrow: (arrow: Arrow) => void) {
  const swipes = useRef(new Map<number, Swipe>()).current;
  const end = ({ pointerId }: PointerEvent) => swipes.delete(pointerId);
  return {
    onPointerDown: ({ pointerId, pointerType, clientX, clientY }: PointerEvent) => {
      if (pointerType !== "mouse") swipes.set(pointerId, new Swipe({ x: clientX, y: clientY }));
    },
    onPointerMove: ({ pointerId, clientX, clientY }: PointerEvent) => {
      const arrow = swipes.get(pointerId)?.move({ x: clientX, y: clientY });
      if (arrow) onArrow(arrow);
    },
    onPointerUp: end,
    onPointerCancel: end,
  };
}

/** A thumb may tap it, or slide from one arrow to the next. */
export function Pad({ onArrow }: { onArrow: (arrow: Arrow) => void }) {
  const held = useRef<Arrow>();
  const press = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    event.stopPropagation();
    if (event.type === "pointerdown") held.current = undefined;
    const { x, y, width, height } = event.currentTarget.getBoundingClientRect();
    const [across, down] = [event.clientX - x - width / 2, event.clientY - y - height / 2];
    const arrow = arrowOf(across / width, down / height);
    if (event.buttons === 0 || Math.hypot(across, down) < PAD_DEAD_ZONE || arrow === held.current) return;
    held.current = arrow;
    onArrow(arrow);
  };
  return (
    <div class="pad" onPointerDown={press} onPointerMove={press}>
      {ARROWS.map((arrow) => (
        // A click with no count comes from a keyboard or a screen reader.
        <button
          key={arrow}
          type="button"
          class={arrow}
          aria-label={arrow}
          onClick={({ detail }) => detail || onArrow(arrow)}
        >
          <Icon name="up" />
        </button>
      ))}
    </div>
  );
}
