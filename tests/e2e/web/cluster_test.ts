// A browser reaches a room on another node through the node that served its page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PHONE } from "../../support/web/browser";
import { Server } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest, SAFE_ROOM } from "./fixture";

const NAME = "a room on another node is relayed, and goes on after that node is killed";
const postgres = process.env.SNAKEPIT_TEST_POSTGRES;

if (postgres) {
  const database = `web_${process.pid}`;
  execFileSync("psql", [postgres, "--quiet", "--command", `CREATE DATABASE ${database}`]);
  const flagsOf = (node: string) => ["--store", `${postgres}&dbname=${database}`, "--node-id", node];

  browserTest(NAME, flagsOf("front"), async ({ site, visitor }) => {
    const other = await new Server(flagsOf("other")).start();
    try {
      const ada = await visitor(PHONE);
      const dialled: string[] = [];
      ada.page.on("websocket", (socket) => dialled.push(socket.url().replace(/^ws/, "http")));
      await new TcpClient(other, "Watcher").join({ room: "den", watch: true, settings: SAFE_ROOM });
      const first = await ada.joinsAfter(() => ada.page.goto(`${site}r/den`));
      await ada.hasSnake();
      assert.equal(dialled.at(-1), `${site}ws?node=${encodeURIComponent(other.address)}`);

      const { seat, resumed } = await ada.joinsAfter(() => other.kill());
      assert.deepEqual({ seat, resumed }, { seat: first.seat, resumed: true });
      assert.equal(dialled.at(-1), `${site}ws`);
      await ada.page.getByText("Reconnecting...").first().waitFor({ state: "detached" });
      await ada.hasSnake();
    } finally {
      await other.kill();
    }
  });
} else {
  test(NAME, { skip: "It needs scripts/postgres run." });
}
