// What meals and deaths leave on the board for a moment.
import type { Projection } from "../motion/camera";
import type { Motion } from "../motion/motion";
import { clamp, saturate, type Vec } from "../motion/plane";
import { Cause } from "../protocol/messages";
import type { Meal, View } from "../view/view";
import { colourOf, paintItem } from "./items";
import { blend, GOLD, makeSkin, skinOf, WHITE } from "./palette";
import { type Context, disc, FONT, ring, stroke, TAU } from "./shapes";
import type { Figure } from "./snake";

const GHOST_MS = 650;
const MEAL_MS = 800;
const SWALLOW_MS = 130;
const SPARK_MS = 750;
const MAX_SPARKS = 240;
const MAX_GHOSTS = 64;

interface Spark extends Vec {
  reach: Vec;
  radius: number;
  colour: string;
  since: number;
}

export class Effects {
  private sparks: Spark[] = [];
  private ghosts: { figure: Figure; since: number }[] = [];
  private meals: { meal: Meal; points: number; since: number }[] = [];
  /** Where the player's own snake died, until it is back. */
  private fatalCell: Vec | undefined;
  private ownScore = 0;

  /** Call before `motion` has taken the snapshot, while it still has the snakes that died. */
  onSnapshot(view: View, motion: Motion, own: number | undefined, now: number): void {
    this.forgetOld(now);
    const snake = view.snake(own);
    const points = (snake?.status.score ?? 0) - this.ownScore;
    this.ownScore += points;
    if (snake?.body.length) this.fatalCell = undefined;
    for (const meal of view.happened.meals) {
      this.burst(meal, colourOf(meal.kind), 7, 0.11, now);
      this.meals.push({ meal, points: meal.seat === own ? points : 0, since: now });
    }
    for (const seat of view.happened.shed) {
      const tail = view.snake(seat)?.body.at(-1);
      if (tail) this.burst(tail, "#e2dabe", 12, 0.12, now);
    }
    for (const seat of view.happened.warped) {
      const head = view.snake(seat)?.body[0];
      if (head) this.burst(head, WHITE, 8, 0.1, now);
    }
    for (const death of view.happened.deaths) {
      if (death.seat === own && death.cause !== Cause.FILLED && death.cause !== Cause.LEFT) this.fatalCell = death;
      const animation = motion.animations[death.seat];
      if (!animation || this.ghosts.length >= MAX_GHOSTS) continue;
      const { colour, pattern } = skinOf(view.lookOf(death.seat));
      const skin = makeSkin(blend(colour, WHITE, 0.5), pattern);
      const { facing, gaze } = animation;
      const sections = animation.trace(3);
      this.ghosts.push({
        figure: { sections, facing, gaze, skin, own: false, mood: "dead", seconds: 0, detailed: false },
        since: now,
      });
      this.burst(death, WHITE, 10, 0.12, now);
      for (let index = 0; index < 8; index++) {
        this.burst(sections[Math.floor((index * sections.length) / 8)] ?? death, colour, 2, 0.2, now);
      }
    }
  }

  /** The snakes that have just died, each with its opacity. */
  fading(now: number): [Figure, number][] {
    this.forgetOld(now);
    return this.ghosts.map(({ figure, since }) => [figure, 1 - saturate((now - since) / GHOST_MS) ** 2]);
  }

  /** Draws in pixels. With `calm`, nothing flies about. */
  paint(context: Context, projection: Projection, calm: boolean, now: number): void {
    const { cell } = projection;
    for (const { x, y, reach, radius, colour, since } of calm ? [] : this.sparks) {
      const left = 1 - saturate((now - since) / SPARK_MS);
      const flown = 1 - left ** 3;
      const at = projection.pixel({ x: x + reach.x * flown, y: y + reach.y * flown });
      disc(context, at.x, at.y, radius * cell * left, colour);
    }
    for (const { meal, points, since } of this.meals) {
      if (calm && points <= 0) continue;
      const at = projection.pixel(meal);
      const gone = saturate((now - since) / MEAL_MS);
      if (now - since < SWALLOW_MS && !calm)
        paintItem(context, meal.kind, at, cell, saturate(1 - (now - since) / SWALLOW_MS));
      context.globalAlpha = saturate(0.7 - 2 * gone);
      if (!calm && gone < 0.35) ring(context, at.x, at.y, cell * (0.4 + 2.4 * gone), 0.08 * cell, colourOf(meal.kind));
      if (points > 0) {
        context.globalAlpha = saturate(2.5 - 2.5 * gone);
        context.font = `800 ${Math.round(0.85 * cell)}px ${FONT}`;
        context.textAlign = "center";
        context.fillStyle = GOLD;
        context.fillText(
          `+${points}`,
          at.x,
          Math.max(projection.frame.y + cell, at.y - cell * (calm ? 1 : 0.8 + gone)),
        );
      }
      context.globalAlpha = 1;
    }
  }

  paintFatalCell(context: Context, projection: Projection, { board }: View): void {
    if (!this.fatalCell) return;
    // A cell off the board is marked just inside the edge that it lies beyond.
    const x = clamp(this.fatalCell.x, board.origin - 0.2, board.origin + board.width - 0.8);
    const y = clamp(this.fatalCell.y, -0.2, board.height - 0.8);
    projection.enter(context, { x, y });
    disc(context, 0, 0, 0.55, "#d72d23");
    stroke(context, "M-.22-.22.22.22M.22-.22-.22.22", 0.15, WHITE);
    context.resetTransform();
  }

  private burst({ x, y }: Vec, colour: string, count: number, radius: number, since: number): void {
    for (let made = 0; made < count && this.sparks.length < MAX_SPARKS; made++) {
      const [angle, distance] = [Math.random() * TAU, 0.6 + Math.random() * 1.3];
      const reach = { x: Math.cos(angle) * distance, y: Math.sin(angle) * distance };
      this.sparks.push({ x, y, reach, radius, colour, since });
    }
  }

  private forgetOld(now: number): void {
    this.sparks = this.sparks.filter(({ since }) => now - since < SPARK_MS);
    this.ghosts = this.ghosts.filter(({ since }) => now - since < GHOST_MS);
    this.meals = this.meals.filter(({ since }) => now - since < MEAL_MS);
  }
}
