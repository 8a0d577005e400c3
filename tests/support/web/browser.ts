// Chromium, and a visitor's page in it.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { FrameReader } from "../../../client/web/src/protocol/framing";
import * as pb from "../../../client/web/src/protocol/messages";
import { PATIENCE_MS, type Server, until } from "./programs";

// Unlike localhost, a name on plain HTTP is not a secure context, just as an address on a LAN is not.
const HOST = "snakepit.test";

export const DESKTOP: BrowserContextOptions = { viewport: { width: 1024, height: 640 } };
/** What a browser leaves of a screen of 1366 by 768. */
export const CHROMEBOOK: BrowserContextOptions = { viewport: { width: 1366, height: 650 } };
export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 700 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

export const siteOf = ({ port }: Pick<Server, "port">) => `http://${HOST}:${port}/`;

export function launchBrowser(): Promise<Browser> {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = candidates.find(existsSync);
  if (!executablePath) throw new Error("There is no chromium on the PATH. Run scripts/setup --tests.");
  const rules = `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return chromium.launch({ executablePath, args: [rules, "--no-proxy-server", "--disable-gpu"] });
}

/** One person's browser profile, with one page. */
export class Visitor {
  /** Uncaught errors, and errors on the console, which include violations of the Content-Security-Policy. */
  readonly errors: string[] = [];
  /** Each Joined that the page has received. */
  readonly joins: pb.Joined[] = [];
  /** All that the page has sent over WebSocket. */
  readonly sent: Buffer[] = [];

  private constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("websocket", (socket) => {
      const reader = new FrameReader();
      socket.on("framesent", ({ payload }) => this.sent.push(Buffer.from(payload)));
      socket.on("framereceived", ({ payload }) => {
        for (const frame of reader.feed(Buffer.from(payload))) {
          const { body } = pb.ServerMessage.decode(frame);
          if (body?.$case === "joined") this.joins.push(body.value);
        }
      });
    });
  }

  static async create(browser: Browser, device: BrowserContextOptions): Promise<Visitor> {
    // The logo's animation would only take processor time from the other programs.
    const context = await browser.newContext({ reducedMotion: "reduce", ...device });
    return new Visitor(await context.newPage());
  }

  /** Another page in the same profile. */
  async newTab(): Promise<Visitor> {
    return new Visitor(await this.page.context().newPage());
  }

  /** Draws five frames a second. With many pages and no GPU, drawing takes most of a test's time. */
  async drawSlowly(): Promise<this> {
    await this.page.context().addInitScript(() => {
      window.requestAnimationFrame = (draw) => window.setTimeout(() => draw(performance.now()), 200);
      window.cancelAnimationFrame = (request) => clearTimeout(request);
    });
    return this;
  }

  get board(): Locator {
    return this.page.getByRole("img", { name: "The board" });
  }

  /** The open menu, or else the whole page. */
  get screen(): Locator {
    return this.page.locator("dialog[open], body:not(:has(dialog[open], .fetching))");
  }

  async press(name: string | RegExp): Promise<void> {
    await this.screen.getByRole("button", { name, exact: true }).first().click();
  }

  async fill(label: string, text: string): Promise<void> {
    // A menu opens on the frame after a press. Until then, a section of the page may have a label that matches.
    const fields = this.page.locator("input, textarea");
    await fields.and(this.screen.getByLabel(new RegExp(`^${label}`))).fill(text);
  }

  async sees(text: string | RegExp): Promise<void> {
    await this.screen.getByText(text).filter({ visible: true }).first().waitFor();
  }

  async menuCloses(): Promise<void> {
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  /** Waits until the page shows the visitor's own snake on the board. */
  async hasSnake(): Promise<void> {
    await this.page.locator(".standings [aria-current=true]:not(.out)").waitFor();
  }

  /** Does something that makes the page join a room, and returns the server's answer. */
  async joinsAfter(action: () => Promise<unknown>): Promise<pb.Joined> {
    const before = this.joins.length;
    await action();
    const joined = await until("the page to join", () => this.joins[before]);
    await this.board.waitFor();
    return joined;
  }
}
