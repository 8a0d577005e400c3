// The state behind the screens. It keeps the session, the game on screen and the address bar in step.
import type { Command } from "../input/commands";
import * as pb from "../protocol/messages";
import { downloadReplay } from "../replay/download";
import { ReplayPlayer } from "../replay/replay_player";
import type { Identity, Refusal, Session, SessionEvent } from "../session/session";
import { Account } from "./account";
import { identityIn, isSpectator, pathOf, placeOf, type Role, type Route } from "./links";
import { LiveGame } from "./live_game";
import { suggestName } from "./names";
import { Navigation } from "./navigation";
import { Profile, type Setting } from "./profile";
import { ReplayGame } from "./replay_game";
import { joinBeside, SecondPlayer } from "./second_player";

const NOTICE_MS = 6000;
const MISSING_ROOM_RETRY_MS = 2000;

export class App {
  /** Called whenever the screens may need to change. */
  onChange: () => void = () => {};
  readonly profile: Profile;
  readonly navigation: Navigation;
  readonly account: Account;
  game: LiveGame | ReplayGame | undefined;
  /** A passing message. */
  notice = "";
  /** What is in the title screen's name field. It becomes the player's name when they enter a room. */
  nameField: string;
  /** A name from another device, which the player has yet to confirm. */
  offered: Identity | undefined;
  /** The share of a replay that has arrived. */
  downloaded = 0;
  /** The link names a room that does not exist. The page keeps trying it. */
  roomMissing = false;

  /** The place that the session and the game were last brought in line with. */
  private place = "";
  private retryTimer: ReturnType<typeof setTimeout> | undefined;
  private download = new AbortController();
  private noticeTimer: ReturnType<typeof setTimeout> | undefined;
  private entering: { role: Role; resolve(): void; reject(refusal: Refusal): void } | undefined;

  constructor(root: URL) {
    this.profile = new Profile(root);
    this.navigation = new Navigation(root, () => this.followAddress());
    const { route } = this.navigation;
    this.account = new Account(root, this.profile, route.kind === "room" && !isSpectator(route.role), (event) =>
      this.take(event),
    );
    this.nameField = this.session.identity.name || suggestName();
    this.followAddress();
  }

  get session(): Session {
    return this.account.session;
  }

  get live(): LiveGame | undefined {
    return this.game instanceof LiveGame ? this.game : undefined;
  }

  /** An address to give to other people. */
  linkTo(path: string): string {
    const link = this.session.welcome?.link ?? "";
    return (/^https?:/.test(link) ? link : this.navigation.root.href) + path;
  }

  /** The link to the room on screen, for someone in that role. */
  roomLink(role: Role): string {
    const { route } = this.navigation;
    return this.linkTo(pathOf(route.kind === "room" ? { ...route, role } : route));
  }

  tell(notice: string): void {
    this.notice = notice;
    clearTimeout(this.noticeTimer);
    if (notice) this.noticeTimer = setTimeout(() => this.tell(""), NOTICE_MS);
    this.onChange();
  }

  toggle(setting: Setting): void {
    this.profile.toggle(setting);
    this.onChange();
  }

  /** Joins a room from a menu. If it fails with a Refusal, the menu stays as it was. */
  async enter(join: pb.Join, role: Role = "player"): Promise<void> {
    // One who makes a room needs a name to be its host.
    if (!join.watch || join.settings) await this.signIn({ ...this.session.identity, name: this.nameField });
    const { seat } = this.profile;
    await new Promise<void>((resolve, reject) => {
      this.entering = { role, resolve, reject };
      this.session.join(seat?.room === join.room && !join.watch ? seat : join);
    });
  }

  /** Gives up the seat. Going back in the browser, by contrast, keeps it for a while. */
  leave(): void {
    this.removeSecondPlayer();
    this.session.leave();
    this.profile.seat = undefined;
    this.navigation.replace({ kind: "home" });
  }

  makeMissingRoom(): void {
    this.joinByLink(false);
  }

  /** Switches a player between the board and the controller. */
  setRole(role: Role): void {
    if (this.live) this.live.role = role;
    this.followAddress();
  }

  /** It fails with a Refusal. */
  addSecondPlayer(join = joinBeside(this.session)): Promise<void> {
    const game = this.live;
    if (!game) return Promise.resolve();
    this.removeSecondPlayer();
    game.second = new SecondPlayer(this.navigation.root, this.profile, join, (refusal) => {
      game.second = undefined;
      if (this.navigation.page?.kind !== "second") this.tell(`${this.profile.secondName}: ${refusal.message}`);
    });
    // Once there are two, only the host could end the pause that this menu began.
    game.setMenuOpen(false);
    return game.second.seated;
  }

  removeSecondPlayer(): void {
    this.live?.second?.leave();
    if (this.live) this.live.second = undefined;
  }

  /** Plays on under another name; in a room, as a newcomer. */
  async signIn({ name, secret }: Identity): Promise<void> {
    if (name.trim() === "") throw new Error("Type a name first.");
    const before = this.session;
    const { wanted } = before;
    await this.account.signIn({ name: name.trim(), secret });
    this.nameField = name.trim();
    if (wanted && this.session !== before) this.session.join({ ...wanted, token: new Uint8Array() });
    this.onChange();
  }

  /** Starts again after the session has ended. */
  restart(name?: string): void {
    this.account.restart(name);
    this.place = "";
    this.followAddress();
  }

  playFile(bytes: Uint8Array): void {
    const player = new ReplayPlayer(bytes);
    this.navigation.push({ kind: "replay" });
    this.showReplay(player);
  }

  command(command: Command, second = false): boolean {
    const { navigation, game, live } = this;
    if (command === "help") {
      if (navigation.page?.kind !== "help") navigation.open({ kind: "help" });
    } else if (command === "back") {
      if (navigation.page) navigation.close();
      else if (live?.resultsOpen) live.command("results");
      else if (live) navigation.open({ kind: "menu" });
      else if (game) navigation.back();
    } else if ((command === "chat" || command === "players" || command === "look") && live?.offers(command)) {
      navigation.open({ kind: command });
    } else if (!game?.command(command, second)) {
      return false;
    }
    this.onChange();
    return true;
  }

  /** While the page is out of sight nobody steers, so it hangs up, and the server pauses or steers instead. */
  followVisibility(): void {
    if (!document.hidden) {
      this.account.connection.open();
      this.live?.second?.connection.open();
    } else if (this.live?.inPlay) {
      this.hangUp();
    }
  }

  hangUp(): void {
    this.account.connection.close();
    this.live?.second?.connection.close();
  }

  private followAddress(): void {
    const { navigation } = this;
    const offered = identityIn(location.hash);
    if (offered) {
      this.offered = offered;
      navigation.replace({ kind: "home" });
      navigation.open({ kind: "adopt" });
      return;
    }
    const { route } = navigation;
    if (placeOf(route) !== this.place) {
      this.place = placeOf(route);
      this.stepOut();
      this.joinByLink();
      if (route.kind === "replay") this.fetchReplay(route.id);
    }
    const { live } = this;
    // An entry of the history may be from before the key or the role changed.
    if (live?.session.inRoom) navigation.rename(routeTo(live));
    live?.setMenuOpen(navigation.page !== undefined);
    this.onChange();
  }

  // Hanging up without a Leave makes the server keep the seat.
  private stepOut(): void {
    this.download.abort();
    clearTimeout(this.retryTimer);
    this.roomMissing = false;
    this.live?.second?.connection.close();
    this.game = undefined;
    this.entering?.resolve();
    this.entering = undefined;
    if (!this.session.wanted) return;
    this.session.forgetRoom();
    this.account.connection.close();
    this.account.connection.open();
  }

  private joinByLink(existingOnly = true): void {
    const { route } = this.navigation;
    clearTimeout(this.retryTimer);
    if (route.kind !== "room") return;
    const { room, key } = route;
    const watch = isSpectator(route.role);
    if (!watch && this.session.identity.name === "") this.account.restart(this.profile.identity.name || suggestName());
    const { seat } = this.profile;
    const returning = seat?.room === room && !watch;
    this.session.join(
      returning
        ? { ...seat, inviteKey: key || seat.inviteKey }
        : pb.Join.create({ room, watch, inviteKey: key, existingOnly }),
    );
  }

  private fetchReplay(id: bigint | undefined): void {
    if (id === undefined) {
      // A file is shown by playFile() at once, and is gone after a reload.
      queueMicrotask(() => this.game ?? this.navigation.replace({ kind: "home" }));
      return;
    }
    this.download = new AbortController();
    this.downloaded = 0;
    const { signal } = this.download;
    downloadReplay(this.session, id, signal, (share) => {
      this.downloaded = share;
      this.onChange();
    })
      .then((bytes) => this.showReplay(new ReplayPlayer(bytes)))
      .catch((error: Error) => {
        if (signal.aborted) return;
        this.navigation.back();
        this.tell(error.message);
      });
  }

  private showReplay(player: ReplayPlayer): void {
    this.game = new ReplayGame(player, this.profile, () => this.onChange());
    this.onChange();
  }

  private take(event: SessionEvent): void {
    const game = this.live;
    if (event.kind === "joined") {
      this.takeJoined(event.joined);
    } else if (event.kind === "outside") {
      this.takeOutside(event.refusal, event.join);
    } else if (event.kind === "said") {
      game?.chat.take(event.said, performance.now());
    } else if (event.kind === "results") {
      game?.takeResults(event.results);
    } else if (event.kind === "invite") {
      if (this.session.seat !== undefined) this.profile.seat = this.session.wanted;
      this.followAddress();
    } else if (event.kind === "refused" || event.kind === "badSettings") {
      if (game && event.kind === "badSettings") {
        game.settingsRefused = true;
        this.navigation.open({ kind: "configure" });
      }
      this.tell(event.refusal.message);
    } else if (event.kind === "stream" && (event.applied === "delta" || event.applied === "keyframe")) {
      game?.take();
      game?.setMenuOpen(this.navigation.page !== undefined);
      if (this.navigation.page?.kind === "chat" && !game?.mayType) this.navigation.closeAll();
      if (document.hidden) this.followVisibility();
    } else if (this.account.nameRefused) {
      this.takeRefusedName();
    }
    this.onChange();
  }

  private takeJoined({ room, seat }: pb.Joined): void {
    const { session, navigation, entering, profile } = this;
    if (seat !== undefined) profile.seat = session.wanted;
    const game = this.live?.session === session ? this.live : this.startGame(seat !== undefined);
    if (seat !== undefined && !game.second && profile.secondSeat?.room === room) {
      // A refusal is told as a notice.
      this.addSecondPlayer(profile.secondSeat).catch(() => {});
    }
    this.nameField = session.identity.name || this.nameField;
    const route = routeTo(game);
    this.place = placeOf(route);
    this.entering = undefined;
    this.roomMissing = false;
    if (!entering) navigation.rename(route);
    else if (navigation.page) navigation.replace(route);
    else navigation.push(route);
    entering?.resolve();
  }

  private get linkRole(): Role {
    const { route } = this.navigation;
    return route.kind === "room" ? route.role : "player";
  }

  private startGame(seated: boolean): LiveGame {
    const game = new LiveGame(this.session, this.profile, () => this.onChange());
    const asked = this.entering?.role ?? this.linkRole;
    game.role = isSpectator(asked) !== seated ? asked : seated ? "player" : "watch";
    // After a change of name there is an earlier game, whose second player joins again.
    this.live?.second?.connection.close();
    this.game = game;
    return game;
  }

  private takeOutside(refusal: Refusal, { room, inviteKey }: pb.Join): void {
    const { entering, navigation, linkRole: role } = this;
    this.entering = undefined;
    if (this.profile.seat?.room === room) this.profile.seat = undefined;
    this.removeSecondPlayer();
    if (entering) {
      entering.reject(refusal);
      return;
    }
    const missing = refusal.code === pb.ErrorCode.NO_SUCH_ROOM;
    // A projector waits for the room to come back. A private room's link cannot make it again.
    if (role === "screen" ? missing || refusal.code === pb.ErrorCode.ROOM_CLOSED : missing && inviteKey === "") {
      this.game = undefined;
      this.roomMissing = true;
      this.retryTimer = setTimeout(() => this.joinByLink(), MISSING_ROOM_RETRY_MS);
      return;
    }
    navigation.replace({ kind: "home" });
    if (refusal.code === pb.ErrorCode.WRONG_PASSWORD) navigation.open({ kind: "join", room, role });
    this.tell(refusal.message);
  }

  // A name that was made up is replaced without a word.
  private takeRefusedName(): void {
    const { identity, problem } = this.session;
    if (this.profile.identity.name !== "") this.tell(problem?.message ?? "");
    this.profile.identity = { ...identity, name: "" };
    this.restart("");
  }
}

function routeTo({ session: { wanted }, role }: LiveGame): Route {
  return { kind: "room", room: wanted?.room ?? "", key: wanted?.inviteKey ?? "", role };
}
