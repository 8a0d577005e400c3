// The address bar and the history. The URL says what is on screen, and the entry's state lists the menus that are
// open over it, so Back closes a menu and a reload keeps it.
import type { Command } from "../input/commands";
import { pathOf, type Role, type Route, routeOf } from "./links";

export type Page =
  | { kind: "menu" | "invite" | "help" | "settings" | "name" | "adopt" | "make" | "configure" }
  | { kind: "players" | "host" | "chat" | "second" | "close" | "endMatch" | "share" }
  | { kind: "look"; second?: boolean }
  | { kind: "carry"; code?: string }
  | { kind: "member"; seat: number; player: bigint }
  /** Player 0 stands for all who watch without a name. */
  | { kind: "watcher"; player: bigint }
  /** Asks before a command that would discard a cup's results. */
  | { kind: "newCup"; command: Command }
  | { kind: "replays"; room: string; own: boolean }
  | { kind: "leaderboard"; mode: string; bots: boolean }
  | { kind: "join"; room: string; role: Role }
  /** A dialog that the section on screen draws itself. */
  | { kind: "section"; name: string };

interface Entry {
  pages: Page[];
  /** True if Back, once the menus are closed, stays on this site. */
  pushed: boolean;
  /** The path of the map editor or map's page from which this room was entered. */
  cameFrom?: string;
}

export class Navigation {
  /** history.go() is asynchronous, and a second call before its popstate would go too far. */
  private moving = false;
  /** A menu to open once history has moved. */
  private nextPage: Page | undefined;
  /** The address that the entry that history is moving to must get. */
  private leavingFor: URL | undefined;

  constructor(
    readonly root: URL,
    private readonly onChange: () => void,
  ) {
    addEventListener("popstate", () => {
      const page = this.nextPage;
      if (this.leavingFor) this.replaceWithExit(this.leavingFor);
      this.moving = false;
      this.nextPage = this.leavingFor = undefined;
      if (page) this.open(page);
      else onChange();
    });
    addEventListener("pageshow", () => {
      this.moving = false;
    });
  }

  get route(): Route {
    return routeOf(new URL(location.href), this.root);
  }

  get page(): Page | undefined {
    return this.entry.pages.at(-1);
  }

  get cameFrom(): string | undefined {
    return this.entry.cameFrom;
  }

  push(route: Route): void {
    const from = pathOf(this.route);
    const cameFrom = route.kind === "room" && from.startsWith("maps") ? from : undefined;
    history.pushState({ pages: [], pushed: true, cameFrom } satisfies Entry, "", this.urlOf(route));
    this.onChange();
  }

  replace(route: Route): void {
    const pushed = this.entry.pushed || this.entry.pages.length > 0;
    history.replaceState({ pages: [], pushed } satisfies Entry, "", this.urlOf(route));
    this.onChange();
  }

  /**
   * Shows `cameFrom`, or else the title screen, in place of what is on screen and of its menus' entries, so Back does
   * not return to it.
   */
  leave(): void {
    const depth = this.entry.pages.length;
    const exit = new URL(this.cameFrom ?? "", this.root);
    this.replaceWithExit(exit);
    if (depth > 0) this.go(-depth);
    this.leavingFor = this.moving ? exit : undefined;
    this.onChange();
  }

  /** Corrects the address. The open menus stay, and onChange is not called. */
  rename(route: Route): void {
    if (pathOf(route) !== pathOf(this.route)) history.replaceState(this.entry, "", this.urlOf(route));
  }

  /** Goes to where the player came from, or to the title screen if that is another site. */
  back(): void {
    if (this.entry.pushed) this.go(-1 - this.entry.pages.length);
    else this.replace({ kind: "home" });
  }

  open(page: Page): void {
    if (this.moving) {
      this.nextPage = page;
      return;
    }
    history.pushState({ ...this.entry, pages: [...this.entry.pages, page] }, "");
    this.onChange();
  }

  /** Changes the menu on top. */
  update(page: Page): void {
    history.replaceState({ ...this.entry, pages: [...this.entry.pages.slice(0, -1), page] }, "");
    this.onChange();
  }

  close(): void {
    if (this.page) this.go(-1);
  }

  closeAll(): void {
    if (this.page) this.go(-this.entry.pages.length);
  }

  private get entry(): Entry {
    return (history.state as Entry | null) ?? { pages: [], pushed: false };
  }

  private replaceWithExit(url: URL): void {
    history.replaceState({ pages: [], pushed: this.entry.pushed } satisfies Entry, "", url);
  }

  private go(steps: number): void {
    if (!this.moving) history.go(steps);
    this.moving = true;
  }

  private urlOf(route: Route): URL {
    return new URL(pathOf(route), this.root);
  }
}
