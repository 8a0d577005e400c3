// The player's time in one room.
import { type Command, HEADING_OF } from "../input/commands";
import type { Steering } from "../motion/serpent";
import { inTimeForNext, type TickTiming } from "../motion/timeline";
import type { Scene } from "../paint/renderer";
import * as pb from "../protocol/messages";
import type { Session } from "../session/session";
import { clockwise } from "../view/board";
import { onBoard, type View } from "../view/view";
import { Game } from "./game";
import { alertOf, type Viewer } from "./narration";
import type { Profile } from "./profile";

export class LiveGame extends Game {
  /** Whether the player has steered yet; until then the screen says how. */
  hasSteered = false;
  /** Whether the server refused the last change of the game. */
  settingsRefused = false;
  private sentSettings: pb.RoomSettings | undefined;
  private best: pb.Standing | undefined;
  private bestMode = "";
  private newBest = false;
  private wasPlaying = false;
  private pausedForMenu = false;

  constructor(
    readonly session: Session,
    profile: Profile,
    onChange: () => void,
  ) {
    super(profile, onChange);
    this.sentSettings = session.wanted?.settings;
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
      best: this.best,
      newBest: this.newBest,
    };
  }

  /** Whether the player's snake is on the board and the room is ticking. */
  get inPlay(): boolean {
    const { activity } = this.view.room;
    const ticking = activity === pb.Activity.RUNNING || activity === pb.Activity.RESUMING;
    return ticking && onBoard(this.view.snake(this.session.seat));
  }

  get mayPause(): boolean {
    return this.session.isHost || this.alone;
  }

  /** After each snapshot. */
  take(): void {
    this.takeSnapshot(true, performance.now());
    const own = this.view.snake(this.session.seat);
    const playing = onBoard(own) && !this.view.over;
    const lifeEnded = this.wasPlaying && !playing;
    this.wasPlaying = playing;
    if (playing) this.newBest = false;
    if (lifeEnded) this.newBest = this.view.room.ranked && (own?.status.score ?? 0) > (this.best?.best ?? Infinity);
    if (own && (lifeEnded || this.bestMode !== this.view.settings.mode)) this.askForBest();
  }

  /** One who plays alone should not die while reading a menu. */
  setMenuOpen(open: boolean): void {
    if (open === this.pausedForMenu || (open && !(this.alone && this.inPlay))) return;
    this.pausedForMenu = open;
    this.setPaused(open);
  }

  scene(): Scene {
    const { view, seat, pending } = this.session;
    const timing = this.timing();
    const steering = new Map<number, Steering>();
    const status = view.snake(seat)?.status;
    if (status && !status.away) {
      const [first] = pending.turns;
      const next = first && !status.entranced && inTimeForNext(timing, first.sentAt) ? first.heading : undefined;
      steering.set(status.seat, { next, latest: pending.turns.at(-1)?.heading });
    }
    const countdown = alertOf(view, this.viewer)?.seconds;
    return { view, timing, own: seat, focus: this.follower.seat, countdown, steering };
  }

  protected obey(command: Command): boolean {
    const { session, view } = this;
    const own = view.snake(session.seat);
    const heading = HEADING_OF[command];
    const { activity } = view.room;
    if (heading !== undefined && own) {
      session.turn(this.renderer.projection?.turned ? clockwise(heading) : heading);
      this.hasSteered = true;
    } else if (
      command === "left" ||
      command === "right" ||
      (command === "follow" && !onBoard(own) && activity !== pb.Activity.WAITING)
    ) {
      this.follower.next(view, command === "left" ? -1 : 1);
    } else if (command === "pause" || (command === "accept" && activity === pb.Activity.PAUSED)) {
      this.setPaused(activity !== pb.Activity.PAUSED);
    } else if (command === "start" && activity === pb.Activity.WAITING) {
      session.send({ $case: "start", value: {} });
    } else if ((command === "accept" || command === "again") && own) {
      if (activity === pb.Activity.WAITING) {
        session.send({ $case: "ready", value: { ready: !view.member(session.seat)?.ready } });
      } else if (own.status.state === pb.SnakeState.DEAD && !view.traits.rounds) {
        session.send({ $case: "respawn", value: {} });
      }
    } else {
      return false;
    }
    return true;
  }

  settingsToEdit(): pb.RoomSettings {
    const { settings } = this.view;
    const sent = this.sentSettings;
    if (sent && this.settingsRefused) return sent;
    // The server does not send a map's text back.
    return sent?.map === settings.map ? { ...settings, mapText: sent.mapText } : settings;
  }

  configure(settings: pb.RoomSettings): void {
    this.settingsRefused = false;
    this.sentSettings = settings;
    this.session.send({ $case: "configure", value: { settings } });
  }

  kick({ seat, name }: pb.Member): void {
    this.session.send({ $case: "kick", value: { seat, name } });
  }

  private get alone(): boolean {
    const { seat } = this.session;
    const isCompany = (member: pb.Member) => member.seat !== seat && member.kind !== pb.PlayerKind.HOUSE;
    return seat !== undefined && !this.view.room.members.some(isCompany);
  }

  private setPaused(paused: boolean): void {
    this.session.send({ $case: "pause", value: { paused } });
  }

  private timing(): TickTiming {
    const { view, clock, link } = this.session;
    const { tick, dueUs, tickMs } = view.schedule;
    const scheduled = dueUs !== 0n && !view.settings.contest && clock.known && view.synced && link === "online";
    const due = scheduled ? clock.local(dueUs) + (view.tick - tick) * tickMs : undefined;
    return { tick: view.tick, period: tickMs, due, uplink: clock.uplink, downlink: clock.roundTrip / 2 };
  }

  private askForBest(): void {
    const { mode } = this.view.settings;
    if (mode !== this.bestMode) this.best = undefined;
    this.bestMode = mode;
    if (!this.session.welcome?.stores) return;
    this.session.ask({ $case: "getLeaderboard", value: { mode, limit: 1 } }).then(
      (answer) => {
        if (answer.$case !== "leaderboard" || answer.value.mode !== this.bestMode) return;
        this.best = answer.value.own ?? pb.Standing.create();
      },
      // The result is then shown without a personal best.
      () => {},
    );
  }
}
