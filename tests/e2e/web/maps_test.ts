// The map editor, and shared maps.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DESKTOP, PHONE, type Visitor } from "../../support/web/browser";
import { newFolder, until } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest } from "./fixture";

const YARD = `${"#".repeat(9)}\n${"#.......#\n".repeat(7)}${"#".repeat(9)}\n`;

async function openFile(visitor: Visitor, name: string, text: string): Promise<void> {
  await visitor.press("Open");
  await visitor.page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

async function openYard(visitor: Visitor, site: string): Promise<void> {
  await visitor.page.goto(`${site}maps`);
  await openFile(visitor, "Yard.txt", YARD.replaceAll("\n", "\r\n"));
  await visitor.menuCloses();
  await visitor.sees("Ready to play");
}

async function savedText(visitor: Visitor): Promise<string> {
  const download = visitor.page.waitForEvent("download");
  await visitor.press("Save as a file");
  return readFileSync(await (await download).path(), "utf8");
}

/** Of a cell of the yard, which is centred on the canvas. */
async function pointOf({ page }: Visitor, x: number, y: number): Promise<[number, number]> {
  const box = await page.getByRole("application").boundingBox();
  assert(box);
  const cell = Math.min((Math.min(box.width, box.height) - 20) / 9, 56);
  return [box.x + box.width / 2 + (x - 4) * cell, box.y + box.height / 2 + (y - 4) * cell];
}

browserTest("a map is drawn by mouse and keyboard, checked, and kept over a reload", [], async (fixture) => {
  const maker = await fixture.visitor(DESKTOP);
  const { mouse, keyboard } = maker.page;
  await openYard(maker, fixture.site);
  await maker.press("Rectangle");
  await mouse.move(...(await pointOf(maker, 4, 4)));
  await mouse.down();
  await mouse.move(...(await pointOf(maker, 6, 6)));
  await mouse.up();
  await maker.sees("No snake can reach the yellow cell.");

  for (const key of ["3", "ArrowUp", "Shift+ArrowDown"]) await keyboard.press(key);
  await maker.sees("This start faces a wall.");
  await maker.press("Play it");
  await maker.sees("Fix the marked cells first.");
  await keyboard.press("Control+z");
  await maker.sees("No snake can reach");

  await maker.page.reload();
  assert.equal(
    (await savedText(maker)).replaceAll("\n", " "),
    "######### #.......# #.......# #.......# #...###.# #...#.#.# #...###.# #.......# ######### ",
  );
});

browserTest("a finger draws warps, and a game on the map leads back to the editor", [], async (fixture) => {
  const maker = await fixture.visitor(PHONE);
  await openYard(maker, fixture.site);
  await maker.press("One-way warp");
  await maker.page.touchscreen.tap(...(await pointOf(maker, 1, 1)));
  await maker.sees("Now place the exit of warp A.");
  await maker.page.touchscreen.tap(...(await pointOf(maker, 6, 6)));
  await maker.sees("Ready to play");
  const { room } = await maker.joinsAfter(() => maker.press("Play it"));
  const watcher = await new TcpClient(fixture.server).join({ room, watch: true });
  assert.ok(watcher.session.view.warpAt({ x: 1, y: 1 }));

  await maker.press("Back to the editor");
  await until("the room to close", () => !watcher.session.inRoom);
  await maker.press("Undo");
  await maker.sees("Now place the exit of warp A.");
});

browserTest("two fingers zoom, and draw nothing", [], async (fixture) => {
  const maker = await fixture.visitor(PHONE);
  await openYard(maker, fixture.site);
  const devTools = await maker.page.context().newCDPSession(maker.page);
  const touch = async (type: "touchStart" | "touchMove" | "touchEnd", columns: number[]) => {
    const points = await Promise.all(columns.map((column) => pointOf(maker, column, 4)));
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  };
  await touch("touchStart", [3]);
  await touch("touchStart", [3, 5]);
  await touch("touchMove", [1, 7]);
  await touch("touchEnd", []);
  assert.equal(await savedText(maker), YARD);
  // This was the top wall.
  await maker.page.touchscreen.tap(...(await pointOf(maker, 4, 0)));
  assert.match((await savedText(maker)).split("\n")[1] ?? "", /^#\.+#\.+#$/);
});

browserTest("a second tab follows a draft, and so does not overwrite it", [], async (fixture) => {
  const first = await fixture.visitor(DESKTOP);
  await openYard(first, fixture.site);
  const second = await fixture.tabOf(first);
  await second.page.goto(`${fixture.site}maps`);
  await second.sees("Ready to play");
  await first.page.mouse.click(...(await pointOf(first, 1, 1)));
  await second.page.getByRole("button", { name: "Undo", disabled: false }).waitFor();
  await second.page.mouse.click(...(await pointOf(second, 3, 1)));
  assert.equal((await savedText(second)).split("\n")[1], "##.#....#");
});

browserTest("a shared map's link opens it to play or to change, and a damaged one says so", [], async (fixture) => {
  const [maker, friend] = [await fixture.visitor(DESKTOP), await fixture.visitor(PHONE)];
  await openYard(maker, fixture.site);
  await maker.press("Share");
  await maker.fill("Your name", "Ada");
  await maker.press("Get the link");
  await maker.page.getByRole("img", { name: "QR code of the link" }).waitFor();
  const link = await maker.page.getByLabel("Link", { exact: true }).innerText();
  const path = /maps\/\w{16}$/.exec(link)?.[0];

  await friend.page.goto(`${fixture.site}${path}`);
  await friend.sees("A Snakepit map by Ada");
  await friend.joinsAfter(() => friend.press("Play it"));
  await friend.sees("maze, Yard");
  await friend.press("Menu");
  await friend.press("Leave the room");
  await friend.press("Edit a copy");
  assert.equal(await savedText(friend), YARD);

  await friend.page.goto(`${fixture.site}${path?.slice(0, -1)}`);
  await friend.sees("link is damaged");
});

browserTest("a spectator keeps a room's map", [], async (fixture) => {
  const settings = { mode: "maze", map: "Yard", mapText: Buffer.from(YARD) };
  await new TcpClient(fixture.server, "Host").join({ room: "den", settings });
  const spectator = await fixture.visitor(DESKTOP);
  await spectator.joinsAfter(() => spectator.page.goto(`${fixture.site}r/den?watch`));
  await spectator.press("Menu");
  await spectator.press("Keep this map");
  await spectator.sees('Kept as "Yard"');
  await spectator.page.goto(`${fixture.site}maps`);
  assert.equal(await savedText(spectator), YARD);
});

const folder = newFolder();
browserTest("the editor offers a map that SIGHUP has added", ["--maps", folder], async (fixture) => {
  writeFileSync(join(folder, "yard.txt"), YARD);
  await fixture.server.hangUp("reloaded the maps");
  const maker = await fixture.visitor(DESKTOP);
  await maker.page.goto(`${fixture.site}maps`);
  await maker.press("Open");
  await maker.press("yard");
  await maker.menuCloses();
  assert.equal(await savedText(maker), YARD);
});

browserTest("a file that is no map is refused with its line, and the draft stays", [], async (fixture) => {
  const maker = await fixture.visitor(DESKTOP);
  await openYard(maker, fixture.site);
  await openFile(maker, "notes.txt", "#####\n#.!.#");
  await maker.sees("line 2, column 3");
  await maker.press("Close");
  assert.equal(await savedText(maker), YARD);
});
