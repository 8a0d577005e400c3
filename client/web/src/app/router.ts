// Keeps the session and the game on screen in step with the address bar: joins and leaves rooms, and loads replays.
import * as pb from "../protocol/messages";
import type { Refusal, Session } from "../session/session";
import type { Account } from "./account";
import { asCode, DAILY_PAGE, isDailyRoom, isSpectator, looksLikeCode, type Role, type Route, targetOf } from "./links";
import { LiveGame } from "./live_game";
import type { Navigation } from "./navigation";
import type { Notice } from "./notice";
import type { Profile } from "./profile";
import type { ReplayGame } from "./replay_game";

const MISSING_ROOM_RETRY_MS = 2000;

const replayCode = () => import("../screens/on_demand");

/** `target` is targetOf() the route last applied. It is absent until one has been. */
type State = { target?: string } & (
  | { kind: "idle" }
  /** A menu has sent a Join. The address changes only if it succeeds. */
  | { kind: "entering"; role: Role; resolve(): void; reject(refusal: Refusal): void }
  /** The address names a room that does not exist, and the Join is retried. */
  | { kind: "roomMissing"; retryTimer: ReturnType<typeof setTimeout> }
  /** The player has a seat in that room on another connection. */
  | { kind: "seatInUse"; join: pb.Join; role: Role; fromMenu: boolean; message: string }
  | { kind: "downloading"; download: AbortController; fraction: number }
);

export class Router {
  game: LiveGame | ReplayGame | undefined;
  private current: State = { kind: "idle" };

  constructor(
    private readonly navigation: Navigation,
    private readonly account: Account,
    private readonly profile: Profile,
    private readonly notice: Notice,
    private readonly onChange: () => void,
  ) {}

  get state(): Readonly<State> {
    return this.current;
  }

  get live(): LiveGame | undefined {
    return this.game instanceof LiveGame ? this.game : undefined;
  }

  /** Call when the address or the open menus have changed. */
  applyRoute(): void {
    const { navigation } = this;
    const { route } = navigation;
    if (targetOf(route) !== this.current.target) {
      this.setState({ kind: "idle", target: targetOf(route) });
      this.leaveRoom();
      this.joinByLink();
      if (route.kind === "replay") this.loadReplay(route.id);
    }
    const { live } = this;
    // A history entry may predate a change of the key or the role.
    if (live?.session.inRoom) navigation.rename(routeTo(live));
    live?.setMenuOpen(navigation.page !== undefined);
    this.onChange();
  }

  /** Makes the next applyRoute() start afresh, as a new session needs. */
  reset(): void {
    this.setState({ kind: "idle", target: undefined });
  }

  /** Joins a room from a menu. If it fails with a Refusal, the menu stays as it was. */
  enter(join: pb.Join, role: Role): Promise<void> {
    const { seat } = this.profile;
    return new Promise((resolve, reject) => {
      this.setState({ kind: "entering", role, resolve, reject });
      this.session.join(seat?.room === join.room && !join.watch ? seat : join);
    });
  }

  makeMissingRoom(): void {
    this.joinByLink("make");
  }

  /** Answers a seat that is in use: takes it over, or watches. */
  joinAgain(how: "takeOver" | "watch"): void {
    const state = this.current;
    if (state.kind !== "seatInUse") return;
    const join = { ...state.join, [how]: true, token: new Uint8Array() };
    if (state.fromMenu) {
      this.enter(join, state.role).catch((refusal: Refusal) => this.notice.show(refusal.message));
    } else {
      this.setState({ kind: "idle" });
      this.session.join(join);
    }
    this.onChange();
  }

  async playFile(bytes: Uint8Array): Promise<void> {
    const { ReplayGame, ReplayPlayer } = await replayCode();
    const player = new ReplayPlayer(bytes);
    this.navigation.push({ kind: "replay" });
    this.showReplay(new ReplayGame(player, this.profile, this.onChange));
  }

  handleJoined({ seat }: pb.Joined): LiveGame {
    const { session, navigation } = this;
    const fromMenu = this.current.kind === "entering";
    const inGame = this.live !== undefined;
    const game = this.live?.session === session && !fromMenu ? this.live : this.startGame(seat !== undefined);
    const route = routeTo(game);
    this.setState({ kind: "idle", target: targetOf(route) });
    if (!fromMenu) navigation.rename(route);
    else if (navigation.page || inGame) navigation.replace(route);
    else navigation.push(route);
    return game;
  }

  /** The Join was refused, or the player was removed from the room. */
  handleOutside(refusal: Refusal, join: pb.Join): void {
    const { navigation, current } = this;
    const { room, inviteKey } = join;
    const role = current.kind === "entering" ? current.role : this.linkRole;
    if (refusal.code === pb.ErrorCode.SEAT_IN_USE || refusal.code === pb.ErrorCode.SEAT_MOVED) {
      const fromMenu = current.kind === "entering";
      this.game = undefined;
      this.setState({ kind: "seatInUse", join, role, fromMenu, message: refusal.message });
      if (!fromMenu) navigation.closeAll();
      return;
    }
    if (this.current.kind === "entering") {
      this.current.reject(refusal);
      this.setState({ kind: "idle" });
      return;
    }
    if (isDailyRoom(room)) {
      navigation.replace(DAILY_PAGE);
      return;
    }
    // A name such as "spartans" could be a code. Typed as a code is shown, it is meant as one.
    const maybeName = refusal.code === pb.ErrorCode.WRONG_CODE && !looksLikeCode(room);
    const missing = refusal.code === pb.ErrorCode.NO_SUCH_ROOM || maybeName;
    // A projector waits for the room to come back. A private room's link cannot make it again.
    const closedOnScreen = role === "screen" && refusal.code === pb.ErrorCode.ROOM_CLOSED;
    if (inviteKey === "" && (missing || closedOnScreen)) {
      this.game = undefined;
      this.setState({
        kind: "roomMissing",
        retryTimer: setTimeout(() => this.joinByLink("name"), MISSING_ROOM_RETRY_MS),
      });
      return;
    }
    navigation.leave();
    if (refusal.code === pb.ErrorCode.WRONG_PASSWORD) navigation.open({ kind: "join", room, role });
    this.notice.show(refusal.message);
  }

  private get session(): Session {
    return this.account.session;
  }

  private get linkRole(): Role {
    const { route } = this.navigation;
    return route.kind === "room" ? route.role : "player";
  }

  /** Ends what the old state was waiting for. The target stays, unless `next` has one. */
  private setState(next: State): void {
    const old = this.current;
    if (old.kind === "entering") old.resolve();
    if (old.kind === "roomMissing") clearTimeout(old.retryTimer);
    if (old.kind === "downloading") old.download.abort();
    this.current = { target: old.target, ...next };
  }

  // Disconnects without a Leave, so that the server keeps the seat.
  private leaveRoom(): void {
    this.live?.second?.connection.close();
    this.game = undefined;
    if (!this.session.roomRequest) return;
    this.session.forgetRoom();
    this.account.connection.close();
    this.account.connection.open();
  }

  // Wrong codes are limited, so a retry goes by name.
  private joinByLink(how: "codeOrName" | "name" | "make" = "codeOrName"): void {
    const { route } = this.navigation;
    if (this.current.kind === "roomMissing") clearTimeout(this.current.retryTimer);
    if (route.kind !== "room") return;
    const { room, key } = route;
    const watch = isSpectator(route.role);
    if (!watch) this.account.ensureName();
    const { seat } = this.profile;
    const returning = seat?.room === room && !watch;
    this.session.join(
      returning
        ? { ...seat, inviteKey: key || seat.inviteKey }
        : pb.Join.create({
            room,
            watch,
            inviteKey: key,
            existingOnly: how !== "make",
            code: how === "codeOrName" && !key ? asCode(room) : "",
          }),
    );
  }

  private startGame(seated: boolean): LiveGame {
    const game = new LiveGame(this.session, this.profile, this.notice, this.onChange);
    const asked = this.current.kind === "entering" ? this.current.role : this.linkRole;
    game.role = isSpectator(asked) !== seated ? asked : seated ? "player" : "watch";
    this.game = game;
    return game;
  }

  private loadReplay(id: bigint | undefined): void {
    if (id === undefined) {
      // A file is shown by playFile() at once, and is gone after a reload.
      queueMicrotask(() => this.game ?? this.navigation.replace({ kind: "home" }));
      return;
    }
    const download = new AbortController();
    this.setState({ kind: "downloading", download, fraction: 0 });
    const onProgress = (fraction: number) => {
      if (this.current.kind === "downloading") this.current.fraction = fraction;
      this.onChange();
    };
    replayCode()
      .then(async ({ downloadReplay, ReplayGame, ReplayPlayer }) => {
        const player = new ReplayPlayer(await downloadReplay(this.session, id, download.signal, onProgress));
        this.showReplay(new ReplayGame(player, this.profile, this.onChange));
      })
      .catch((error: Error) => {
        if (download.signal.aborted) return;
        this.navigation.back();
        this.notice.show(error.message);
      });
  }

  private showReplay(game: ReplayGame): void {
    this.setState({ kind: "idle" });
    this.game = game;
    this.onChange();
  }
}

function routeTo({ session: { roomRequest }, role }: LiveGame): Route {
  return { kind: "room", room: roomRequest?.room ?? "", key: roomRequest?.inviteKey ?? "", role };
}
