// The ghosts of a daily run: the player's best, the next one above it, and one that a link challenged them to race.
import type { Projection } from "../motion/camera";
import { CHARM, GOLD, NIGHT, WHITE } from "../paint/palette";
import { type Context, disc, FONT } from "../paint/shapes";
import type { Leaderboard } from "../protocol/messages";
import { downloadReplay } from "../replay/download";
import { ReplayPlayer } from "../replay/replay_player";
import type { Session } from "../session/session";
import { Ghost, ticksLeft } from "./ghost";

const COLOURS = ["#96d2ff", GOLD, CHARM];

export async function fetchGhost(session: Session, id: bigint): Promise<Ghost> {
  return new Ghost(new ReplayPlayer(await downloadReplay(session, id, new AbortController().signal, () => {})));
}

export class GhostRace {
  readonly ghosts: { ghost: Ghost; colour: string }[] = [];

  /** A ghost that cannot be had, or is of another day, is left out. */
  constructor(
    private readonly session: Session,
    { own, above }: Leaderboard,
    challenge: bigint,
  ) {
    const ids = [own?.replay, above?.replay, challenge];
    const day = session.view.room.daily?.day;
    for (const [index, id] of ids.entries()) {
      if (!id || ids.indexOf(id) < index) continue;
      fetchGhost(session, id).then(
        (ghost) => {
          if (id === own?.replay) ghost.name = "Your best";
          if (ghost.day === day) this.ghosts.push({ ghost, colour: COLOURS[index] ?? WHITE });
        },
        () => {},
      );
    }
  }

  /** Draws in pixels. `tick` may have a fraction, and `size` is of the names. */
  paint(context: Context, projection: Projection, tick: number, size: number): void {
    const { cell } = projection;
    const left = ticksLeft(this.session.view, tick);
    context.save();
    context.lineCap = context.lineJoin = "round";
    context.font = `700 ${Math.round(size)}px ${FONT}`;
    context.textAlign = projection.turned ? "right" : "center";
    for (const [index, { ghost, colour }] of this.ghosts.entries()) {
      const body = ghost.body(left);
      if (!body[0]) continue;
      const { x, y } = body[0];
      const opacity = ghost.hasEnded(left) ? 0.18 : 0.42;
      context.globalAlpha = opacity;
      context.strokeStyle = colour;
      context.lineWidth = 0.66 * cell;
      context.beginPath();
      for (const point of body.map((each) => projection.pixel(each))) context.lineTo(point.x, point.y);
      context.stroke();
      context.globalAlpha = 2.4 * opacity;
      for (const side of [-0.17, 0.17]) {
        const eye = projection.pixel({ x: x + 0.05, y: y + side });
        disc(context, eye.x, eye.y, 0.1 * cell, WHITE);
      }
      // Each name has a row of its own, since all ghosts start on one cell.
      const head = projection.pixel({ x, y });
      const [right, down] = projection.turned ? [-0.9 * cell, 0] : [0, cell];
      const label = [
        `${ghost.name} ${ghost.score}`,
        head.x + right,
        head.y + down + (0.4 + 1.2 * index) * size,
      ] as const;
      context.strokeStyle = NIGHT;
      context.lineWidth = 0.25 * size;
      context.strokeText(...label);
      context.fillStyle = colour;
      context.fillText(...label);
    }
    context.restore();
  }
}
