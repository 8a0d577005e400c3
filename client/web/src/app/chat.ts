// What has been said in a room, less what the player has muted.
import type { Said } from "../protocol/messages";

/** By Emote, from 1. */
export const EMOTES = ["Hello!", "Nice!", "Oops!", "Good game!"];
const EMOTE_MS = 2500;
const MAX_LINES = 100;

export interface ChatLine {
  id: number;
  name: string;
  seat?: number;
  text: string;
  emote: boolean;
  at: number;
}

export class Chat {
  /** What the player has typed and not yet sent. */
  draft = "";
  private readonly muted = new Set<string>();
  private all: ChatLine[] = [];

  /** `enabled` is false if the player has hidden all chat. */
  constructor(private readonly enabled: () => boolean) {}

  /** Oldest first. */
  get lines(): ChatLine[] {
    return this.enabled() ? this.all.filter(({ name }) => !this.muted.has(name)) : [];
  }

  add({ seat, name, say }: Said, now: number): void {
    const what = say?.what;
    const text = what?.$case === "emote" ? EMOTES[what.value - 1] : what?.value;
    if (!text) return;
    const line = { id: (this.all.at(-1)?.id ?? 0) + 1, name, seat, text, emote: what?.$case === "emote", at: now };
    this.all = [...this.all, line].slice(-MAX_LINES);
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

  isMuted(name: string): boolean {
    return this.muted.has(name);
  }

  toggleMuted(name: string): void {
    if (!this.muted.delete(name)) this.muted.add(name);
  }
}

const MAX_CHAT_COLUMNS = 120;
const ZERO_WIDTH = /[\p{M}\p{Cf}]/u;
const WIDE =
  /[\p{Emoji_Presentation}\p{Ideographic}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\ufe10-\ufe6f\uff01-\uff60\uffe0-\uffe6]/u;

/** As much of the text as the server takes. It counts terminal columns, so a wide character counts as two. */
export function clipMessage(text: string): string {
  let columns = 0;
  const fits = (character: string) => {
    columns += ZERO_WIDTH.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
    return columns <= MAX_CHAT_COLUMNS;
  };
  return [...text].filter(fits).join("");
}
