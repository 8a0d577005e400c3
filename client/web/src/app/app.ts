// The state behind the screens. It keeps the session, the game on screen and the address bar in step.
import type { Command } from "../input/commands";
import * as pb from "../protocol/messages";
import { downloadReplay } from "../replay/download";
import { ReplayPlayer } from "../replay/replay_player";
import type { Identity, Refusal, Session, SessionEvent } from "../session/session";
import { Account } from "./account";
import { identityIn, pathOf, type Route } from "./links";
import { LiveGame } from "./live_game";
import { suggestName } from "./names";
import { Navigation } from "./navigation";
import { Profile, type Setting } from "./profile";
import { ReplayGame } from "./replay_game";

const NOTICE_MS = 6000;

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

  /** The path that the session and the game were last brought in line with. */
  private path = "";
  private download = new AbortController();
  private noticeTimer: ReturnType<typeof setTimeout> | undefined;
  private entering: { resolve(): void; reject(refusal: Refusal): void } | undefined;

  constructor(root: URL) {
    this.profile = new Profile(root);
    this.navigation = new Navigation(root, () => this.followAddress());
    const { route } = this.navigation;
    this.account = new Account(root, this.profile, route.kind === "room" && !route.watch, (event) => this.take(event));
    this.nameField = this.session.identity.name || suggestName();
    this.followAddress();
  }

  get session(): Session {
    return this.account.session;
  }

  /** An address to give to other people. */
  linkTo(path: string): string {
    const link = this.session.welcome?.link ?? "";
    return (/^https?:/.test(link) ? link : this.navigation.root.href) + path;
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
  async enter(join: pb.Join): Promise<void> {
    if (!join.watch) await this.signIn({ ...this.session.identity, name: this.nameField });
    const { seat } = this.profile;
    await new Promise<void>((resolve, reject) => {
      this.entering = { resolve, reject };
      this.session.join(seat?.room === join.room && !join.watch ? seat : join);
    });
  }

  /** Gives up the seat. Going back in the browser, by contrast, keeps it for a while. */
  leave(): void {
    this.session.leave();
    this.profile.seat = undefined;
    this.navigation.replace({ kind: "home" });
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
    this.path = "";
    this.game = undefined;
    this.followAddress();
  }

  playFile(bytes: Uint8Array): void {
    const player = new ReplayPlayer(bytes);
    this.navigation.push({ kind: "replay" });
    this.showReplay(player);
  }

  command(command: Command): boolean {
    const { navigation, game } = this;
    if (command === "help") {
      if (navigation.page?.kind !== "help") navigation.open({ kind: "help" });
    } else if (command === "back") {
      if (navigation.page) navigation.close();
      else if (game instanceof LiveGame) navigation.open({ kind: "menu" });
      else if (game) navigation.back();
    } else if (!game?.command(command)) {
      return false;
    }
    this.onChange();
    return true;
  }

  /** While the page is out of sight nobody steers, so it hangs up, and the server pauses or steers instead. */
  followVisibility(): void {
    const { connection } = this.account;
    if (!document.hidden) connection.open();
    else if (this.game instanceof LiveGame && this.game.inPlay) connection.close();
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
    if (pathOf(route) !== this.path) {
      this.path = pathOf(route);
      this.stepOut();
      if (route.kind === "room") this.joinByLink(route);
      if (route.kind === "replay") this.fetchReplay(route.id);
    }
    if (this.game instanceof LiveGame) this.game.setMenuOpen(navigation.page !== undefined);
    this.onChange();
  }

  // Hanging up without a Leave makes the server keep the seat.
  private stepOut(): void {
    this.download.abort();
    this.game = undefined;
    this.entering?.resolve();
    this.entering = undefined;
    if (!this.session.wanted) return;
    this.session.forgetRoom();
    this.account.connection.close();
    this.account.connection.open();
  }

  private joinByLink({ room, key, watch }: Route & { kind: "room" }): void {
    if (!watch && this.session.identity.name === "") this.account.restart(this.profile.identity.name || suggestName());
    const { seat } = this.profile;
    this.session.join(seat?.room === room && !watch ? seat : pb.Join.create({ room, watch, inviteKey: key }));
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
    const game = this.game instanceof LiveGame ? this.game : undefined;
    if (event.kind === "joined") {
      this.takeJoined(event.joined);
    } else if (event.kind === "outside") {
      this.takeOutside(event.refusal, event.join);
    } else if (event.kind === "refused") {
      if (game && event.refusal.code === pb.ErrorCode.BAD_SETTINGS) {
        game.settingsRefused = true;
        this.navigation.open({ kind: "configure" });
      }
      this.tell(event.refusal.message);
    } else if (event.kind === "stream" && (event.applied === "delta" || event.applied === "keyframe")) {
      game?.take();
      game?.setMenuOpen(this.navigation.page !== undefined);
      if (document.hidden) this.followVisibility();
    } else if (this.account.nameRefused) {
      this.takeRefusedName();
    }
    this.onChange();
  }

  private takeJoined({ room, inviteKey, seat }: pb.Joined): void {
    const { session, navigation, entering } = this;
    if (seat !== undefined) this.profile.seat = session.wanted;
    if (!(this.game instanceof LiveGame && this.game.session === session))
      this.game = new LiveGame(session, this.profile, () => this.onChange());
    this.nameField = session.identity.name || this.nameField;
    const route: Route = { kind: "room", room, key: inviteKey, watch: seat === undefined };
    this.path = pathOf(route);
    this.entering = undefined;
    if (!entering) navigation.rename(route);
    else if (navigation.page) navigation.replace(route);
    else navigation.push(route);
    entering?.resolve();
  }

  private takeOutside(refusal: Refusal, { room, watch }: pb.Join): void {
    const { entering } = this;
    this.entering = undefined;
    if (this.profile.seat?.room === room) this.profile.seat = undefined;
    if (entering) {
      entering.reject(refusal);
      return;
    }
    this.navigation.replace({ kind: "home" });
    if (refusal.code === pb.ErrorCode.WRONG_PASSWORD) this.navigation.open({ kind: "join", room, watch });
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
