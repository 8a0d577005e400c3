// Where the player's own head is expected on the ticks that no snapshot has shown yet. It is only drawn: it decides
// nothing.
import { Ground } from "../protocol/messages";
import type { PendingTurn } from "../session/pending_turns";
import { type Cell, type Heading, opposite, sameCell } from "../view/board";
import type { Snake, View } from "../view/view";
import { MAX_REACH_TICKS, type TickTiming } from "./timeline";

export interface PathAhead {
  /** From the next tick on. A move through a warp has an exit. */
  moves: { way: Heading; exit?: Cell }[];
  /** How many come before the first wall or body. */
  clear: number;
}

export function pathAhead(view: View, snake: Snake, turns: readonly PendingTurn[], timing: TickTiming): PathAhead {
  const path: PathAhead = { moves: [], clear: 0 };
  const waiting = snake.status.entranced ? [] : [...turns];
  let [cell] = snake.body;
  let way = snake.heading;
  for (let moves = 1; cell && moves <= Math.ceil(MAX_REACH_TICKS); moves++) {
    const turn = waiting[0] && isPlayedBy(waiting[0], timing, moves) ? waiting.shift() : undefined;
    if (turn && (turn.heading !== opposite(way) || snake.body.length === 1)) way = turn.heading;
    const next = view.board.next(cell, way);
    const exit = view.warpAt(next)?.exits[way];
    path.moves.push({ way, exit });
    cell = exit ?? next;
    if (path.clear === moves - 1 && isClear(view, snake, cell, moves)) path.clear++;
  }
  return path;
}

function isPlayedBy(turn: PendingTurn, { tick, due, period, uplink }: TickTiming, moves: number): boolean {
  return due !== undefined && turn.tick <= tick + moves && turn.sentAt + uplink <= due + moves * period;
}

// Whether the head may be drawn on this cell, `moves` ticks after the newest snapshot.
function isClear(view: View, snake: Snake, cell: Cell, moves: number): boolean {
  const ground = view.groundAt(cell);
  if (!view.board.contains(cell) || (ground !== Ground.UNSPECIFIED && ground !== Ground.HAZARD)) return false;
  const { solidTail, teammatesOverlap } = view.traits;
  return view.snakes.every((other) => {
    const index = other.body.findIndex((part) => sameCell(part, cell));
    if (index < 0) return true;
    // Its own tail is drawn as far ahead as its head. Other snakes' tails are not.
    if (other === snake) return snake.body.length - index + snake.status.growing + (solidTail ? 1 : 0) <= moves;
    return teammatesOverlap && other.status.team === snake.status.team;
  });
}
