// Gives each test a server and visitors, and fails it if any page logged an error.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Browser, BrowserContextOptions } from "playwright-core";
import { launchBrowser, siteOf, Visitor } from "../../support/web/browser";
import { Server } from "../../support/web/programs";

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

interface Fixture {
  server: Server;
  site: string;
  visitor(device: BrowserContextOptions): Promise<Visitor>;
  /** Another tab of a visitor's browser. */
  tabOf(visitor: Visitor): Promise<Visitor>;
}

export function browserTest(name: string, serverFlags: string[], body: (fixture: Fixture) => Promise<void>): void {
  test(name, async () => {
    browser ??= launchBrowser();
    const chromium = await browser;
    const server = await new Server(serverFlags).start();
    const visitors: Visitor[] = [];
    const visitor = async (device: BrowserContextOptions) => {
      const made = await Visitor.create(chromium, device);
      visitors.push(made);
      return made;
    };
    const tabOf = async (first: Visitor) => {
      const made = await first.newTab();
      visitors.push(made);
      return made;
    };
    try {
      await body({ server, site: siteOf(server), visitor, tabOf });
      // Chromium itself logs each attempt to reach a server that a test has killed.
      const errors = visitors
        .flatMap((each) => each.errors)
        .filter((error) => !/^(WebSocket connection|Failed to load resource).*ERR_CONN/.test(error));
      assert.deepEqual(errors, []);
    } catch (error) {
      for (const { page, errors } of visitors) {
        if (!page.isClosed()) console.log(page.url(), errors, await page.locator("body").innerText());
      }
      throw error;
    } finally {
      for (const { page } of visitors) await page.context().close();
      await server.kill();
    }
  });
}

/** A room in which a snake that nobody steers lives on. */
export const SAFE_ROOM = { mode: "wrap", width: 30, height: 20, food: 1, tickMs: 100, houseBots: 0, seed: 1n };
