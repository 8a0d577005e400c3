// The real Session and Motion on a fake clock and network, against a model of the server's steering.
import { Motion } from "../../../client/web/src/motion/motion";
import { timingOf } from "../../../client/web/src/motion/timeline";
import { FrameReader, frame } from "../../../client/web/src/protocol/framing";
import * as pb from "../../../client/web/src/protocol/messages";
import { Session } from "../../../client/web/src/session/session";
import {
  Board,
  type Cell,
  clockwise,
  HEADINGS,
  type Heading,
  OFFSETS,
  opposite,
  RIGHT,
  sameCell,
} from "../../../client/web/src/view/board";
import { bodyTerm, checkValue, snakeTerm } from "../../../client/web/src/view/check";

const TICK_MS = 150;
const SERVER_AHEAD_MS = 1_234_000;
const SIDE = 64;

export interface Conditions {
  roundTrip: number;
  /** The round trip varies by this much up and down: half of it each way. */
  jitter: number;
  frameMs?: number;
}

/** One way of a TCP connection: nothing overtakes. */
class Pipe {
  private readonly queue: { arrival: number; bytes: Uint8Array }[] = [];

  send(arrival: number, bytes: Uint8Array = new Uint8Array()): void {
    this.queue.push({ arrival, bytes });
  }

  *arrivedBy(now: number): Iterable<Uint8Array> {
    for (let first = this.queue[0]; first && first.arrival <= now; first = this.queue[0]) {
      this.queue.shift();
      yield first.bytes;
    }
  }
}

/** One snake on a wrapping board. Its queue of turns follows common/engine/steering.cpp. */
class SimulatedServer {
  lastTurnCell: Cell = { x: -1, y: -1 };
  private readonly reader = new FrameReader();
  private readonly board = new Board(SIDE, SIDE, true);
  private readonly status = pb.Status.create({ state: pb.SnakeState.ALIVE, cells: 3 });
  private readonly turns: { heading: Heading; notBefore: number }[] = [];
  private body: [Cell, ...Cell[]] = [
    { x: 10, y: 10 },
    { x: 9, y: 10 },
    { x: 8, y: 10 },
  ];
  private heading: Heading = RIGHT;
  private tick = 5000;
  private due = Infinity;

  constructor(private readonly send: (body: pb.Fields<typeof pb.ServerMessage>["body"]) => void) {}

  receive(bytes: Uint8Array, now: number): void {
    for (const payload of this.reader.feed(bytes)) {
      const { body } = pb.ClientMessage.decode(payload);
      if (body?.$case === "hello") this.send({ $case: "welcome", value: {} });
      if (body?.$case === "ping") this.send({ $case: "pong", value: { ...body.value, serverUs: serverUs(now) } });
      if (body?.$case === "join") this.seat(now);
      if (body?.$case === "turn") this.queue(body.value);
    }
  }

  advance(now: number): void {
    if (now < this.due) return;
    this.due += TICK_MS;
    this.tick++;
    const [turn] = this.turns;
    if (turn && turn.notBefore <= this.tick) {
      this.turns.shift();
      this.heading = turn.heading;
      this.lastTurnCell = this.body[0];
    }
    this.body = [this.board.next(this.body[0], this.heading), ...this.body.slice(0, -1)];
    this.send({ $case: "delta", value: { tick: this.tick, moves: Uint8Array.of(this.heading), check: this.check() } });
  }

  private queue({ direction, notBefore = 0 }: pb.Turn): void {
    const heading = HEADINGS[direction - 1];
    const before = this.turns.at(-1)?.heading ?? this.heading;
    if (heading === undefined || this.turns.length === 3 || heading === before || heading === opposite(before)) return;
    this.turns.push({ heading, notBefore: notBefore > this.tick + 8 ? 0 : notBefore });
  }

  private seat(now: number): void {
    const { tick } = this;
    this.due = now + TICK_MS;
    this.send({ $case: "joined", value: { seat: 0 } });
    this.send({ $case: "schedule", value: { tick: tick + 1, dueUs: serverUs(this.due), tickMs: TICK_MS } });
    const board = { width: SIDE, height: SIDE, seats: 1, traits: { wrap: true }, ground: [0, this.board.area] };
    const bodies = [{ ...this.body[0], heading: this.heading + 1, path: Uint8Array.of(0b1111) }];
    this.send({ $case: "keyframe", value: { ...board, tick, statuses: [this.status], bodies, check: this.check() } });
  }

  private check(): number {
    const sum = this.body.reduce((sum, cell) => sum + bodyTerm(0, cell), snakeTerm(this.status, this.body[0], 0));
    return checkValue(sum, this.tick);
  }
}

const serverUs = (now: number) => BigInt(Math.round(1000 * (now + SERVER_AHEAD_MS)));

export class SimulatedGame {
  readonly up = new Pipe();
  readonly down = new Pipe();
  readonly session = new Session({ name: "", secret: "" }, "", () => this.now);
  readonly server: SimulatedServer;
  now = 100_000;
  /** Called after each frame. */
  onFrame = () => {};
  private readonly motion = new Motion();
  private nextFrame = this.now;
  private seed = 1;

  constructor(private readonly conditions: Conditions) {
    const { session } = this;
    this.server = new SimulatedServer((body) =>
      this.down.send(this.arrival(), frame(pb.ServerMessage.encode(pb.ServerMessage.create({ body })).finish())),
    );
    session.onEvent = (event) => {
      if (event.kind === "stream" && event.applied !== "room")
        this.motion.onSnapshot(session.view, timingOf(session), this.now);
    };
    session.opened((bytes) => this.up.send(this.arrival(), bytes), "");
    session.join(pb.Join.create());
    this.runFor(3000);
  }

  /** As it was last drawn, unwrapped. */
  get head(): Cell {
    return this.motion.animations[0]?.head ?? { x: Number.NaN, y: Number.NaN };
  }

  /** As in a page, keys and messages are handled when they come, and snakes move once a frame. */
  runFor(ms: number): void {
    const { session } = this;
    for (const end = this.now + ms; this.now < end; this.now += 0.5) {
      for (const bytes of this.up.arrivedBy(this.now)) this.server.receive(bytes, this.now);
      this.server.advance(this.now);
      for (const bytes of this.down.arrivedBy(this.now)) {
        session.received(bytes);
        session.keepAlive();
      }
      if (this.now < this.nextFrame) continue;
      this.nextFrame += this.conditions.frameMs ?? 1000 / 60;
      this.motion.advance(session.view, timingOf(session), new Map([[0, session.pending.turns]]), this.now);
      this.onFrame();
    }
  }

  press(heading: Heading): void {
    this.session.turn(heading, this.motion.animations[0]?.tickForTurn);
  }

  /**
   * Presses a key at a random moment of a straight run. True if the snake turns in the very cell whose centre the
   * head on the screen was to reach next: a cell early is a miss too.
   */
  turnsInNextCell(): boolean {
    this.runFor(this.random() * TICK_MS);
    const heading = this.session.view.snake(0)?.heading ?? RIGHT;
    const way = OFFSETS[heading];
    const next = (at: number, sign: number) =>
      (sign === 0 ? Math.round(at) : sign * (Math.floor(sign * at) + 1)) & (SIDE - 1);
    const aimed = { x: next(this.head.x, way.x), y: next(this.head.y, way.y) };
    this.press(this.random() < 0.5 ? clockwise(heading) : opposite(clockwise(heading)));
    this.runFor(900);
    return sameCell(this.server.lastTurnCell, aimed);
  }

  // Drawn evenly for each message.
  private arrival(): number {
    const { roundTrip, jitter } = this.conditions;
    return this.now + roundTrip / 2 + (this.random() - 0.5) * Math.min(jitter, roundTrip);
  }

  // Park and Miller's generator.
  private random(): number {
    this.seed = (this.seed * 48271) % 0x7fffffff;
    return this.seed / 0x7fffffff;
  }
}

export function percentAccurate(conditions: Conditions, turns: number): number {
  const game = new SimulatedGame(conditions);
  return (100 * Array.from({ length: turns }).filter(() => game.turnsInNextCell()).length) / turns;
}
