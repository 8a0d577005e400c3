// Getting the page's files, from addresses and clusters that are less than tidy.
import assert from "node:assert/strict";
import { DESKTOP } from "../../support/web/browser";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest, SAFE_ROOM } from "./fixture";

browserTest("a room's link works with a slash at its end", [], async ({ server, site, visitor }) => {
  await new TcpClient(server).join({ room: "den", watch: true, settings: SAFE_ROOM });
  const guest = await visitor(DESKTOP);
  const joined = await guest.joinsAfter(() => guest.page.goto(`${site}r/den/?watch`));
  assert.deepEqual([joined.room, joined.seat], ["den", undefined]);
});

browserTest("a room's link works with a slash in its name left unencoded", [], async ({ server, site, visitor }) => {
  await new TcpClient(server).join({ room: "7/B", watch: true, settings: SAFE_ROOM });
  const guest = await visitor(DESKTOP);
  assert.equal((await guest.joinsAfter(() => guest.page.goto(`${site}r/7/B`))).room, "7/B");
  // The early dial goes by the page's address, which is one level too deep, and the page then dials again.
  const unexpected = guest.errors.splice(0).filter((error) => !error.includes("/r/ws"));
  assert.deepEqual(unexpected, []);
});

browserTest("a page whose script is missing says so and loads again", [], async ({ site, visitor }) => {
  const guest = await visitor(DESKTOP);
  await guest.page.route("**/assets/main-*", (route) => route.fulfill({ status: 404 }));
  await guest.page.goto(site);
  await guest.page.waitForFunction(() => document.documentElement.lastChild?.textContent?.includes("did not load"));
  await guest.page.unrouteAll();
  await guest.sees("Make a room");
  const unexpected = guest.errors.splice(0).filter((error) => !error.includes("404"));
  assert.deepEqual(unexpected, []);
});
