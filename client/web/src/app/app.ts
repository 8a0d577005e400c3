// What the screens read and call. It passes the session's events and the player's commands to their owners.
import type { Command } from "../input/commands";
import type * as pb from "../protocol/messages";
import type { Identity, Session, SessionEvent } from "../session/session";
import { Account } from "./account";
import { identityIn, isSpectator, pathOf, type Role } from "./links";
import type { LiveGame } from "./live_game";
import { suggestName } from "./names";
import { Navigation } from "./navigation";
import { Notice } from "./notice";
import { Profile, type Setting } from "./profile";
import type { ReplayGame } from "./replay_game";
import { Router } from "./router";
import { joinBeside, SecondPlayer } from "./second_player";

export class App {
  /** Called whenever the screens may need to change. */
  onChange: () => void = () => {};
  readonly profile: Profile;
  readonly navigation: Navigation;
  readonly account: Account;
  readonly router: Router;
  readonly notice = new Notice(() => this.onChange());
  /** What is in the title screen's name field. It becomes the player's name when they enter a room. */
  nameField: string;
  /** A name from another device, which the player has yet to confirm. */
  offered: Identity | undefined;

  constructor(root: URL) {
    this.profile = new Profile(root);
    this.navigation = new Navigation(root, () => this.followAddress());
    const { route } = this.navigation;
    this.account = new Account(root, this.profile, route.kind === "room" && !isSpectator(route.role), (event) =>
      this.handle(event),
    );
    this.router = new Router(this.navigation, this.account, this.profile, this.notice, () => this.onChange());
    this.nameField = this.session.identity.name || suggestName();
    this.followAddress();
  }

  get session(): Session {
    return this.account.session;
  }

  get game(): LiveGame | ReplayGame | undefined {
    return this.router.game;
  }

  get live(): LiveGame | undefined {
    return this.router.live;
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

  toggle(setting: Setting): void {
    this.profile.toggle(setting);
    this.onChange();
  }

  /** Joins a room from a menu. If it fails with a Refusal, the menu stays as it was. */
  async enter(join: pb.Join, role: Role = "player"): Promise<void> {
    // Whoever makes a room needs a name to be its host.
    if (!join.watch || join.settings) await this.signIn({ ...this.session.identity, name: this.nameField });
    await this.router.enter(join, role);
  }

  /** Gives up the seat. Going back in the browser, by contrast, keeps it for a while. */
  leave(): void {
    this.removeSecondPlayer();
    this.session.leave();
    this.profile.seat = undefined;
    this.navigation.replace({ kind: "home" });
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
      if (this.navigation.page?.kind !== "second") this.notice.show(`${this.profile.secondName}: ${refusal.message}`);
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
    const { roomRequest } = before;
    await this.account.signIn({ name: name.trim(), secret });
    this.nameField = name.trim();
    if (roomRequest && this.session !== before) this.session.join({ ...roomRequest, token: new Uint8Array() });
    this.onChange();
  }

  /** Starts again after the session has ended. */
  restart(name?: string): void {
    this.account.restart(name);
    this.router.reset();
    this.followAddress();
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

  /** A hidden page disconnects during play, so that the server pauses the game or steers the snake. */
  followVisibility(): void {
    if (!document.hidden) {
      this.account.connection.open();
      this.live?.second?.connection.open();
    } else if (this.live?.inPlay) {
      this.disconnect();
    }
  }

  disconnect(): void {
    this.account.connection.close();
    this.live?.second?.connection.close();
  }

  private followAddress(): void {
    const offered = identityIn(location.hash);
    if (!offered) {
      this.router.applyRoute();
      return;
    }
    this.offered = offered;
    this.navigation.replace({ kind: "home" });
    this.navigation.open({ kind: "adopt" });
  }

  private handle(event: SessionEvent): void {
    const game = this.live;
    if (event.kind === "joined") {
      this.handleJoined(event.joined);
    } else if (event.kind === "outside") {
      if (this.profile.seat?.room === event.join.room) this.profile.seat = undefined;
      this.removeSecondPlayer();
      this.router.handleOutside(event.refusal, event.join);
    } else if (event.kind === "said") {
      game?.chat.add(event.said, performance.now());
    } else if (event.kind === "results") {
      game?.handleResults(event.results);
    } else if (event.kind === "invite") {
      if (this.session.seat !== undefined) this.profile.seat = this.session.roomRequest;
      this.followAddress();
    } else if (event.kind === "refused" || event.kind === "badSettings") {
      if (game && event.kind === "badSettings") {
        game.settingsRefused = true;
        this.navigation.open({ kind: "configure" });
      }
      this.notice.show(event.refusal.message);
    } else if (event.kind === "stream" && (event.applied === "delta" || event.applied === "keyframe")) {
      game?.onSnapshot();
      game?.setMenuOpen(this.navigation.page !== undefined);
      if (this.navigation.page?.kind === "chat" && !game?.mayType) this.navigation.closeAll();
      if (document.hidden) this.followVisibility();
    } else if (this.account.nameRefused) {
      this.handleRefusedName();
    }
    this.onChange();
  }

  private handleJoined(joined: pb.Joined): void {
    const { session, profile } = this;
    const seated = joined.seat !== undefined;
    if (seated) profile.seat = session.roomRequest;
    this.nameField = session.identity.name || this.nameField;
    const game = this.router.handleJoined(joined);
    if (seated && !game.second && profile.secondSeat?.room === joined.room) {
      // addSecondPlayer() shows a refusal as a notice.
      this.addSecondPlayer(profile.secondSeat).catch(() => {});
    }
  }

  // A suggested name is replaced silently.
  private handleRefusedName(): void {
    const { identity, problem } = this.session;
    if (this.profile.identity.name !== "") this.notice.show(problem?.message ?? "");
    this.profile.identity = { ...identity, name: "" };
    this.restart("");
  }
}
