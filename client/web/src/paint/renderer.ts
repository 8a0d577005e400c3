// Draws a View on two canvases: the terrain, which seldom changes, and over it everything that moves.
import { Camera, type Projection } from "../motion/camera";
import { Motion } from "../motion/motion";
import { clamp, contains, inset, saturate } from "../motion/plane";
import type { Item } from "../protocol/messages";
import type { View } from "../view/view";
import { Effects } from "./effects";
import { FrameRate } from "./frame_rate";
import { paintItem } from "./items";
import { Labels } from "./labels";
import { Minimap } from "./minimap";
import { paintCountdown, paintCourseEnds, paintHealth, paintLocator } from "./overlays";
import { WHITE } from "./palette";
import { isCrowded, labelsOf, localSeats, type Scene } from "./scene";
import { type Context, clip, glow } from "./shapes";
import { paintFigure, paintSnakes } from "./snakes";
import { cellSprite } from "./sprites";
import { areaOf, paintTerrain } from "./terrain";

const SPROUT_MS = 260;
const EXPIRY_WARNING_TICKS = 14;
// More items than this do not pulse, since a picture is several times quicker to copy than to scale.
const MAX_PULSING_ITEMS = 32;

export interface Surface {
  terrain: Context;
  sprites: Context;
  /** Pixels of the canvas to one of CSS. */
  ratio: number;
  mayTurn: boolean;
  /** The player has asked for reduced motion. */
  calm: boolean;
}

export class Renderer {
  /** Of the last frame. */
  projection: Projection | undefined;
  /** Where the followed head was last drawn: 0 at the top of the canvas and 1 at the bottom. */
  focusHeight = 1;

  private motion = new Motion();
  private effects = new Effects();
  private readonly camera = new Camera();
  private readonly labels = new Labels();
  private readonly minimap = new Minimap();
  private readonly frameRate = new FrameRate();
  private itemsSince = new Map<number, number>();
  private terrainKey = "";

  /** After each snapshot. `follows` is false after a jump in a replay. */
  onSnapshot({ view, timing, own }: Scene, follows: boolean, now: number): void {
    if (!follows) {
      this.motion = new Motion();
      this.effects = new Effects();
    }
    this.effects.onSnapshot(view, this.motion, own, now);
    this.motion.onSnapshot(view, timing, now);
    const before = this.itemsSince;
    this.itemsSince = new Map(
      Array.from(view.items.keys(), (index) => [index, before.get(index) ?? (follows ? now : 0)]),
    );
  }

  /** See SnakeAnimation.tickForTurn. */
  tickForTurn(seat: number | undefined): number | undefined {
    return seat === undefined ? undefined : this.motion.animations[seat]?.tickForTurn;
  }

  /** Call when the canvases have been cleared. */
  invalidate(): void {
    this.terrainKey = "";
  }

  paint(scene: Scene, surface: Surface, now: number): void {
    const { view, own, second, focus, big } = scene;
    const { sprites: context, ratio } = surface;
    const { width, height } = context.canvas;
    if (view.board.area === 0) return;
    const { motion } = this;
    motion.advance(view, scene.timing, scene.steering, now);

    const rim = Math.round(clamp(Math.min(width, height) / 100, 3 * ratio, 7 * ratio));
    const board = areaOf(view);
    const area = view.traits.scrolls ? { ...board, x: motion.origin - 1.5, width: board.width + 1 } : board;
    // Where several people watch one screen, the whole board stays in view.
    const smallest = big || second !== undefined ? 0 : own === undefined ? 5 : 11;
    const zoom = { smallest: smallest * ratio, following: 20 * ratio, largest: big ? Infinity : 64 * ratio };
    const space = inset({ x: 0, y: 0, width, height }, rim);
    const head = motion.headOf(view, focus);
    const projection = this.camera.aim(area, space, zoom, surface.mayTurn, head, motion.timeline.stepMs);
    this.projection = projection;
    if (head) this.focusHeight = projection.pixel(head).y / height;
    this.refreshTerrain(surface.terrain, projection, view, rim);

    context.clearRect(0, 0, width, height);
    context.save();
    clip(context, projection.frame);
    this.paintPlay(scene, surface, projection, now);
    if (view.traits.scrolls) paintCourseEnds(context, projection, area);
    if (projection.partial) this.minimap.paint(context, projection, view, focus, ratio);
    context.restore();
    this.effects.paintFatalCell(context, projection, view);
  }

  private paintPlay(
    scene: Scene,
    { sprites: context, ratio, calm }: Surface,
    projection: Projection,
    now: number,
  ): void {
    const { view, countdown, big } = scene;
    const { motion, effects } = this;
    const crowded = isCrowded(scene);
    if (crowded) this.frameRate.count(motion.timeline.stepMs);
    // On a projector, players find their snakes by their patterns.
    const plain = crowded && !big && this.frameRate.struggling;
    const { cell } = projection;
    const size = big
      ? clamp(0.5 * cell, context.canvas.height / 52, context.canvas.height / 34)
      : clamp(0.42 * cell, 10.5 * ratio, 15 * ratio);
    const labels = labelsOf(scene, Math.round(size), cell >= 16 * ratio);
    const paintLabels = () => this.labels.paint(context, projection, view, motion, labels);
    const local = localSeats(scene);

    if (countdown) paintCountdown(context, projection, countdown);
    // Tags go under food and snakes, so that they hide nothing. In a crowd or from afar, they would be unreadable there.
    const tagsOnTop = crowded || big;
    if (!tagsOnTop) paintLabels();
    scene.ghosts?.paint(context, projection, motion.timeline.own, size);
    for (const seat of local) this.paintHalo(context, projection, scene, seat, calm ? 0.35 : now / 1000);
    for (const [figure, opacity] of effects.fading(now)) {
      context.globalAlpha = opacity;
      paintFigure(context, projection, view, figure);
    }
    context.globalAlpha = 1;
    paintSnakes(context, projection, view, motion, { local, ratio, plain, seconds: calm ? undefined : now / 1000 });
    // Over the snakes: a head that is drawn ahead must not hide food that it has not been given yet.
    this.paintItems(context, projection, view, calm || plain, now);
    for (const { status, health } of view.traits.health ? view.snakes : []) {
      const at = motion.headOf(view, status.seat);
      if (at) paintHealth(context, projection.pixel(at), projection.cell, health);
    }
    effects.paint(context, projection, calm || plain, now);
    if (tagsOnTop) paintLabels();
  }

  private paintItems(context: Context, projection: Projection, view: View, calm: boolean, now: number): void {
    const seen = projection.seen(1);
    const still = calm || view.items.size > MAX_PULSING_ITEMS;
    for (const [index, item] of view.items) {
      if (!contains(seen, item)) continue;
      const scale = still ? undefined : scaleOf(item, now - (this.itemsSince.get(index) ?? 0), view.tick);
      paintItem(context, item.kind, projection.pixel(item), projection.cell, scale);
    }
  }

  private refreshTerrain(context: Context, projection: Projection, view: View, rim: number): void {
    const key = JSON.stringify([projection, view.groundVersion, view.progress.charm, view.settings.mode]);
    if (key === this.terrainKey) return;
    this.terrainKey = key;
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    paintTerrain(context, projection, view, rim);
  }

  // Light under the player's own head, and rings around it until it moves.
  private paintHalo(
    context: Context,
    projection: Projection,
    { view, countdown }: Scene,
    seat: number,
    seconds: number,
  ): void {
    const head = this.motion.headOf(view, seat);
    if (!head) return;
    const at = projection.pixel(head);
    const halo = cellSprite("halo", projection.cell, 4, (inner) => glow(inner, 2, WHITE));
    context.drawImage(halo, Math.round(at.x - halo.width / 2), Math.round(at.y - halo.height / 2));
    if (countdown) paintLocator(context, at, projection.cell, seconds);
  }
}

// An item sprouts, then pulses gently, and fast when it is about to fade.
function scaleOf(item: Item, ageMs: number, tick: number): number {
  const grown = saturate(ageMs / SPROUT_MS);
  const expiring = item.expiresAt !== 0 && item.expiresAt <= tick + EXPIRY_WARNING_TICKS;
  const pulse = expiring ? 0.8 + 0.2 * Math.sin(ageMs / 60) : 1 + 0.05 * Math.sin(ageMs / 230 + item.x + 3 * item.y);
  return (grown + 0.5 * Math.sin(Math.PI * grown)) * pulse;
}
