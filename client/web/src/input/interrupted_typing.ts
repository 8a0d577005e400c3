// A text field may close under someone who is typing, as the chat does when a round starts. The rest of their sentence
// must not be taken for the game's keys.
const PAUSE_MS = 1000;
// Someone who has gone straight from typing to steering with letters has control before a countdown ends.
const STEERING_DELAY_MS = 2000;

const isTyping = (key: string) => [...key].length === 1 || key === "Backspace";

export class InterruptedTyping {
  private lastInField = -Infinity;
  private lastTyped = -Infinity;

  /** For a key that a text field got. */
  typed(key: string, now: number): void {
    if (isTyping(key)) this.lastInField = this.lastTyped = now;
    else if (key === "Enter" || key === "Escape") this.end();
  }

  end(): void {
    this.lastTyped = -Infinity;
  }

  /** For any other key: whether it belongs to the sentence. */
  swallows(key: string, steers: boolean, now: number): boolean {
    if (now - this.lastTyped >= PAUSE_MS) return false;
    if (key === "Enter") this.end();
    else if (!isTyping(key) || (steers && now - this.lastInField >= STEERING_DELAY_MS)) return false;
    else this.lastTyped = now;
    return true;
  }
}
