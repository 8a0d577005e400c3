// The maps that this browser keeps. Each has a key of its own, so that two tabs cannot lose each other's.
import { bytesToHex, randomBytes } from "@noble/hashes/utils";

export interface Draft {
  id: string;
  name: string;
  text: string;
  /** When it was last changed or opened, in Unix milliseconds. */
  at: number;
  /** The id under which exactly this name and text are shared. */
  shared?: string;
}

export function newDraft(name: string, text: string, shared?: string): Draft {
  return { id: bytesToHex(randomBytes(8)), name, text, at: Date.now(), shared };
}

/** A privacy setting may forbid storage. There are then no drafts, and none can be saved. */
export class Drafts {
  private readonly prefix: string;
  private readonly lastKey: string;

  constructor(root: URL) {
    this.prefix = `snakepit${root.pathname}map `;
    this.lastKey = `snakepit${root.pathname}lastMap`;
  }

  /** Newest first. */
  all(): Draft[] {
    try {
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(this.prefix))
        .flatMap((key) => this.find(key.slice(this.prefix.length)) ?? [])
        .sort((a, b) => b.at - a.at);
    } catch {
      return [];
    }
  }

  find(id: string): Draft | undefined {
    try {
      const draft: Draft | null = JSON.parse(localStorage.getItem(this.prefix + id) ?? "null");
      return typeof draft?.text === "string" ? draft : undefined;
    } catch {
      return undefined;
    }
  }

  /** The one that this tab saved last, or else the newest. */
  last(): Draft | undefined {
    const all = this.all();
    return all.find(({ id }) => id === sessionStorage.getItem(this.lastKey)) ?? all[0];
  }

  /** False if storage is full or forbidden. */
  save(draft: Draft): boolean {
    try {
      localStorage.setItem(this.prefix + draft.id, JSON.stringify(draft));
      sessionStorage.setItem(this.lastKey, draft.id);
      return true;
    } catch {
      return false;
    }
  }

  remove(id: string): void {
    localStorage.removeItem(this.prefix + id);
  }
}
