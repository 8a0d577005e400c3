// The bot editor.
import assert from "node:assert/strict";
import { codeOf, download, FAILS_ON_LINE_2, follow, solution, write } from "../../support/web/bots";
import { CHROMEBOOK, type Visitor } from "../../support/web/browser";
import { until } from "../../support/web/programs";
import { browserTest } from "./fixture";

const ALWAYS_UP = 'function move(board)\n  print("at", board.tick)\n  return "up"\nend\n';

const hasCode = (visitor: Visitor, text: string) => codeOf(visitor).getByText(text).first().waitFor();

async function tabTo({ page }: Visitor, name: string): Promise<void> {
  const control = page.getByRole("button", { name, exact: true });
  await control.waitFor();
  await until(`the focus to reach ${name}`, async () => {
    await page.keyboard.press("Tab");
    return control.evaluate((element) => element === document.activeElement);
  });
}

browserTest("a newcomer runs the starter, submits it and is ranked, by keyboard alone", [], async (fixture) => {
  const ada = await fixture.visitor(CHROMEBOOK);
  const { page } = ada;
  await page.goto(fixture.site);
  await page.locator("a, button").filter({ hasText: "Code a snake" }).press("Enter");
  await codeOf(ada).focus();
  await page.keyboard.press("Control+Enter");
  await page.getByLabel("Prints").getByText("going").first().waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), CHROMEBOOK.viewport?.height);

  await page.keyboard.press("Escape");
  await tabTo(ada, "Run 20");
  await page.keyboard.press("Enter");
  await ada.sees(/Won \d+ of 20/);

  await tabTo(ada, "Submit");
  await page.keyboard.press("Enter");
  await ada.sees("Whose bot is this?");
  await page.keyboard.type("Ada\n");
  await ada.sees(/\d\w\w of 7/);
  await follow(ada, /of 7/);
  await page.locator("tr[aria-current=true]").getByText("Ada").waitFor();
});

browserTest("a death is traced to its tick, and the edited code is asked there", [], async ({ site, visitor }) => {
  const ada = await visitor(CHROMEBOOK);
  await ada.page.goto(`${site}bots`);
  await write(ada, ALWAYS_UP.replace('"up"', "nil"));
  await ada.page.getByLabel("Opponent", { exact: true }).selectOption("nobody");
  await ada.press("Run");
  await ada.press("Tick before the death");
  const last = ada.page.getByLabel("Prints").locator("[aria-current=true]", { hasText: "[died]" });
  const tick = /at\s+(\d+)/.exec(await last.innerText())?.[1];
  await ada.page.locator(".position").getByText(`Tick ${tick}`, { exact: true }).waitFor();

  await write(ada, solution(1).replace('"going", best', '"free", not board.blocked(board.step(me.head, best))'));
  await ada.press("Ask my code here");
  await ada.sees(new RegExp(`On tick ${tick}, your code now goes (up|right|down|left)`));
  await ada.sees(/free\s+true/);
  await ada.press("Check my bot");
  await ada.sees("Challenge won: Do not hit the wall");
  await ada.page.reload();
  await ada.sees("Grow to length");
});

browserTest("an error is marked at its line, and keeps a script out of the league", [], async ({ site, visitor }) => {
  const ada = await visitor(CHROMEBOOK);
  await ada.page.goto(`${site}bots`);
  await ada.press("Submit");
  await ada.press("Submit my bot");
  await ada.sees("Version 1 is in the league");

  await write(ada, `--${"x".repeat(70_000)}`);
  await ada.press("Run");
  await ada.sees("Your script is too long");

  await write(ada, "function move(board)\n  if board.tick != 3 then return nil end\nend\n");
  await ada.press("Run");
  await codeOf(ada).getByText("Write ~= for 'not equal'").waitFor();
  assert.match(await ada.page.locator(".cm-line.cm-error").innerText(), /board\.tick != 3/);

  await write(ada, FAILS_ON_LINE_2);
  await ada.press("Submit");
  await ada.sees("Version 1 plays on");
  assert.match(await ada.page.locator(".cm-line.cm-error").innerText(), /you\.tail/);
});

browserTest("completion writes a call, and the reference explains it", [], async ({ site, visitor }) => {
  const ada = await visitor(CHROMEBOOK);
  await ada.page.goto(`${site}bots`);
  await write(ada, "x = ");
  await ada.page.keyboard.type("board.flo");
  await ada.page.getByRole("option", { name: "flood" }).click();
  assert.equal(await codeOf(ada).innerText(), "x = board.flood(from, limit)");
  await ada.press("Reference");
  await ada.sees("How many free cells can be reached");
});

browserTest("a draft outlasts a lost connection and a reload, and reaches another tab", [], async (fixture) => {
  const { server, site } = fixture;
  const ada = await fixture.visitor(CHROMEBOOK);
  await ada.page.goto(`${site}bots`);
  await ada.sees("Open league");
  const tab = await fixture.tabOf(ada);
  await tab.page.goto(`${site}bots`);
  await codeOf(tab).waitFor();
  await server.kill();
  await write(ada, ALWAYS_UP);
  await hasCode(tab, "board.tick");
  await ada.press("Run");
  await server.start();
  await ada.board.waitFor();
  await ada.page.reload();
  await hasCode(ada, "board.tick");
});

browserTest("a file is opened and saved, and its version follows to another device", [], async ({ site, visitor }) => {
  const ada = await visitor(CHROMEBOOK);
  await ada.page.goto(`${site}bots`);
  await write(ada, "-- An idea");
  const buffer = Buffer.from(`\uFEFF${ALWAYS_UP.replaceAll("\n", "\r\n")}`);
  await ada.page.getByLabel("Open a file").setInputFiles({ name: "up.lua", mimeType: "text/plain", buffer });
  await hasCode(ada, "board.tick");
  assert.equal((await download(ada, "Save a file")).toString(), ALWAYS_UP);
  await ada.press("Save a version");
  await ada.sees("Saved as version 1");
  await ada.press("Versions");
  await ada.press("Back to my last draft");
  await hasCode(ada, "An idea");
  await ada.press("Use another device");
  await ada.press("Get a code");

  const laptop = await visitor(CHROMEBOOK);
  await laptop.page.goto(`${site}bots`);
  await laptop.press("Versions");
  await laptop.press("Use another device");
  await laptop.fill("Code from another device", await ada.page.getByLabel("One-time code").innerText());
  await laptop.press("Use this code");
  await hasCode(laptop, "board.tick");
  await laptop.page.getByLabel("Opponent", { exact: true }).selectOption("version 1");
  await laptop.press("Run");
  await laptop.page.getByLabel("Snakes").getByRole("listitem").nth(1).waitFor();
});

browserTest("an author plays against their own bot, and always gets back to the editor", [], async (fixture) => {
  const ada = await fixture.visitor(CHROMEBOOK);
  const play = async () => {
    await ada.joinsAfter(() => ada.press("Play against it"));
    await ada.page.locator(".standings li:not(.out)", { hasText: "'s bot" }).waitFor();
  };
  await ada.page.goto(`${fixture.site}bots`);
  await play();
  await ada.page.keyboard.press("Escape");
  await ada.press("Leave the room");

  await play();
  await fixture.server.kill();
  await fixture.server.start();
  await ada.sees("Your bot left while the connection was lost");

  await write(ada, FAILS_ON_LINE_2);
  await ada.press("Play against it");
  await ada.sees("Your bot stopped with an error");
  assert.match(await ada.page.locator(".cm-line.cm-error").innerText(), /you\.tail/);
});

browserTest("the editor says so if the server runs no scripts", ["--league-jobs", "0"], async ({ site, visitor }) => {
  const ada = await visitor(CHROMEBOOK);
  await ada.page.goto(`${site}bots`);
  assert.match(await ada.page.locator(".run-panel .problem").innerText(), /bots|scripts/i);
});
