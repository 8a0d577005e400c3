// Measures the bot editor from a press of Run to the first frame of its game, on an idle server.
import type { Page } from "playwright-core";
import { launchBrowser, siteOf } from "../../support/web/browser";
import { Server } from "../../support/web/programs";
import { LAPTOP, RUNS, summary } from "./meters";

/** Each is a page's first run, so it includes whatever is loaded for it. */
function pressRun(page: Page): Promise<number> {
  return page.getByRole("button", { name: "Run", exact: true }).evaluate(async (button: HTMLElement) => {
    if (document.querySelector("[aria-label=Prints]")) throw new Error("A game is on screen already.");
    const started = performance.now();
    button.click();
    while (!document.querySelector("[aria-label=Prints]")) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return (performance.now() - started) / 1000;
  });
}

async function main(): Promise<void> {
  const server = await new Server().start();
  const browser = await launchBrowser();
  try {
    const seconds: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      const page = await browser.newPage(LAPTOP);
      await page.goto(`${siteOf(server)}bots`, { waitUntil: "networkidle" });
      seconds.push(await pressRun(page));
      await page.close();
    }
    console.log(`Run to first frame: ${summary(seconds, 2)} s`);
  } finally {
    await browser.close();
    await server.kill();
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
