// What has been said in a room, less what the player has muted.
import type { Said } from "../protocol/messages";
import { clipToColumns } from "./columns";

/** By Emote, from 1. */
export const EMOTES = ["Hello!", "Nice!", "Oops!", "Good game!"];
const EMOTE_MS = 2500;
const MAX_LINES = 100;

export interface ChatLine {
  id: number;
  player: bigint;
  name: string;
  seat?: number;
  text: string;
  emote: boolean;
  /** For a report. */
  mac: Uint8Array;
  at: number;
}

export class Chat {
  /** What the player has typed and not yet sent. */
  draft = "";
  private readonly muted = new Set<bigint>();
  private all: ChatLine[] = [];

  /** `enabled` is false if the player has hidden all chat. */
  constructor(private readonly enabled: () => boolean) {}

  /** Oldest first. */
  get lines(): ChatLine[] {
    return this.enabled() ? this.all.filter(({ player }) => !this.muted.has(player)) : [];
  }

  add({ seat, name, say, mac }: Said, player: bigint, now: number): void {
    const what = say?.what;
    const text = what?.$case === "emote" ? EMOTES[what.value - 1] : what?.value;
    if (!text) return;
    const line = {
      id: (this.all.at(-1)?.id ?? 0) + 1,
      player,
      name,
      seat,
      text,
      emote: what?.$case === "emote",
      mac,
      at: now,
    };
    this.all = [...this.all, line].slice(-MAX_LINES);
  }

  /** What a player has typed, even if it is hidden. */
  linesOf(player: bigint): ChatLine[] {
    return this.all.filter((line) => line.player === player && !line.emote);
  }

  /** By seat, the emotes to show beside snakes. */
  emotes(now: number): Map<number, string> {
    if (now - (this.all.at(-1)?.at ?? -Infinity) >= EMOTE_MS) return new Map();
    return new Map(
      this.lines.flatMap(({ seat, text, emote, at }) =>
        emote && seat !== undefined && now - at < EMOTE_MS ? [[seat, text]] : [],
      ),
    );
  }

  /** Puts a line that the server refused back, ahead of what has been typed since. */
  restore(text: string): void {
    this.draft = clipMessage(this.draft ? `${text} ${this.draft}` : text);
  }

  isMuted(player: bigint): boolean {
    return this.muted.has(player);
  }

  toggleMuted(player: bigint): void {
    if (!this.muted.delete(player)) this.muted.add(player);
  }
}

const MAX_CHAT_COLUMNS = 120;

/** As much of the text as the server takes. */
export const clipMessage = (text: string) => clipToColumns(text, MAX_CHAT_COLUMNS);
