// The recent deaths, in words.
import { Cause, Death, Phase, SnakeState } from "../protocol/messages";
import type { View } from "../view/view";
import { deathLine } from "./narration";

const SHOWN_MS = 10_000;
const MAX_ENTRIES = 6;

export interface FeedEntry {
  id: string;
  death: Death;
  text: string;
  at: number;
}

/** A death that this page did not see, as the room's state tells it. */
function rememberedDeath(view: View, seat: number | undefined, at: number): FeedEntry | undefined {
  const member = view.member(seat);
  const status = view.snake(seat)?.status;
  if (!member?.cause || status?.state !== SnakeState.DEAD) return undefined;
  const death = Death.create({ seat, cause: member.cause, ground: member.ground, score: status.score });
  return { id: "remembered", death, text: deathLine(death, "You", member.killer || "a snake"), at };
}

export class KillFeed {
  /** Newest first. */
  entries: FeedEntry[] = [];
  /** How the player's own last life ended. */
  own: FeedEntry | undefined;
  /** The last death that another snake caused. */
  lastKill: FeedEntry | undefined;
  /** A player who leaves is gone from the room before their snake dies. */
  private names = new Map<number | undefined, string>();

  onSnapshot(view: View, own: number | undefined, now: number): void {
    for (const { seat, name } of view.room.members) this.names.set(seat, name);
    if (view.progress.phase === Phase.COUNTDOWN) {
      this.entries = [];
      this.own = undefined;
    }
    if (view.snake(own)?.body.length) this.own = undefined;
    const { deaths } = view.happened;
    for (const death of deaths) {
      const victim = death.seat === own ? "You" : (this.names.get(death.seat) ?? "A snake");
      const killer = own !== undefined && death.killer === own ? "you" : (this.names.get(death.killer) ?? "a snake");
      const entry = { id: `${view.tick} ${death.seat}`, death, text: deathLine(death, victim, killer), at: now };
      if (death.seat === own) this.own = entry;
      // Two snakes that meet head-on and both die are listed once: as the player's own death, or the lower seat's.
      const other = deaths.find((each) => each.cause === Cause.HEAD && each.seat === death.killer);
      const listedByOther = other?.killer === death.seat && (other.seat === own || other.seat < death.seat);
      if (death.seat !== own && listedByOther) continue;
      this.entries.unshift(entry);
      if (death.killer !== undefined) this.lastKill = entry;
    }
    this.own ??= rememberedDeath(view, own, now);
    this.entries = this.entries.filter(({ at }) => now - at < SHOWN_MS).slice(0, MAX_ENTRIES);
  }
}
