// Measures the browser client's time to play and its cost per frame. docs/performance.md has the method.
import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launchBrowser, PHONE, siteOf } from "../../support/web/browser";
import { Server, until } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { cpuMeter, LAPTOP, RUNS, SAMPLE_MS, summary } from "./meters";
import { startSlowLink } from "./slow_link";

const MIN_MEAN_LENGTH = 8;

async function measureTimeToPlay(browser: Browser, server: Server): Promise<void> {
  const site = siteOf({ port: await startSlowLink(server.port, 150, 1_600_000) });
  const [times, cpu]: [number[], number[]] = [[], []];
  let bytes = 0;
  for (let run = 0; run < RUNS; run++) {
    const room = `first-visit-${run}`;
    const host = await new TcpClient(server, "Host").join({ room, watch: true, settings: { mode: "classic" } });
    const page = await browser.newPage(PHONE);
    // The countdown starts with the first frame that shows the visitor's snake.
    await page.addInitScript(() => {
      const look = () => document.querySelector(".countdown") && console.info(performance.now());
      new MutationObserver(look).observe(document, { childList: true, subtree: true });
    });
    const { cpuMs } = await cpuMeter(page);
    const shown = page.waitForEvent("console", (message) => message.type() === "info");
    await page.goto(`${site}r/${room}`, { waitUntil: "commit" });
    times.push(Number((await shown).text()));
    cpu.push((await cpuMs()).all);
    bytes = await page.evaluate(() =>
      performance.getEntries().reduce((sum, each) => sum + ((each as PerformanceResourceTiming).transferSize ?? 0), 0),
    );
    await page.close();
    host.close();
  }
  console.log(
    `Time to play at 1.6 Mbit/s and 150 ms: ${summary(times, 0)} ms, after ${bytes} bytes and ${summary(cpu, 0)} ms of main thread CPU`,
  );
}

function countFrames(page: Page): Promise<number> {
  return page.evaluate(async (sampleMs) => {
    let frames = 0;
    for (const end = performance.now() + sampleMs; performance.now() < end; frames++) {
      await new Promise(requestAnimationFrame);
    }
    return frames;
  }, SAMPLE_MS);
}

async function measureFrames(browser: Browser, server: Server, name: string, device: BrowserContextOptions) {
  const page = await browser.newPage(device);
  await page.goto(`${siteOf(server)}r/crowd?watch`);
  await page.getByRole("img", { name: "The board" }).waitFor();
  const { devTools, cpuMs } = await cpuMeter(page);
  await sleep(SAMPLE_MS);
  for (const rate of [1, 4]) {
    await devTools.send("Emulation.setCPUThrottlingRate", { rate });
    const [rates, script, all]: [number[], number[], number[]] = [[], [], []];
    for (let run = 0; run < RUNS; run++) {
      const before = await cpuMs();
      const frames = await countFrames(page);
      const after = await cpuMs();
      rates.push((1000 * frames) / SAMPLE_MS);
      script.push((after.script - before.script) / frames);
      all.push((after.all - before.all) / frames);
    }
    console.log(
      `${name}, ${rate}x throttling: ${summary(rates, 0)} frames/s; main thread CPU a frame ${summary(all, 1)} ms, ` +
        `of which script ${summary(script, 1)} ms`,
    );
  }
  await page.close();
}

async function main(): Promise<void> {
  console.log(`Load average ${loadavg()[0]} on ${cpus().length} cores`);
  const server = await new Server().start();
  const browser = await launchBrowser();
  try {
    await measureTimeToPlay(browser, server);
    const settings = { mode: "classic", width: 72, height: 48, seats: 64, houseBots: 64, seed: 1n };
    const { view } = (await new TcpClient(server, "Watcher").join({ room: "crowd", watch: true, settings })).session;
    const meanLength = () => view.snakes.reduce((sum, { body }) => sum + body.length, 0) / view.snakes.length;
    await until("the snakes to grow", () => meanLength() >= MIN_MEAN_LENGTH);
    for (const [name, device] of Object.entries({ Phone: PHONE, Laptop: LAPTOP })) {
      await measureFrames(browser, server, name, device);
      console.log(`${view.room.members.length} snakes of mean length ${meanLength().toFixed(0)}`);
    }
  } finally {
    await browser.close();
    await server.kill();
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
