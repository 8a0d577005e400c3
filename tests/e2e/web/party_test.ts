// A room with a host, a phone and a projector, and two people at one keyboard.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { clockwise } from "../../../client/web/src/view/board";
import { DESKTOP, PHONE } from "../../support/web/browser";
import { until } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest, SAFE_ROOM } from "./fixture";

browserTest("a class plays a cup on a projector, under the host's control", [], async ({ site, visitor }) => {
  const [screen, host, pupil] = [await visitor(DESKTOP), await visitor(DESKTOP), await visitor(PHONE)];
  await screen.page.goto(`${site}r/7B?screen`);
  await screen.sees("There is no room called");

  await host.page.goto(site);
  await host.fill("Your name", "=Host");
  await host.press("Make a room");
  await host.fill("Room name", "7B");
  await host.screen.getByLabel(/^Cup/).check();
  await host.press("Remove game 2");
  await host.fill("House bots", "0");
  await host.fill("Match seconds", "3");
  await host.screen.getByLabel(/^Seats/).focus();
  await host.screen.getByLabel(/^Match seconds/).click();
  await host.page.keyboard.type("1");
  assert.equal(await host.screen.getByLabel(/^Match seconds/).inputValue(), "1");
  await host.screen.getByText("More options").click();
  await host.fill("Tick", "50");
  await host.joinsAfter(() => host.press("Make the room"));
  await screen.sees("=Host");
  assert.equal(screen.joins[0]?.seat, undefined);

  await pupil.page.goto(`${site}r/7B?controller`);
  await pupil.fill("Message", "<b>hi</b>");
  await pupil.press("Send");
  await host.sees("<b>hi</b>");
  await host.press(/\d not ready$/);
  await host.screen.getByLabel("Mute for everyone").click();
  await host.fill("New name", "007");
  await host.press("Rename");
  await host.press("Close");
  await screen.sees("0 of 2 ready. Waiting for =Host, 007");
  await pupil.page.getByLabel("Message").waitFor({ state: "detached" });

  // A player's address follows the new password, so a reload gets back in. Those who only watch must type it.
  await host.press("Host controls");
  await host.fill("New password", "sesame");
  await host.press("Set");
  await host.press("Close");
  await screen.fill("Password", "sesame");
  await screen.press("Join");
  await screen.page.waitForURL(/\?screen#key=./);
  await pupil.page.waitForURL(/\?controller#key=./);
  await pupil.press("Colour and pattern");
  await pupil.press("lilac");
  await pupil.page.getByRole("button", { name: "lilac", pressed: true }).waitFor();
  await pupil.page.reload();
  await pupil.page.getByRole("button", { name: "lilac", pressed: true }).waitFor();
  await pupil.press("Done");

  for (const headline of [/game 1 of 2$/, /the cup$/]) {
    await host.press("Start now");
    for (const { page } of [screen, host, pupil]) await page.getByRole("heading", { name: headline }).waitFor();
    await host.press("Close");
  }
  await screen.page.getByLabel("Podium").getByText("007").waitFor();
  assert.equal(await pupil.board.count(), 0);
  await host.press("Last results");
  const saving = host.page.waitForEvent("download");
  await host.press("Save as CSV");
  const names = readFileSync(await (await saving).path(), "utf8")
    .trim()
    .split("\r\n")
    .map((line) => line.split(",")[1]);
  assert.deepEqual(names.sort(), ["'007", "'=Host", "name"]);
});

browserTest("two people share a keyboard, and both get their seats back after a reload", [], async (fixture) => {
  const settings = { ...SAFE_ROOM, teams: 2, width: 200, height: 200, tickMs: 50 };
  const watcher = await new TcpClient(fixture.server, "Watcher").join({ room: "den", watch: true, settings });
  const ada = await fixture.visitor(DESKTOP);
  await ada.page.goto(fixture.site);
  await ada.fill("Your name", "Ada");
  await ada.press("Join a room");
  await ada.sees("Which room?");
  await ada.fill("Room", "dne");
  await ada.press("Join");
  await ada.sees("There is no room called dne");
  await ada.fill("Room", "den");
  await ada.joinsAfter(() => ada.press("Join"));
  await ada.press("Menu");
  await ada.press("Add a second player");
  await ada.fill("Their name", "Bo");
  await ada.joinsAfter(() => ada.press("Add them"));
  await ada.page.locator("dialog").waitFor({ state: "detached" });

  const players = [
    ["Ada", ["w", "d", "s", "a"]],
    ["Bo (guest)", ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"]],
  ] as const;
  await until("both to move", () => watcher.session.view.happened.moved.size === 2);
  await ada.sees("Arrows Bo");
  await ada.page.locator(".standings [aria-current=true]:not(.out)").nth(1).waitFor();
  for (const [name, keys] of players) {
    const wanted = clockwise(watcher.snakeOf(name)?.heading ?? 0);
    await ada.page.keyboard.press(keys[wanted]);
    await until(`${name} to turn`, () => watcher.snakeOf(name)?.heading === wanted);
  }
  await ada.page.reload();
  await until("two more Joined", () => ada.joins.length === 4);
  assert.deepEqual(
    ada.joins.map(({ resumed }) => resumed),
    [false, false, true, true],
  );
  await new TcpClient(fixture.server, "Bo", "the secret of Bo's own device").join({ room: "den", watch: true });
});

browserTest("a second player whose guest name is taken gets a number, and chooses a team", [], async (fixture) => {
  const settings = { ...SAFE_ROOM, teams: 2, chooseTeams: true, hold: true };
  const host = await new TcpClient(fixture.server, "Bo (guest)").join({ room: "den", watch: true, settings });
  const ada = await fixture.visitor(DESKTOP);
  await ada.joinsAfter(() => ada.page.goto(`${fixture.site}r/den`));
  await ada.press("Menu");
  await ada.press("Add a second player");
  await ada.fill("Their name", "Bo");
  await ada.press("Add them");
  await ada.press("Move Bo (guest 2) to Green");
  await until("both to be Green", () => host.session.view.room.members.map(({ team }) => team).join() === "1,1");
});
