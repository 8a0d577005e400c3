// Measures the map editor's frames on a map of 256 by 256, while each frame has a stroke to extend.
import { cpus, loadavg } from "node:os";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { launchBrowser, PHONE, siteOf } from "../../support/web/browser";
import { Server } from "../../support/web/programs";
import { cpuMeter, LAPTOP, RUNS, SAMPLE_MS, summary } from "./meters";

const SIDE = 256;
const FRAMES_IN_A_STROKE = 30;
/** Zoomed in, walls are drawn one by one. On the phone, the second shows about the most of those. */
const ZOOM_STEPS = [0, 5, 8];

/** Half is wall, in rows that a corridor joins. */
const MAP = Array.from({ length: SIDE }, (_, y) => (y % 2 ? ".".repeat(SIDE) : `..${"#".repeat(SIDE - 2)}`)).join("\n");

/** Drags the mouse and returns the number of frames. Each stroke is saved and checked. */
function drag(page: Page): Promise<number> {
  return page.getByRole("application").evaluate(
    async (canvas, { sampleMs, framesInAStroke }) => {
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const reach = 0.45 * Math.min(width, height);
      let frames = 0;
      const send = (type: string) => {
        const clientX = left + width / 2 + reach * Math.cos(frames / 13);
        const clientY = top + height / 2 + reach * Math.sin(frames / 7);
        canvas.dispatchEvent(new PointerEvent(type, { pointerId: 1, pointerType: "mouse", clientX, clientY }));
      };
      for (const end = performance.now() + sampleMs; performance.now() < end; frames++) {
        if (frames % framesInAStroke === 0) for (const type of ["pointerup", "pointerdown"]) send(type);
        send("pointermove");
        await new Promise(requestAnimationFrame);
      }
      return frames;
    },
    { sampleMs: SAMPLE_MS, framesInAStroke: FRAMES_IN_A_STROKE },
  );
}

async function measure(browser: Browser, server: Server, name: string, device: BrowserContextOptions): Promise<void> {
  const page = await browser.newPage(device);
  const press = (button: string) => page.getByRole("button", { name: button, exact: true }).click();
  await page.goto(`${siteOf(server)}maps`);
  await press("Open");
  await page.locator("input[type=file]").setInputFiles({ name: "large.txt", mimeType: "", buffer: Buffer.from(MAP) });
  await page.getByText(`${SIDE}×${SIDE}`).waitFor();
  await press("Line");
  for (let step = 0; step < 3; step++) await page.keyboard.press("m");
  const { cpuMs } = await cpuMeter(page);
  for (const zoom of ZOOM_STEPS) {
    await press("Show it all");
    for (let step = 0; step < zoom; step++) await press("Zoom in");
    const [rates, cpu]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      const before = await cpuMs();
      const frames = await drag(page);
      rates.push((1000 * frames) / SAMPLE_MS);
      cpu.push(((await cpuMs()).all - before.all) / frames);
    }
    const view = zoom === 0 ? "the whole map" : `zoomed in ${zoom} steps`;
    console.log(`${name}, ${view}: ${summary(rates, 0)} frames/s; main thread CPU a frame ${summary(cpu, 1)} ms`);
  }
  if (await page.getByRole("button", { name: "Undo" }).isDisabled()) throw new Error("The strokes drew nothing.");
  await page.close();
}

async function main(): Promise<void> {
  console.log(`Load average ${loadavg()[0]} on ${cpus().length} cores`);
  const server = await new Server().start();
  const browser = await launchBrowser();
  try {
    for (const [name, device] of Object.entries({ Phone: PHONE, Laptop: LAPTOP }))
      await measure(browser, server, name, device);
  } finally {
    await browser.close();
    await server.kill();
  }
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
