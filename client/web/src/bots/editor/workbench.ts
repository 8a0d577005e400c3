// The state of the editor, which lasts while the player looks at other pages.
import type { App } from "../../app/app";
import type { Direction, Fields } from "../../protocol/messages";
import type { Session } from "../../session/session";
import * as pb from "../protocol";
import { BotReplay } from "../viewer/bot_replay";
import { replayUpTo } from "../viewer/position";
import { outcomeOf } from "../words";
import { type Challenge, isWon, requestOf, SERIES_GAMES } from "./challenges";
import { CodeEditor } from "./code_editor";
import { Drafts } from "./drafts";
import type { Mark } from "./problem_marks";
import { decodeScript, encodeScript } from "./script_file";
import { playAgainst } from "./sparring";
import { STARTER } from "./starter";

export type Opponent = NonNullable<pb.Opponent["kind"]>;
/** One of these takes the place of an earlier one, so that a slow script never keeps its author waiting. */
const RUNS = ["run", "series", "challenge", "ask"] as const;
export type Activity = (typeof RUNS)[number] | "submit" | "save" | "open" | "play";
type RunRequest = Fields<typeof pb.RunScript>;

/** Several games of one script. */
export interface Series {
  request: RunRequest;
  games: pb.BotGame[];
  challenge?: Challenge;
}

export interface Shown {
  game: pb.BotGame;
  /** It plays the game again. Absent for the trial of a Submit. */
  request?: RunRequest;
  /** Absent if the script failed as it loaded. */
  replay?: BotReplay;
  /** What the draft said of one of its ticks, and the move that was played there. */
  answer?: pb.ScriptAnswer & { tick: number; played?: Direction };
}

const FIRST_OPPONENT: Opponent = { $case: "builtIn", value: "easy" };

const newSeed = () => 1 + Math.floor(Math.random() * 1e9);

export const goesWell = ({ challenge }: Series, game: pb.BotGame) =>
  challenge ? challenge.passes(game) : outcomeOf(game) === "won";

export class Workbench {
  readonly editor: CodeEditor;
  drafts: Drafts;
  opponents: Opponent[] = [FIRST_OPPONENT];
  series: Series | undefined;
  shown: Shown | undefined;
  /** Of the code that was last sent. */
  marks: Mark[] = [];

  /** What the server is being waited for. Each has a token of its own. */
  private readonly pending = new Map<Activity, symbol>();
  private session: Session;
  private seats = 2;

  constructor(private readonly app: App) {
    this.session = app.session;
    this.drafts = new Drafts(app.profile.lasting, app.session.identity.player ?? 0n);
    this.drafts.claimUnnumbered();
    this.editor = new CodeEditor(this.drafts.draft ?? STARTER, (text) => {
      this.drafts.draft = text;
    });
    // Without this, the next key in one tab would overwrite all that was written in another.
    addEventListener("storage", () => {
      const { draft } = this.drafts;
      if (draft !== undefined && draft !== this.editor.text) this.editor.reset(draft);
    });
  }

  get league(): string {
    return this.drafts.league || pb.OPEN_LEAGUE;
  }

  set league(code: string) {
    if (code !== this.league) this.opponents = this.opponents.filter(({ $case }) => $case !== "player");
    this.drafts.league = code;
  }

  /** Call with the league's seats. When they change, the number of opponents follows. */
  followSeats(seats: number): void {
    if (seats === this.seats) return;
    this.seats = seats;
    this.opponents = Array.from({ length: seats - 1 }, (_, slot) => this.opponents[slot] ?? FIRST_OPPONENT);
  }

  /** Call when the player may have become another. */
  followPlayer(): void {
    // A session that has been replaced answers nothing more.
    if (this.session !== this.app.session) this.pending.clear();
    this.session = this.app.session;
    const player = this.session.identity.player ?? 0n;
    if (player === this.drafts.player) return;
    if (this.drafts.player !== 0n) {
      this.series = this.shown = undefined;
      this.opponents = this.opponents.filter(({ $case }) => $case === "builtIn");
      this.mark({});
    }
    this.drafts = new Drafts(this.app.profile.lasting, player);
    this.drafts.claimUnnumbered();
    const text = this.drafts.draft ?? STARTER;
    if (text !== this.editor.text) this.editor.reset(text);
  }

  /** Puts a text in place of the draft, which can be brought back. */
  replaceDraft(text: string): void {
    if (text === this.editor.text) return;
    if (this.editor.text !== STARTER) this.drafts.replaced = this.editor.text;
    this.editor.text = text;
    this.mark({});
    this.app.onChange();
  }

  /** On a device with no draft, the player goes on from that version. */
  async resumeFrom(version: number): Promise<void> {
    const { drafts } = this;
    const text = await this.sourceOf(version);
    if (drafts === this.drafts && drafts.draft === undefined) this.editor.reset(text);
  }

  isBusy(activity: Activity): boolean {
    return this.pending.has(activity);
  }

  /** Shows a failure as a notice. */
  async attempt(activity: Activity, action: () => Promise<void>): Promise<void> {
    if (RUNS.some((run) => run === activity)) {
      for (const run of RUNS) this.pending.delete(run);
      this.app.notice.show("");
    }
    if (this.isBusy(activity)) return;
    const token = Symbol();
    const isWanted = () => this.pending.get(activity) === token;
    this.pending.set(activity, token);
    this.app.onChange();
    try {
      await action();
    } catch (error) {
      if (isWanted()) this.app.notice.show((error as Error).message);
    }
    if (isWanted()) this.pending.delete(activity);
    this.app.onChange();
  }

  run(): Promise<void> {
    return this.attempt("run", () => this.watch({ ...this.draftAgainstOpponents(), seed: newSeed() }));
  }

  /** Plays the game on show again, with the draft as it is now. */
  runAgain(): Promise<void> {
    return this.attempt("run", () => this.watch({ ...this.shown?.request, source: this.source }));
  }

  runSeries(): Promise<void> {
    return this.attempt("series", () => this.playSeries({ ...this.draftAgainstOpponents(), seed: newSeed() }));
  }

  runChallenge(challenge: Challenge): Promise<void> {
    return this.attempt("challenge", () =>
      this.playSeries({ ...requestOf(challenge), source: this.source }, challenge),
    );
  }

  watchGameOf(series: Series, { seed, seat }: pb.BotGame): Promise<void> {
    return this.attempt("run", () => this.watch({ ...series.request, seed, seat }, series));
  }

  /** Asks the draft what it would do on the tick on show. */
  ask(): Promise<void> {
    return this.attempt("ask", async () => {
      const { shown, source } = this;
      if (!shown?.replay) return;
      const { player, view, seat } = shown.replay;
      const { tick } = view;
      const played = shown.replay.playedMove();
      const request = { source, replay: replayUpTo(player.bytes, tick), seat, tick };
      const answer = await this.unlessReplaced(pb.query(this.app.session, { $case: "ask", value: request }, "answer"));
      shown.answer = { ...answer, tick, played };
      this.mark(answer);
    });
  }

  /** Returns the version's number, or 0 if the script failed its trial, which is then on show. */
  async submit(): Promise<number> {
    const request = { league: this.league, source: this.source };
    const { version, trial } = await pb.query(this.app.session, { $case: "submit", value: request }, "submitted");
    if (trial && version === 0) this.show(trial);
    else this.mark(trial ?? {});
    return version;
  }

  async saveVersion(): Promise<number> {
    const request = { $case: "saveVersion", value: { source: this.source } } as const;
    return (await pb.query(this.app.session, request, "version")).number;
  }

  async sourceOf(version: number): Promise<string> {
    return decodeScript((await pb.query(this.app.session, { $case: "getVersion", value: version }, "version")).source);
  }

  playAgainstDraft(league: pb.League | undefined): Promise<void> {
    return this.attempt("play", () =>
      playAgainst(this.app, this.source, league?.settings, (error) => {
        this.series = this.shown = undefined;
        this.mark({ error });
      }),
    );
  }

  private get source(): Uint8Array {
    return encodeScript(this.editor.text);
  }

  private draftAgainstOpponents(): RunRequest {
    const { source, league } = this;
    return { source, league, opponents: this.opponents.map((kind) => ({ kind, league })) };
  }

  private async unlessReplaced<Reply>(reply: Promise<Reply>): Promise<Reply> {
    const currentRun = () => RUNS.map((run) => this.pending.get(run)).find(Boolean);
    const own = currentRun();
    const value = await reply;
    if (currentRun() !== own) throw new Error("A newer run has taken this one's place.");
    return value;
  }

  private async play(request: RunRequest): Promise<pb.BotGame[]> {
    return (await this.unlessReplaced(pb.query(this.app.session, { $case: "run", value: request }, "run"))).games;
  }

  private async watch(request: RunRequest, series?: Series): Promise<void> {
    const [game] = await this.play(request);
    if (game) this.show(game, request, series);
  }

  // Of all the games, one that went badly teaches the most.
  private async playSeries(request: RunRequest, challenge?: Challenge): Promise<void> {
    const series = { request, challenge, games: await this.play({ ...request, games: SERIES_GAMES }) };
    const { games } = series;
    const won = challenge && isWon(challenge, games);
    if (won) this.drafts.addWon(challenge.id);
    const telling = games.find(({ error }) => error) ?? games.find((game) => goesWell(series, game) === Boolean(won));
    const { seed, seat } = telling ?? games[0] ?? {};
    await this.watch({ ...request, seed, seat }, series);
  }

  private show(game: pb.BotGame, request?: RunRequest, series?: Series): void {
    const { app } = this;
    const replay =
      game.replay.length > 0 ? new BotReplay(game.replay, game.seat, app.profile, () => app.onChange()) : undefined;
    if (replay) replay.player.speed = this.shown?.replay?.player.speed ?? 1;
    if (game.error) replay?.showTickBeforeExit();
    this.series = series;
    this.shown = { game, request, replay };
    this.mark(game);
  }

  private mark({ error, warnings = [] }: { error?: pb.ScriptProblem; warnings?: pb.ScriptProblem[] }): void {
    this.marks = [
      ...(error ? [{ ...error, kind: "error" as const }] : []),
      // An error quotes the warning that explains it.
      ...warnings
        .filter(({ text }) => !error?.text.includes(text))
        .map((warning) => ({ ...warning, kind: "warning" as const })),
    ];
    this.editor.mark(this.marks);
  }
}
