// Plays a replay file, whose layout scores.proto gives. A damaged file plays as far as it can.
import { frameAt } from "../protocol/framing";
import * as pb from "../protocol/messages";
import { apply } from "../view/snapshots";
import { View } from "../view/view";

export const MAX_REPLAY_BYTES = 64 * 1024 * 1024;
const MAGIC = "SNAKEPIT";
const FORMAT = 2;
const MAX_TICKS = 2_000_000;
const MAX_EXITS = 1000;
const CUT_OFF = "The file is cut off here.";
const DAMAGED = "The file is damaged from here on.";
const NOTHING_TO_PLAY = "The replay is cut off or damaged before its first tick.";

/** One tick: when it is shown, and the offsets of its frames. An offset of 0 means none. */
interface Step {
  timeMs: number;
  room: number;
  schedule: number;
  keyframe: number;
  delta: number;
  botOutputs?: number[];
}

/** A snake's death or, in a contest, its forfeit. */
export interface Exit {
  seat: number;
  forfeit: boolean;
  /** Of the board on which it made its last move. */
  tick: number;
  timeMs: number;
}

export class ReplayPlayer {
  readonly view = new View();
  readonly info: pb.ReplayInfo;
  /** Why the replay ends early, if it does. */
  flaw = "";
  hasBotOutput = false;
  private readonly allExits: Exit[] = [];
  paused = false;
  speed = 1;
  /** `follows` is false after a jump. */
  onSnapshot: (follows: boolean) => void = () => {};

  private steps: Step[] = [];
  private first = 0;
  private shown = -2;
  private playheadMs = 0;

  /** Throws, with a sentence for the player, if there is nothing to play. */
  constructor(readonly bytes: Uint8Array) {
    if (new TextDecoder().decode(bytes.subarray(0, MAGIC.length)) !== MAGIC) {
      throw new Error("That is not a Snakepit replay.");
    }
    const { header, end } = readHeader(bytes);
    if (header.format > FORMAT) throw new Error("That replay is from a later release of Snakepit.");
    this.info = header.info ?? pb.ReplayInfo.create();
    this.index(end);
    if (!this.applyStep(0, false)) throw new Error(NOTHING_TO_PLAY);
    this.show(this.first);
  }

  get positionMs(): number {
    return this.playheadMs - this.timeOf(this.first);
  }

  get lengthMs(): number {
    return this.timeOf(this.steps.length - 1) - this.timeOf(this.first);
  }

  get ended(): boolean {
    return this.shown === this.steps.length - 1;
  }

  advance(realMs: number): void {
    if (this.paused) return;
    const target = this.playheadMs + realMs * this.speed;
    while (!this.ended && this.timeOf(this.shown + 1) <= target) this.show(this.shown + 1);
    this.playheadMs = this.ended ? this.timeOf(this.shown) : target;
  }

  step(ticks: 1 | -1): void {
    this.paused = true;
    if (ticks > 0 ? !this.ended : this.shown > this.first) this.show(this.shown + ticks);
  }

  seek(positionMs: number): void {
    const after = this.steps.findIndex((step) => step.timeMs > this.timeOf(this.first) + positionMs);
    this.show(Math.max(this.first, (after < 0 ? this.steps.length : after) - 1));
  }

  /** Those of a whole round, or of the one life that the replay is about. `timeMs` is a position. */
  get exits(): Exit[] {
    const { round, seat } = this.info;
    return this.allExits
      .map((exit) => ({ ...exit, timeMs: exit.timeMs - this.timeOf(this.first) }))
      .filter((exit) => exit.timeMs >= 0 && (round || exit.seat === seat));
  }

  /** What each bot printed while it answered the tick on show, or one that many ticks before it. */
  botOutputs(ticksBefore = 0): { seat: number; text: string }[] {
    const texts = new Map<number, string>();
    for (const offset of this.steps[this.shown - ticksBefore]?.botOutputs ?? []) {
      const body = this.messageAt(offset)?.message.body;
      if (body?.$case === "botOutput") texts.set(body.value.seat, (texts.get(body.value.seat) ?? "") + body.value.text);
    }
    return Array.from(texts, ([seat, text]) => ({ seat, text }));
  }

  private timeOf(step: number): number {
    return this.steps[step]?.timeMs ?? 0;
  }

  private messageAt(offset: number): { message: pb.ServerMessage; end: number } | undefined {
    const next = frameAt(this.bytes, offset);
    return next && { message: pb.ServerMessage.decode(next.payload), end: next.end };
  }

  // It applies nothing, so that opening costs no more than reading, whatever the file's boards are.
  private index(start: number): void {
    const state = { timeMs: 0, room: 0, schedule: 0 };
    let tickMs = 150;
    let lastTick = -2;
    const forfeited = new Set<number>();
    // A snake that has forfeited goes straight on, so its death says nothing.
    const addExit = (seat: number, forfeit: boolean) => {
      if (forfeited.has(seat) || this.allExits.length === MAX_EXITS) return;
      if (forfeit) forfeited.add(seat);
      this.allExits.push({ seat, forfeit, tick: lastTick, timeMs: state.timeMs });
    };
    try {
      for (let offset = start, next = this.messageAt(start); next; offset = next.end, next = this.messageAt(offset)) {
        const { body } = next.message;
        const last = this.steps.at(-1);
        if (body?.$case === "room") {
          state.room = offset;
        } else if (body?.$case === "schedule") {
          state.schedule = offset;
          tickMs = Math.min(Math.max(body.value.tickMs, 10), 1000);
        } else if (body?.$case === "botOutput" && last) {
          last.botOutputs ??= [];
          last.botOutputs.push(offset);
          this.hasBotOutput = true;
          if (/^\[forfeit\] /m.test(body.value.text)) addExit(body.value.seat, true);
        } else if (body?.$case === "keyframe" && last && body.value.tick === lastTick) {
          last.keyframe = offset;
        } else if (body?.$case === "keyframe" || body?.$case === "delta") {
          if (body?.$case === "delta" && body.value.tick !== lastTick + 1) this.flaw = DAMAGED;
          if (this.steps.length === MAX_TICKS) this.flaw = "The rest of the file is too long to play.";
          if (this.flaw) return;
          for (const { seat } of body.$case === "delta" ? body.value.deaths : []) addExit(seat, false);
          state.timeMs += tickMs;
          this.steps.push({ ...state, keyframe: 0, delta: 0, [body.$case]: offset });
          lastTick = body.value.tick;
          if (lastTick <= this.info.firstTick) this.first = this.steps.length - 1;
        }
      }
      if (lastTick < this.info.lastTick) this.flaw = CUT_OFF;
    } catch {
      this.flaw = DAMAGED;
    }
  }

  private applyFrame(offset: number): boolean {
    const next = offset === 0 ? undefined : this.messageAt(offset);
    return !next || apply(this.view, next.message) !== "desync";
  }

  private applyStep(index: number, follows: boolean): boolean {
    const step = this.steps[index];
    const before = follows ? this.steps[index - 1] : undefined;
    if (!step) return false;
    if (step.room !== before?.room) this.applyFrame(step.room);
    if (step.schedule !== before?.schedule) this.applyFrame(step.schedule);
    // Where a tick has both, the delta is the one that says what happened.
    return this.applyFrame((follows && step.delta) || step.keyframe);
  }

  private show(index: number): void {
    const follows = index === this.shown + 1;
    let start = follows ? index : Math.max(index - 1, 0);
    while (!follows && this.steps[start]?.keyframe === 0) start--;
    for (let at = start; at <= index; at++) {
      if (this.applyStep(at, follows || at > start)) continue;
      // The replay now ends before this tick. The first tick is known to be good, so there is such an end.
      this.flaw = DAMAGED;
      this.steps.length = at;
      this.first = Math.min(this.first, at - 1);
      this.shown = -2;
      this.show(at - 1);
      return;
    }
    this.shown = index;
    this.playheadMs = this.timeOf(index);
    this.onSnapshot(follows);
  }
}

function readHeader(bytes: Uint8Array): { header: pb.ReplayHeader; end: number } {
  try {
    const next = frameAt(bytes, MAGIC.length);
    if (next) return { header: pb.ReplayHeader.decode(next.payload), end: next.end };
  } catch {
    // A header that does not parse gets the same message as one that is cut off.
  }
  throw new Error(NOTHING_TO_PLAY);
}
