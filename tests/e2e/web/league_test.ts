// The league pages.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "../../../client/web/node_modules/fflate";
import { query } from "../../../client/web/src/bots/protocol";
import { codeOf, download, FAILS_ON_LINE_2, follow, scrollsSideways, solution, write } from "../../support/web/bots";
import { CHROMEBOOK, PHONE } from "../../support/web/browser";
import { newFolder, programPath, type Server } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest } from "./fixture";

function submit(server: Server, name: string, league: string, script: string): Promise<unknown> {
  const value = { league, source: Buffer.from(script) };
  return query(new TcpClient(server, name).session, { $case: "submit", value }, "submitted");
}

/** One column of a CSV file whose fields have no commas. */
function column(csv: string, name: string): (string | undefined)[] {
  const [header = [], ...rows] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  assert.ok(header.includes(name), `There is no ${name} among ${header}.`);
  return rows.map((row) => row[header.indexOf(name)]);
}

browserTest("a phone follows the open league, and sees no stranger's code or prints", [], async (fixture) => {
  const guest = await fixture.visitor(PHONE);
  const { page } = guest;
  await page.goto(`${fixture.site}leagues`);
  await follow(guest, "Open league");
  await guest.sees("survivor");
  await submit(fixture.server, "<b>Ada</b>", "open", solution(0));
  await page.getByRole("row", { name: /<b>Ada<\/b>.*±/ }).waitFor();
  assert.equal(await scrollsSideways(guest), false);

  await page.getByLabel("Standings").getByRole("link", { name: "Ada" }).click();
  await page.getByRole("img", { name: /Its rating went from/ }).waitFor();
  for (const text of ["Against each rival", "How it dies"]) await guest.sees(text);
  assert.equal(await page.getByLabel("Source").count(), 0);
  assert.equal(await scrollsSideways(guest), false);

  await follow(guest, /Lost to/);
  await guest.press("Tick before the death");
  assert.equal(await page.getByLabel("Prints").count(), 0);
  assert.equal(await scrollsSideways(guest), false);
});

browserTest(
  "a teacher runs a league, from its invitation to its second round",
  [],
  async ({ server, visitor, site }) => {
    const teacher = await (await visitor(CHROMEBOOK)).drawSlowly();
    await teacher.page.goto(`${site}leagues`);
    await teacher.press("Make a league");
    await teacher.fill("League name", "Year 8");
    await teacher.fill("Your name", "Teacher");
    const year = new Date().getFullYear() + 2;
    await teacher.fill("Deadline", `${year}-01-01T09:00`);
    await teacher.press("Make the league");
    await teacher.sees(`Hand in by Jan 1, ${year}, 9:00`);
    const code = await teacher.page.locator(".owner-tools output").innerText();

    const ada = await (await visitor(CHROMEBOOK)).drawSlowly();
    await ada.page.goto(`${site}leagues`);
    await ada.fill("League code", code.toLowerCase());
    await ada.press("Find it");
    await ada.fill("Your name", "Ada");
    await ada.press("Join this league");
    await teacher.sees("0 of 1 have handed in");
    await write(ada, FAILS_ON_LINE_2);
    await ada.press("Submit");
    await teacher.sees(/Last try refused\. Line 2/);
    await write(ada, solution(4));
    await ada.press("Submit");
    await submit(server, "Bo/b", code, solution(1));
    await submit(server, "Eve", code, solution(0));
    await teacher.sees("3 of 3 have handed in");
    await teacher.press("Remove or block Eve");
    await teacher.press("Remove their bot");
    await teacher.sees("2 of 3 have handed in");

    await follow(teacher, "Ada");
    await teacher.page.getByLabel("Source").getByText("board.flood(cell)").waitFor();
    await teacher.page.getByLabel("Replays").getByRole("link").first().click();
    await teacher.page.getByLabel("Prints").getByText("going").first().waitFor();
    await follow(teacher, "Year 8");

    await follow(teacher, "Big screen");
    await teacher.board.first().waitFor();
    await teacher.sees(code);
    await follow(teacher, "Back to the league");

    await teacher.press("End the round now");
    await teacher.press("End the round");
    await teacher.sees("Final table of round 1");
    const table = (await download(teacher, "CSV")).toString();
    assert.deepEqual(column(table, "name"), ["Ada", "Bo/b"]);

    const folder = newFolder();
    for (const [path, bytes] of Object.entries(unzipSync(await download(teacher, "Download the scripts")))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), bytes);
    }
    const [program = "", ...words] = (await teacher.page.getByLabel("The command").innerText()).split(" ");
    execFileSync(programPath(program), [...words, "--out", "again"], { cwd: folder, stdio: "pipe" });
    assert.deepEqual(column(readFileSync(join(folder, "again/standings.csv"), "utf8"), "wins"), column(table, "wins"));

    await teacher.press("Start the next round");
    await teacher.press("Start the round");
    await teacher.sees("Round 2");
    await teacher.page.getByLabel("Table", { exact: true }).selectOption("Final table of round 1");
    assert.equal((await download(teacher, "CSV")).toString(), table);

    await teacher.press("Delete the league");
    await teacher.sees("gone for good");
    await teacher.press("Delete the league");
    await ada.sees("Your bot now goes to the open league");
    await codeOf(ada).getByText("board.flood").waitFor();
  },
);
