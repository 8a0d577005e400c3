// What the screens read and call. It passes the session's events and the player's commands to their owners.
import type { Command } from "../input/commands";
import * as pb from "../protocol/messages";
import type { Identity, Refusal, Session, SessionEvent } from "../session/session";
import { Account } from "./account";
import { isLocal } from "./address";
import { codeIn, identityIn, isSpectator, pathOf, type Role } from "./links";
import type { LiveGame } from "./live_game";
import { suggestName } from "./names";
import { Navigation } from "./navigation";
import { Notice } from "./notice";
import type { Profile, Setting } from "./profile";
import type { ReplayGame } from "./replay_game";
import { Router } from "./router";
import { joinBeside, SecondPlayer } from "./second_player";

function checkedName(typed: string): string {
  if (typed.trim() === "") throw new Error("Type a name first.");
  return typed.trim();
}

export class App {
  /** Called whenever the screens may need to change. */
  onChange: () => void = () => {};
  readonly navigation: Navigation;
  readonly account: Account;
  readonly router: Router;
  readonly notice = new Notice(() => this.onChange());
  /** What has been typed in the title screen's name field. It becomes the player's name when they enter a room. */
  typedName: string | undefined;
  /** The typed name is another person's, and no new name for the present player. */
  someoneElse = false;
  /** A name from a saved link, which the player has yet to confirm. */
  offered: Identity | undefined;
  private readonly suggestedName = suggestName();

  /** `returning` is whether the server may know this browser, even if its storage has been erased. */
  constructor(
    root: URL,
    readonly profile: Profile,
    returning: boolean,
  ) {
    this.navigation = new Navigation(root, () => this.followAddress());
    const { route } = this.navigation;
    const needsName = returning || (route.kind === "room" && !isSpectator(route.role));
    this.account = new Account(root, profile, needsName, (event) => this.handle(event));
    this.router = new Router(this.navigation, this.account, profile, this.notice, () => this.onChange());
    this.followAddress();
  }

  get nameField(): string {
    return this.typedName ?? (this.session.identity.name || this.suggestedName);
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

  /** The page's root, as well as the server knows it. */
  get serversRoot(): string {
    const link = this.session.welcome?.link ?? "";
    return /^https?:/.test(link) ? link : this.navigation.root.href;
  }

  /** An address to give to other people. */
  linkTo(path: string): string {
    return ((isLocal(this.serversRoot) && this.profile.lasting.get("address")) || this.serversRoot) + path;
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
    if (!join.watch || join.settings) await this.applyTypedName();
    await this.router.enter(join, role);
  }

  /** Starts a run of the daily course, or goes on with an unfinished one. It fails with a Refusal. */
  runDaily(): Promise<void> {
    return this.enter(pb.Join.create({ daily: true }));
  }

  /** Gives up the seat. Going back in the browser, by contrast, keeps it for a while. */
  leave(): void {
    const sparring = this.live?.sparring;
    this.removeSecondPlayer();
    // Otherwise each try of a map would stay behind as a saved game.
    if (this.navigation.cameFrom && this.live?.view.settings.seats === 1 && this.session.may(pb.Action.CLOSE))
      this.session.send({ $case: "closeRoom", value: {} });
    this.session.leave();
    this.profile.seat = undefined;
    this.router.reset();
    if (sparring) this.navigation.back();
    else this.navigation.leave();
  }

  /** Switches a player between the board and the controller. */
  setRole(role: Role): void {
    if (this.live) this.live.role = role;
    this.followAddress();
  }

  /** It fails with a Refusal. */
  addSecondPlayer(join = joinBeside(this.session)): Promise<void> {
    const { live: game, profile } = this;
    if (!game) return Promise.resolve();
    this.removeSecondPlayer();
    const tell = ({ message }: Refusal) => this.notice.show(`${profile.secondName}: ${message}`);
    return new Promise((resolve, reject) => {
      game.second = new SecondPlayer(this.navigation.root, profile, join, {
        onSeated: resolve,
        onRefused: tell,
        onChange: () => this.onChange(),
        onGone: (refusal) => {
          game.second = undefined;
          if (this.navigation.page?.kind !== "second") tell(refusal);
          reject(refusal);
        },
      });
      // A menu pauses only a game that is played alone.
      game.setMenuOpen(false);
    });
  }

  removeSecondPlayer(): void {
    this.live?.second?.leave();
    if (this.live) this.live.second = undefined;
  }

  /** Renames the player, who keeps their seat. It fails with a Refusal. */
  async rename(typed: string): Promise<void> {
    const name = checkedName(typed);
    if (this.session.identity.name === "") await this.changePlayer((account) => account.signIn({ name }));
    else await this.account.rename(name);
    this.typedName = undefined;
  }

  /** Runs what may make this another player, who then joins the room on screen. It fails with a Refusal. */
  async changePlayer(change: (account: Account) => Promise<void>): Promise<void> {
    const before = this.session;
    await change(this.account);
    this.typedName = undefined;
    this.someoneElse = false;
    if (this.session !== before) this.router.reset();
    this.followAddress();
  }

  /** Starts again after the session has ended. */
  restart(identity?: Identity): void {
    this.account.restart(identity);
    this.router.reset();
    this.followAddress();
  }

  /** Changes the game. Settings that the server refuses come back to be mended. */
  configure(game: LiveGame, settings: pb.RoomSettings): void {
    game.configure(settings, () => this.navigation.open({ kind: "configure" }));
    this.navigation.closeAll();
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
    } else if ((command === "again" || command === "accept") && live?.mayRunAgain) {
      this.runDaily().catch((error: Error) => {
        this.leave();
        this.notice.show(error.message);
      });
    } else if (live?.startsNewCup(command)) {
      navigation.open({ kind: "newCup", command });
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

  /** Makes what is in the name field the player's name. It fails with a Refusal. */
  async applyTypedName(): Promise<void> {
    const name = checkedName(this.nameField);
    const current = this.session.identity.name;
    if (name === current) return;
    const signIn = () =>
      this.changePlayer((account) => account.signIn({ name, madeUp: name === this.suggestedName })).catch(
        (refusal: Refusal) => {
          if (refusal.code !== pb.ErrorCode.NAME_TAKEN) throw refusal;
          throw new Error(`${refusal.message} If it is yours, bring it to this device under Settings.`);
        },
      );
    if (current === "" || this.someoneElse) return signIn();
    await this.rename(name).catch((refusal: Refusal) => {
      // It may be the name of another of this browser's players.
      if (refusal.code === pb.ErrorCode.NAME_TAKEN) return signIn();
      throw refusal;
    });
  }

  private followAddress(): void {
    const offered = identityIn(location.hash);
    const code = codeIn(location.hash);
    if (!offered && !code) {
      this.router.applyRoute();
      return;
    }
    this.offered = offered;
    this.navigation.replace({ kind: "home" });
    this.navigation.open(offered ? { kind: "adopt" } : { kind: "carry", code });
  }

  private handle(event: SessionEvent): void {
    const game = this.live;
    game?.sparring?.(event);
    if (event.kind === "joined") {
      this.handleJoined(event.joined);
    } else if (event.kind === "outside") {
      if (this.profile.seat?.room === event.join.room) this.profile.seat = undefined;
      this.removeSecondPlayer();
      this.router.handleOutside(event.refusal, event.join);
    } else if (event.kind === "said") {
      game?.chat.add(event.said, event.said.player, performance.now());
    } else if (event.kind === "notice") {
      this.notice.show(event.text);
    } else if (event.kind === "results") {
      game?.handleResults(event.results);
    } else if (event.kind === "roomRequest") {
      if (this.session.seat !== undefined) this.profile.seat = this.session.roomRequest;
      this.followAddress();
    } else if (event.kind === "refused") {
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
    const game = this.router.handleJoined(joined);
    // The snake may have lived and died again meanwhile.
    game.feed.own = undefined;
    if (seated && !game.second && profile.secondSeat?.room === joined.room) {
      // addSecondPlayer() shows a refusal as a notice.
      this.addSecondPlayer(profile.secondSeat).catch(() => {});
    }
  }

  // A suggested name is replaced silently.
  private handleRefusedName(): void {
    const { identity, problem } = this.session;
    if (this.profile.identity.name !== "") this.notice.show(problem?.message ?? "");
    this.profile.identity = { secret: identity.secret, name: "" };
    this.restart(this.profile.identity);
  }
}
