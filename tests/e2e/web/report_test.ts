// A contest's report, opened from its folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, launchBrowser, Visitor } from "../../support/web/browser";
import { newFolder, programPath } from "../../support/web/programs";

test("a contest's report", async (suite) => {
  const folder = newFolder();
  writeFileSync(join(folder, "straight.lua"), "function move() end");
  writeFileSync(join(folder, "broken.lua"), "function move(board) assert(board.tick < 3, 'oops') end");
  const entries = ["straight.lua", "broken.lua", "survivor"];
  execFileSync(programPath("snakepit-bot"), ["match", ...entries, "--games", "2", "--html", "--out", "out"], {
    cwd: folder,
    stdio: "ignore",
  });
  const browser = await launchBrowser();
  suite.after(() => browser.close());
  const { page, board, errors } = await Visitor.create(browser, DESKTOP);
  const report = pathToFileURL(join(folder, "out/report.html")).href;
  const choose = async (entry: string, opponent: string) => {
    await page.goto(report);
    await page.locator("#entry").selectOption({ label: entry });
    await page.locator("#opponent").selectOption({ label: opponent });
    return page.locator("#games td.result").allInnerTexts();
  };
  const watchToTheEnd = async () => {
    await page
      .getByRole("button", { name: /^Watch game/ })
      .first()
      .click();
    await page.getByLabel("Restart").waitFor();
  };

  await suite.test("gives each result from the side of the chosen entry", async () => {
    assert.deepEqual(await choose("straight", "survivor"), ["Lost", "Lost"]);
    assert.deepEqual(await choose("survivor", "straight"), ["Won", "Won"]);
    assert.deepEqual(await choose("broken", "survivor"), ["Lost by forfeit", "Lost by forfeit"]);
    assert.deepEqual(await choose("Any", "broken"), [
      ...Array(2).fill("straight won by forfeit"),
      ...Array(2).fill("survivor won by forfeit"),
    ]);
  });

  await suite.test("ends a forfeit with the winner and the error", async () => {
    await choose("broken", "survivor");
    await watchToTheEnd();
    assert.equal(await page.locator(".caption").innerText(), "survivor wins: broken forfeited");
    assert.match(await page.getByLabel("Bot output").innerText(), /\[forfeit\] broken.lua:1: oops/);
  });

  await suite.test("ends on the line that explains a death, and marks its tick", async () => {
    await choose("straight", "survivor");
    await watchToTheEnd();
    assert.match(await page.getByLabel("Bot output").innerText(), /\[died\] went/);
    assert.equal(await page.locator(".exit-marks i").count(), 1);
    const exit = page.getByRole("button", { name: /^Tick \d+: straight dies$/ });
    const [tick = ""] = (await exit.innerText()).split(":");
    await exit.click();
    await page.getByText(tick, { exact: true }).waitFor();
  });

  await suite.test("stays open when Back closes the viewer", async () => {
    await choose("straight", "survivor");
    await watchToTheEnd();
    await page.goBack();
    await board.waitFor({ state: "detached" });
    assert.equal(await page.locator("#games td.result").count(), 2);
  });

  assert.deepEqual(errors, []);
});
