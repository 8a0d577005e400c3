// What a room's snapshots add up to: the counterpart of common/view. It knows no rules.
import * as pb from "../protocol/messages";
import { Board, type Cell, type Heading, sameCell, UP } from "./board";
import { numberedLook } from "./looks";

export interface Snake {
  status: pb.Status;
  /** Head first. Empty unless the snake is on the board. */
  body: Cell[];
  heading: Heading;
  health: number;
}

export interface Meal extends Cell {
  seat: number;
  kind: pb.ItemKind;
}

/** What the last tick brought: the source of sounds and messages. A keyframe empties it. */
export class TickEvents {
  meals: Meal[] = [];
  deaths: pb.Death[] = [];
  moved = new Set<number>();
  warped = new Set<number>();
  spawned = new Set<number>();
  shed: number[] = [];
  scrolled = false;
  phaseChanged = false;
  charmChanged = false;
}

export class View {
  room = pb.RoomState.create();
  settings = pb.RoomSettings.create();
  schedule = pb.Schedule.create({ tickMs: 150 });
  /** By seat. A look outlasts its member, whose snake is still fading. */
  looks = new Map<number, pb.Look>();

  /** False before the first keyframe and after a desync. The rest is then empty or stale, but safe to draw. */
  synced = false;
  tick = 0;
  board = new Board();
  traits = pb.Traits.create();
  progress = pb.Progress.create();
  /** By seat. */
  snakes: Snake[] = [];
  /** These two go by Board.index. */
  ground = new Uint8Array();
  items = new Map<number, pb.Item>();
  warps: pb.Warp[] = [];
  happened = new TickEvents();
  /** Rises whenever the ground changes, so that a picture of it can be kept. */
  groundVersion = 0;
  /** The part of the check value that is kept as cells change. */
  cellSum = 0n;

  member(seat: number | undefined): pb.Member | undefined {
    return this.room.members.find((member) => member.seat === seat);
  }

  snake(seat: number | undefined): Snake | undefined {
    return seat === undefined ? undefined : this.snakes[seat];
  }

  lookOf(seat: number): pb.Look {
    return this.looks.get(seat) ?? numberedLook(seat);
  }

  warpAt(cell: Cell): pb.Warp | undefined {
    return this.groundAt(cell) === pb.Ground.WARP ? this.warps.find((warp) => sameCell(warp, cell)) : undefined;
  }

  groundAt(cell: Cell): pb.Ground {
    return this.board.contains(cell) ? (this.ground[this.board.index(cell)] ?? 0) : pb.Ground.UNSPECIFIED;
  }

  /** Whether a round or a match has ended, so that nothing moves. */
  get over(): boolean {
    return this.progress.phase === pb.Phase.ROUND_OVER || this.progress.phase === pb.Phase.MATCH_OVER;
  }
}

export function emptySeat(seat: number): Snake {
  return { status: pb.Status.create({ seat }), body: [], heading: UP, health: 0 };
}

export function onBoard(snake: Snake | undefined): boolean {
  return snake?.status.state === pb.SnakeState.STARTING || snake?.status.state === pb.SnakeState.ALIVE;
}
