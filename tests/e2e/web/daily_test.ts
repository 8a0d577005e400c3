// The daily course, and what a first game offers.
import assert from "node:assert/strict";
import { DESKTOP, PHONE, type Visitor } from "../../support/web/browser";
import { browserTest } from "./fixture";

async function sharedText(visitor: Visitor): Promise<string> {
  await visitor.press("Share");
  return visitor.page.getByLabel("Message").innerText();
}

browserTest(
  "a daily run is one tap away, outlasts a reload, and challenges a friend",
  [],
  async ({ site, visitor }) => {
    const ada = await visitor(PHONE);
    await ada.page.goto(site);
    await ada.fill("Your name", "Ada");
    await ada.joinsAfter(() => ada.press("Daily course"));
    await ada.sees("Run 1 of 3");
    await ada.page.keyboard.press("p");
    await ada.sees("The course is hidden");
    assert.equal(await ada.board.isVisible(), false);
    await ada.page.reload();
    await ada.press("Play on");
    await ada.sees("2 runs left today");
    const text = await sharedText(ada);
    assert.match(text, /^Snakepit daily course \d{4}-\d\d-\d\d: \d+ points, 1st place/);

    const bo = await visitor(DESKTOP);
    // A ghost is only on the canvas, so its name is looked for there.
    await bo.page.addInitScript(() => {
      CanvasRenderingContext2D.prototype.strokeText = (drawn) => document.body.setAttribute("data-ghost", drawn);
    });
    await bo.page.goto(text.split(" ").at(-1) ?? "");
    await bo.sees("Their ghost runs beside you");
    await bo.joinsAfter(() => bo.press("Run the course"));
    await bo.page.locator("[data-ghost^=Ada]").waitFor({ state: "attached" });
    await bo.joinsAfter(() => bo.press("Run again"));
    await bo.sees("Run 2 of 3");
  },
);

browserTest("a damaged challenge, or a run that is over, leads to today's course", [], async ({ site, visitor }) => {
  const ada = await visitor(PHONE);
  await ada.page.goto(`${site}daily?ghost=12x`);
  await ada.sees("That link is damaged");
  await ada.page.goto(`${site}r/daily-0123456789ab`);
  await ada.sees("3 runs left today");
});

browserTest("a first game has opponents, and ends with its replay and Share", [], async ({ site, visitor }) => {
  const ada = await visitor(DESKTOP);
  await ada.page.goto(site);
  await ada.fill("Your name", "Ada");
  await ada.joinsAfter(() => ada.press("Play"));
  await ada.sees("Adder");
  assert.match(await sharedText(ada), /^I scored \d+ in classic .* http.*\/replay\/\d+$/);
  await ada.press("Close");
  await ada.press("Replay");
  await ada.sees("Replay: Ada in classic");
  assert.doesNotMatch(await ada.screen.innerText(), /Tick|classic-1/);
  await ada.press("Back");
  await ada.press("Play again");
  await ada.hasSnake();
});

browserTest("on a phone, Play, the daily course, bots and maps need no scrolling", [], async ({ site, visitor }) => {
  const ada = await visitor({ ...PHONE, viewport: { width: 360, height: 640 } });
  await ada.page.goto(site);
  await ada.sees("constrictor");
  for (const name of ["Play", "Daily course", "Bots", "Maps"]) {
    const box = await ada.page.getByRole("button", { name, exact: true }).boundingBox();
    assert.ok(box && box.y + box.height <= 640, name);
  }
});
