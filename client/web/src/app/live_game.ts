// The player's time in one room.
import type { GhostRace } from "../daily/ghost_race";
import { type Command, HEADING_OF } from "../input/commands";
import { timingOf } from "../motion/timeline";
import type { Scene } from "../paint/scene";
import * as pb from "../protocol/messages";
import type { PendingTurn } from "../session/pending_turns";
import type { Refusal, Session, SessionEvent } from "../session/session";
import { clockwise } from "../view/board";
import { colourForTeam } from "../view/looks";
import { onBoard, type View } from "../view/view";
import { Chat } from "./chat";
import { saveFile } from "./device";
import { Game } from "./game";
import type { Role } from "./links";
import { alertOf, type Banner, type Viewer } from "./narration";
import type { Notice } from "./notice";
import { PersonalBest } from "./personal_best";
import type { Profile } from "./profile";
import { cupIsOver, resultsCsv } from "./results";
import type { SecondPlayer } from "./second_player";

const NO_PERMISSIONS = pb.Permissions.create();

export class LiveGame extends Game {
  /** Whether the player has steered yet; until then the screen says how. */
  hasSteered = false;
  /** Whether the server refused the last change of the game. */
  settingsRefused = false;
  role: Role = "player";
  second: SecondPlayer | undefined;
  /** Set if the bot editor made the room, to play against the player's own script. It gets the session's events. */
  sparring: ((event: SessionEvent) => void) | undefined;
  readonly chat = new Chat(() => this.profile.has("chat"));
  /** Of the last match that ended. */
  results: pb.Results | undefined;
  resultsOpen = false;
  /** The player has agreed to discard `results`. */
  mayDiscard = false;
  /** The player's life or round that has ended, until the next begins. It ended no sooner than `tick`. */
  lastGame: { score: number; tick: number } | undefined;
  race: GhostRace | undefined;
  private lastPlayed: number | undefined;
  private snapshots = 0;
  private sentSettings: pb.RoomSettings | undefined;
  readonly best: PersonalBest;
  private pausedForMenu = false;

  constructor(
    readonly session: Session,
    profile: Profile,
    private readonly notice: Notice,
    onChange: () => void,
  ) {
    super(profile, onChange);
    this.sentSettings = session.roomRequest?.settings;
    this.best = new PersonalBest(session, (board) => {
      if (board.daily) this.startRace(board);
      onChange();
    });
  }

  get view(): View {
    return this.session.view;
  }

  get viewer(): Viewer {
    const { seat, clock } = this.session;
    const untilMs = clock.known ? Math.min(clock.local(this.view.room.untilUs) - performance.now(), 99_000) : 0;
    const { own } = this.feed;
    return {
      seat,
      live: true,
      untilMs,
      death: own && { ...own.death, text: own.text },
      best: this.best.standing,
      newBest: this.best.beaten,
      bestHere: this.best.inThisRoom,
      daily: this.best.board?.daily,
    };
  }

  /** The sessions of the players at this screen. */
  get sessions(): Session[] {
    return this.second?.session.inRoom ? [this.session, this.second.session] : [this.session];
  }

  /** Whether the room is ticking with a snake on the board that is steered from here. */
  get inPlay(): boolean {
    return this.ticking && this.sessions.some(({ seat }) => onBoard(this.view.snake(seat)));
  }

  /** Whether a match is in play, or counting down. */
  get matchIsOn(): boolean {
    return this.ticking && this.view.progress.phase !== pb.Phase.MATCH_OVER;
  }

  get mayRunAgain(): boolean {
    const { daily, activity } = this.view.room;
    return daily !== undefined && activity === pb.Activity.WAITING && this.session.seat !== undefined;
  }

  /** Otherwise a pause in a daily run would be time to plan the way. */
  get hidesCourse(): boolean {
    const { daily, activity } = this.view.room;
    return daily !== undefined && activity !== pb.Activity.WAITING && !(this.ticking && this.session.link === "online");
  }

  /** The replay of `lastGame`, if the server kept one. */
  async lastReplay(): Promise<pb.ReplayInfo | undefined> {
    const ended = this.lastGame?.tick ?? Infinity;
    const value = { own: true, room: this.view.room.name, limit: 1 };
    const answer = await this.session.query({ $case: "listReplays", value });
    return answer.$case === "replays" ? answer.value.replays.find(({ lastTick }) => lastTick >= ended) : undefined;
  }

  /** A projector shows no host's controls, even if it is signed in as the host. */
  get permissions(): pb.Permissions {
    return this.role === "screen" ? NO_PERMISSIONS : this.session.permissions;
  }

  may(action: pb.Action): boolean {
    return this.permissions.actions.includes(action);
  }

  /** Whether the room holds a cup's results that the player has not agreed to discard. */
  get cupAtStake(): boolean {
    return Boolean(this.results?.cupGame) && this.view.room.cupGame > 0 && !this.mayDiscard;
  }

  /** Whether the command could start another cup, which replaces the results of the one that is over. */
  startsNewCup(command: Command): boolean {
    const readies = command === "again" || (command === "accept" && !this.resultsOpen);
    const starts = command === "start" || (readies && this.view.member(this.session.seat)?.ready === false);
    return starts && this.may(pb.Action.START) && this.cupAtStake && cupIsOver(this.results ?? pb.Results.create());
  }

  /** Whether a row of the results is that of a player at this screen. */
  isLocal({ player }: { player: bigint }): boolean {
    return player > 0 && this.sessions.some(({ identity }) => identity.player === player);
  }

  saveResults(): void {
    const { results, view } = this;
    if (results)
      saveFile(`results ${view.room.name} ${results.cupGame ? "cup" : results.mode}`, "csv", resultsCsv(results));
  }

  get mayEmote(): boolean {
    return this.may(pb.Action.CHAT) && this.profile.has("chat");
  }

  get mayType(): boolean {
    return this.mayEmote && (!this.inPlay || this.view.over);
  }

  get alone(): boolean {
    const { seat } = this.session;
    const isCompany = (member: pb.Member) => member.seat !== seat && member.kind !== pb.PlayerKind.HOUSE;
    return seat !== undefined && !this.second && !this.view.room.members.some(isCompany);
  }

  /** Why the game stands still, if the link or the server is the cause. */
  get trouble(): Banner | undefined {
    const { link, problem, stalled } = this.session;
    if (link !== "online")
      return { kind: "trouble", headline: "Reconnecting...", lines: [problem?.message ?? this.meanwhile] };
    if (!stalled) return undefined;
    const lines = ["The server cannot save at the moment."];
    return { kind: "trouble", headline: "The game stands still", lines, footer: "Play goes on by itself" };
  }

  offers(menu: "chat" | "players" | "look"): boolean {
    if (menu === "look") return this.view.member(this.session.seat)?.look !== undefined;
    return menu === "players" || this.mayType;
  }

  /** After each snapshot. */
  onSnapshot(): void {
    this.handleSnapshot(true, performance.now());
    if (this.snapshots++ === 0) this.askForUsualLook();
    // Nobody is at a projector to dismiss the results. They stay beside the board.
    if (this.role === "screen" && this.matchIsOn) this.resultsOpen = false;
    this.best.onSnapshot(Boolean(this.feed.own));
    this.noteLastGame();
  }

  handleResults(results: pb.Results): void {
    if (this.view.room.daily) return;
    const known = results.tick === this.results?.tick && results.mode === this.results.mode;
    // A newcomer is also sent the results of a match that ended some time ago.
    const fresh = this.snapshots > 1 || (this.ticking && !this.matchIsOn);
    this.results = results;
    this.mayDiscard &&= known;
    this.resultsOpen ||= !known && (fresh || (this.role === "screen" && !this.matchIsOn));
  }

  /** Pauses a solo game while a menu is open. */
  setMenuOpen(open: boolean): void {
    if (open === this.pausedForMenu || (open && !(this.alone && this.inPlay && this.may(pb.Action.PAUSE)))) return;
    this.pausedForMenu = open;
    this.setPaused(open);
  }

  scene(): Scene {
    const { view, seat } = this.session;
    const steering = new Map<number, PendingTurn[]>();
    for (const { seat, pending } of this.sessions) {
      const status = view.snake(seat)?.status;
      if (status && !status.away) steering.set(status.seat, pending.turns);
    }
    return {
      view,
      timing: timingOf(this.session),
      own: seat,
      second: this.second?.session.seat,
      focus: this.follower.seat,
      countdown: alertOf(view, this.viewer)?.seconds,
      steering,
      emotes: this.chat.emotes(performance.now()),
      big: this.role === "screen",
      ghosts: this.race,
    };
  }

  protected handleCommand(command: Command, second: boolean): boolean {
    const { session, view } = this;
    const own = view.snake(session.seat);
    const heading = HEADING_OF[command];
    const { activity } = view.room;
    if (heading !== undefined && this.matchIsOn) this.resultsOpen = false;
    if (command === "results" || (this.resultsOpen && command === "accept")) {
      this.resultsOpen = !this.resultsOpen && this.results !== undefined;
    } else if (command === "saveResults" && this.results && this.resultsOpen) {
      this.saveResults();
    } else if (heading !== undefined && own) {
      const steered = (second && this.sessions[1]) || session;
      steered.turn(
        this.renderer.projection?.turned ? clockwise(heading) : heading,
        this.renderer.tickForTurn(steered.seat),
      );
      this.hasSteered = true;
    } else if (
      command === "left" ||
      command === "right" ||
      (command === "follow" && !onBoard(own) && activity !== pb.Activity.WAITING && !this.resultsOpen)
    ) {
      this.follower.next(view, command === "left" ? -1 : 1);
    } else if ((command === "pause" || command === "accept") && this.may(pb.Action.RESUME)) {
      this.setPaused(false);
    } else if (command === "pause" && this.may(pb.Action.PAUSE)) {
      this.setPaused(true);
    } else if (command === "start" && this.may(pb.Action.START)) {
      this.resultsOpen = false;
      session.send({ $case: "start", value: {} });
    } else if ((command === "accept" || command === "again") && own) {
      this.resultsOpen = false;
      this.readyOrRespawn();
    } else if (command.startsWith("emote") && this.mayEmote) {
      session.send({ $case: "say", value: { what: { $case: "emote", value: Number(command.at(-1)) } } });
    } else {
      return false;
    }
    return true;
  }

  /** As Session.attempt(), and shows the refusal. */
  attempt(request: pb.Request, onRefused: (refusal: Refusal) => void): void {
    this.session.attempt(request, (refusal) => {
      onRefused(refusal);
      this.notice.show(refusal.message);
    });
  }

  moderate(action: pb.Moderate["action"], member = "", onRefused = () => {}): void {
    this.attempt({ $case: "moderate", value: { member, action } }, onRefused);
  }

  /** Sends the chat's draft. If it is refused, it is the draft again. */
  say(): void {
    const value = this.chat.draft.trim();
    this.chat.draft = "";
    if (value)
      this.attempt({ $case: "say", value: { what: { $case: "text", value } } }, () => this.chat.restore(value));
    this.onChange();
  }

  settingsToEdit(): pb.RoomSettings {
    const { settings } = this.view;
    const sent = this.sentSettings;
    if (sent && this.settingsRefused) return sent;
    // The server does not send a map's text back.
    return sent?.map === settings.map ? { ...settings, mapText: sent.mapText } : settings;
  }

  configure(settings: pb.RoomSettings, onBadSettings: () => void): void {
    this.settingsRefused = false;
    this.sentSettings = settings;
    this.mayDiscard = true;
    this.attempt({ $case: "configure", value: { settings } }, ({ code }) => {
      this.mayDiscard = false;
      this.settingsRefused = code === pb.ErrorCode.BAD_SETTINGS;
      if (this.settingsRefused) onBadSettings();
    });
  }

  // In a mode with rounds, a game is over only when the round is.
  private noteLastGame(): void {
    const { view, lastPlayed } = this;
    const own = view.snake(this.session.seat);
    if (onBoard(own) && !view.over) {
      this.lastGame = undefined;
      this.lastPlayed = view.tick;
    } else if (own && (view.traits.rounds ? view.over : own.status.state === pb.SnakeState.DEAD || view.over)) {
      const diedWhileAway = view.room.daily || !view.traits.rounds ? 0 : undefined;
      const tick = lastPlayed ?? diedWhileAway;
      if (tick !== undefined) this.lastGame ??= { score: own.status.score, tick };
      this.lastPlayed = undefined;
    }
  }

  // Only the first answer counts, so that the run which has just ended does not become its own ghost.
  private startRace(board: pb.Leaderboard): void {
    if (this.view.room.activity === pb.Activity.WAITING) return;
    import("../daily/on_demand").then(
      ({ GhostRace }) => {
        this.race ??= new GhostRace(this.session, board, this.profile.challenge);
      },
      () => this.notice.show("The ghosts did not load."),
    );
  }

  // What the server does while it does not hear from this page.
  private get meanwhile(): string {
    if (this.session.seat === undefined) return "The server does not answer.";
    if (!onBoard(this.view.snake(this.session.seat))) return "Your seat is kept for now.";
    return this.alone ? "Your game waits for you." : "If the others play on, an autopilot steers for you.";
  }

  // For both players, where there are two.
  private readyOrRespawn(): void {
    const { view, sessions } = this;
    const ready = !sessions.every(({ seat }) => view.member(seat)?.ready);
    for (const session of sessions) {
      if (view.room.activity === pb.Activity.WAITING) {
        session.send({ $case: "ready", value: { ready } });
      } else if (view.snake(session.seat)?.status.state === pb.SnakeState.DEAD && !view.traits.rounds) {
        session.send({ $case: "respawn", value: {} });
      }
    }
  }

  private get ticking(): boolean {
    const { activity } = this.view.room;
    return activity === pb.Activity.RUNNING || activity === pb.Activity.RESUMING;
  }

  // A refusal means that someone here has that look.
  private askForUsualLook(): void {
    const { look } = this.profile;
    const member = this.view.member(this.session.seat);
    if (!look || !member?.look) return;
    const value = { ...look, colour: colourForTeam(look.colour, member.team) };
    this.session.attempt({ $case: "look", value }, () => {});
  }

  private setPaused(paused: boolean): void {
    this.session.send({ $case: "pause", value: { paused } });
  }
}
