// What this browser remembers of one player's work.

type Storage = { get(key: string): string; set(key: string, value: string): void };
const KEYS = ["draft", "replaced", "won", "league"] as const;

/** Several people may share a browser, so each has their own. Player 0 is someone whom the server has yet to number. */
export class Drafts {
  constructor(
    private readonly storage: Storage,
    readonly player: bigint,
  ) {}

  /** Absent until the player has edited something. It may be empty. */
  get draft(): string | undefined {
    const stored = this.get("draft");
    return stored ? stored.slice(1) : undefined;
  }

  // The storage takes an empty value for none, so a draft has one more character.
  set draft(text: string) {
    this.set("draft", `=${text}`);
  }

  /** The draft that a file, a version or the starter last took the place of. */
  get replaced(): string {
    return this.get("replaced");
  }

  set replaced(text: string) {
    this.set("replaced", text);
  }

  /** The code of the league last chosen. */
  get league(): string {
    return this.get("league");
  }

  set league(code: string) {
    this.set("league", code);
  }

  hasWon(challenge: string): boolean {
    return this.get("won").split(" ").includes(challenge);
  }

  addWon(challenge: string): void {
    if (!this.hasWon(challenge)) this.set("won", `${this.get("won")} ${challenge}`);
  }

  /** Takes over what was written before the server had numbered the player. */
  claimUnnumbered(): void {
    const unnumbered = new Drafts(this.storage, 0n);
    if (this.player === 0n) return;
    if (unnumbered.draft !== undefined && this.draft) unnumbered.replaced = this.draft;
    for (const key of KEYS) {
      if (unnumbered.get(key)) this.set(key, unnumbered.get(key));
      unnumbered.set(key, "");
    }
  }

  private get(key: (typeof KEYS)[number]): string {
    return this.storage.get(`bot/${this.player}/${key}`);
  }

  private set(key: (typeof KEYS)[number], value: string): void {
    this.storage.set(`bot/${this.player}/${key}`, value);
  }
}
