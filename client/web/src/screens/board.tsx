// The canvases of the board, drawn on every frame of the display.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../app/game";
import { contextOf } from "../paint/shapes";
import { reducedMotion } from "../widgets/pictures";

// After a hidden page's pause, a replay goes on from where it was.
const MAX_STEP_MS = 250;
const portrait = matchMedia("(orientation: portrait)");

function animate(game: Game, area: HTMLElement): () => void {
  const [terrain, sprites] = Array.from(area.querySelectorAll<HTMLCanvasElement>(":scope > canvas"), contextOf);
  let size = area.getBoundingClientRect();
  const observer = new ResizeObserver(() => {
    size = area.getBoundingClientRect();
  });
  observer.observe(area);
  let last: number | undefined;
  let request = requestAnimationFrame(function draw(now) {
    request = requestAnimationFrame(draw);
    if (!terrain || !sprites) return;
    const ratio = devicePixelRatio;
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    for (const { canvas } of [terrain, sprites]) {
      if (canvas.width === width && canvas.height === height) continue;
      Object.assign(canvas, { width, height });
      game.renderer.invalidate();
    }
    game.advance(Math.min(now - (last ?? now), MAX_STEP_MS));
    last = now;
    const mayTurn = portrait.matches && game.profile.has("turnBoard");
    game.renderer.paint(game.scene(), { terrain, sprites, ratio, mayTurn, calm: reducedMotion.matches }, now);
  });
  game.renderer.invalidate();
  return () => {
    cancelAnimationFrame(request);
    observer.disconnect();
    game.renderer.projection = undefined;
  };
}

export function Board({ game, children }: { game: Game; children?: ComponentChildren }) {
  const area = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (area.current ? animate(game, area.current) : undefined), [game]);
  return (
    <div class="board" ref={area}>
      <canvas />
      <canvas role="img" aria-label="The board" />
      {children}
    </div>
  );
}
