// Runs tests/client/cases/netcode.txt, as the C++ clients do. That file describes its lines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Motion } from "../../../client/web/src/motion/motion";
import { timingOf } from "../../../client/web/src/motion/timeline";
import { frame } from "../../../client/web/src/protocol/framing";
import * as pb from "../../../client/web/src/protocol/messages";
import { Session } from "../../../client/web/src/session/session";
import { Board, type Cell, HEADINGS, type Heading } from "../../../client/web/src/view/board";
import { bodyTerm, checkValue, snakeTerm } from "../../../client/web/src/view/check";
import { readCases } from "./cases";

const WAYS = ["up", "right", "down", "left"];
const START_MS = 100_000;
const BOARD = new Board(64, 64, false);
const ALIVE = pb.Status.create({ state: pb.SnakeState.ALIVE, cells: 3 });

type Body = pb.Fields<typeof pb.ServerMessage>["body"];

const wayNamed = (name = ""): Heading => HEADINGS[WAYS.indexOf(name)] ?? assert.fail(`${name} is no direction.`);
const localUs = (ms = "") => BigInt(1000 * (START_MS + Number(ms)));
const serverUs = (ms = "") => localUs(ms) + 1_234_000_000n;

class CaseRunner {
  private now = START_MS;
  private readonly session = new Session({ name: "", secret: "" }, "", () => this.now);
  private readonly motion = new Motion();
  private tick = 0;
  /** Head first. */
  private body: Cell[] = [];

  constructor() {
    const { session } = this;
    session.onEvent = (event) => {
      if (event.kind === "stream" && (event.applied === "delta" || event.applied === "keyframe"))
        this.motion.onSnapshot(session.view, timingOf(session), this.now);
    };
    session.opened(() => {}, "");
    session.join(pb.Join.create());
    this.receive({ $case: "welcome", value: {} });
    this.receive({ $case: "joined", value: { seat: 0 } });
  }

  run(line: string): void {
    const { session } = this;
    const [time, verb = "", ...words] = line.split(" ");
    while (this.now < START_MS + Number(time)) {
      this.now += 10;
      this.motion.advance(session.view, timingOf(session), new Map([[0, session.pending.turns]]), this.now);
    }
    if (verb === "key") {
      session.turn(wayNamed(words[0]), Number(words[1]));
    } else if (verb === "expect") {
      const seen = this.observe(words[0]);
      assert.equal(seen, words.slice(1).join(" "), `${line}: it is ${seen}`);
    } else {
      this.receive(this.messageFor(verb, words));
      assert.ok(session.view.synced || this.body.length === 0, line);
    }
  }

  private receive(body: Body): void {
    this.session.received(frame(pb.ServerMessage.encode(pb.ServerMessage.create({ body })).finish()));
  }

  private messageFor(verb: string, [first, second, third]: string[]): Body {
    if (verb === "pong") return { $case: "pong", value: { echo: localUs(first), serverUs: serverUs(second) } };
    if (verb === "schedule")
      return { $case: "schedule", value: { tick: Number(first), dueUs: serverUs(second), tickMs: 100 } };
    if (verb === "keyframe") return this.keyframe(Number(first), wayNamed(second), wayNamed(third));
    assert.equal(verb, "delta");
    return this.delta(first);
  }

  private keyframe(tick: number, heading: Heading, behind: Heading): Body {
    const head = { x: 30, y: 30 };
    const neck = BOARD.next(head, behind);
    this.tick = tick;
    this.body = [head, neck, BOARD.next(neck, behind)];
    const board = { width: BOARD.width, height: BOARD.height, seats: 1, ground: [0, BOARD.area] };
    const bodies = [{ ...head, heading: heading + 1, path: Uint8Array.of(behind | (behind << 2)) }];
    return { $case: "keyframe", value: { ...board, tick, statuses: [ALIVE], bodies, check: this.check() } };
  }

  private delta(move: string | undefined): Body {
    const tick = ++this.tick;
    const head = this.body[0] ?? assert.fail("There is no snake.");
    if (move === "dies") {
      this.body = [];
      const death = { deaths: [{ cause: pb.Cause.SELF, ...head }], statuses: [{ state: pb.SnakeState.DEAD }] };
      return { $case: "delta", value: { tick, moves: Uint8Array.of(0), ...death, check: this.check() } };
    }
    this.body = [BOARD.next(head, wayNamed(move)), ...this.body.slice(0, -1)];
    return { $case: "delta", value: { tick, moves: Uint8Array.of(wayNamed(move)), check: this.check() } };
  }

  private check(): number {
    const [head] = this.body;
    const sum = this.body.reduce((sum, cell) => sum + bodyTerm(0, cell), head ? snakeTerm(ALIVE, head, 0) : 0n);
    return checkValue(sum, this.tick);
  }

  private observe(name = ""): string | undefined {
    const { clock, lag, pending } = this.session;
    const { timeline, animations } = this.motion;
    const wholeMs = (ms: number) => String(Math.round(ms));
    const values: Record<string, string> = {
      round_trip: wholeMs(clock.roundTrip),
      spread: wholeMs(clock.roundTripSpread),
      uplink: wholeMs(clock.uplink),
      jitter: wholeMs(clock.uplinkJitter),
      lag: lag ?? "none",
      pending: pending.turns.map(({ heading, tick }) => `${WAYS[heading]}@${tick}`).join(" ") || "none",
      own: timeline.own.toFixed(1),
      others: timeline.others.toFixed(1),
      turn_tick: String(animations[0]?.tickForTurn),
    };
    return values[name];
  }
}

const cases = readCases("netcode.txt")
  .join("\n")
  .split(/^case /m)
  .slice(1);
assert.ok(cases.length > 0);
for (const text of cases) {
  const [name, ...lines] = text.trim().split("\n");
  test(name, () => {
    const runner = new CaseRunner();
    for (const line of lines) runner.run(line);
  });
}
