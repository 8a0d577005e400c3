// A whole lesson: a teacher who does not play, a projector, pupils on phones, and a troublemaker.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { DESKTOP, PHONE, type Visitor } from "../../support/web/browser";
import { browserTest } from "./fixture";

const SMALL_PHONE = { ...PHONE, deviceScaleFactor: 1 };

const offers = ({ screen }: Visitor, name: string) => screen.getByRole("button", { name, exact: true }).count();

async function rename(pupil: Visitor, name: string): Promise<void> {
  await pupil.press("Menu");
  await pupil.press("Change name");
  await pupil.fill("Name", name);
  await pupil.press("Use this name");
  await pupil.menuCloses();
}

async function endMatch(teacher: Visitor, headline: RegExp): Promise<void> {
  await teacher.press("Menu");
  await teacher.press("End match");
  await teacher.press("End it for everyone");
  await teacher.menuCloses();
  await teacher.sees(headline);
}

browserTest("a class keeps its cup through reloads, renames, a troublemaker and a crash", [], async (fixture) => {
  const { server, site, visitor, tabOf } = fixture;
  const teacher = await (await visitor(DESKTOP)).drawSlowly();
  await teacher.page.goto(site);
  await teacher.fill("Your name", "Teacher");
  await teacher.press("Make a room");
  await teacher.fill("Room name", "7B");
  await teacher.screen.getByLabel(/^Cup/).check();
  await teacher.press("Remove game 2");
  await teacher.fill("House bots", "0");
  await teacher.fill("Password", "sesame");
  await teacher.screen.getByLabel("Host without playing").check();
  const { code } = await teacher.joinsAfter(() => teacher.press("Make the room"));
  await teacher.joinsAfter(() => teacher.page.reload());
  await teacher.sees(code);
  const link = await teacher.page.getByLabel("Link", { exact: true }).innerText();
  const screen = await tabOf(teacher);
  await screen.page.goto(link.replace("#", "?screen#"));
  await screen.sees(code);

  // Pupils come by the link, by the code, and by the code in an address.
  const phone = async () => (await visitor(SMALL_PHONE)).drawSlowly();
  const [ana, ben, max] = await Promise.all([phone(), phone(), phone()]);
  await ana.page.goto(link);
  await rename(ana, "Ana");
  await ben.page.goto(site);
  await ben.fill("Your name", "Ben");
  await ben.press("Join a room");
  await ben.fill("Room", code.toLowerCase());
  await ben.press("Join");
  await max.page.goto(`${site}r/${code}?controller`);
  await rename(max, "Max");
  await Promise.all([ana, ben, max].map((pupil) => pupil.press("I am ready")));
  await screen.sees("3 of 3 ready. Waiting for Teacher to start");
  assert.deepEqual([await offers(screen, "Start now"), await offers(ana, "Start now")], [0, 0]);

  await max.fill("Message", "boring");
  await max.press("Send");
  await teacher.sees("boring");
  await teacher.press(/^Max/);
  await teacher.screen.getByLabel("Mute for everyone").click();
  await max.page.getByLabel("Message").waitFor({ state: "detached" });
  await teacher.press("Close");

  await teacher.press("Start now");
  await ana.hasSnake();
  await teacher.page.keyboard.press("p");
  await ana.sees("Waiting for the host");
  assert.equal(await offers(ana, "Play on"), 0);
  await teacher.press("End match");
  await teacher.press("End it for everyone");
  await teacher.menuCloses();
  await ana.sees("Cup standings after game 1");
  await screen.sees("Cup points so far");
  await Promise.all([teacher, ana, ben, max].map((each) => each.press("Close")));
  await teacher.sees("Waiting for everyone");

  // Between the games.
  await rename(ana, "Anabel");
  await teacher.page.getByRole("table").getByText("Anabel").waitFor();
  const benAgain = await tabOf(ben);
  await benAgain.page.goto(link);
  await benAgain.press("Play here instead");
  await ben.sees("You are playing elsewhere");
  await ben.press("Only watch");
  await teacher.page.getByRole("region", { name: "Watching" }).getByText("Ben").waitFor();
  await ben.page.close();

  await teacher.press(/^Max/);
  await teacher.press("Kick and block address");
  await max.sees("The host has kicked you");
  await max.page.goto(link.replace("#", "?watch#"));
  await max.sees("The host of 7B has kicked you");

  await teacher.press("Menu");
  await teacher.press("Change the game");
  await teacher.press("Start it");
  await teacher.sees("Discard the cup?");
  await teacher.press("Close");
  await teacher.press("Back to the game");

  await server.kill();
  await ana.sees("Reconnecting...");
  await server.start();
  await screen.page.getByLabel("Results").getByText("Anabel").waitFor();
  await teacher.sees("0 of 2 ready");
  for (const pupil of [ana, benAgain]) await pupil.press("I am ready");
  await teacher.sees("2 of 2 ready");
  await teacher.press("Start now");
  await benAgain.hasSnake();
  await screen.page.getByRole("region", { name: "Cup after game 1" }).getByText("Anabel").waitFor();
  await endMatch(teacher, /the cup$/);
  for (const { page } of [screen, ana]) await page.getByLabel("Podium").getByText("Anabel").waitFor();
  await teacher.press("Close");

  await teacher.press("Start now");
  await teacher.sees("Play another cup?");
  const saving = teacher.page.waitForEvent("download");
  await teacher.press("Save the results as CSV");
  const [header = [], ...lines] = readFileSync(await (await saving).path(), "utf8")
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  const rows = lines.map((line) => Object.fromEntries(header.map((column, index) => [column, line[index]])));
  assert.deepEqual(rows.map((row) => [row.name, Boolean(row.game_1_points), Boolean(row.game_2_points)]).sort(), [
    ["Anabel", true, true],
    ["Ben", true, true],
    ["Max", true, false],
  ]);
  for (const row of rows) assert.equal(Number(row.cup_points), Number(row.game_1_points) + Number(row.game_2_points));
  await teacher.press("Cancel");

  await teacher.press("Menu");
  await teacher.press("Leave the room");
  await teacher.sees("Your rooms");
  await teacher.press("Close 7B");
  await teacher.press("Close the room");
  await ana.sees(/closed/);
  await teacher.sees("No rooms yet");
});
