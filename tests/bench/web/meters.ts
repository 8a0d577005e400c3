// What the browser's benchmarks measure with.
import type { Page } from "playwright-core";

export const RUNS = 5;
export const SAMPLE_MS = 3000;
export const LAPTOP = { viewport: { width: 1366, height: 768 } };

export function summary(values: number[], digits: number): string {
  const sorted = [...values].sort((a, b) => a - b).map((value) => value.toFixed(digits));
  return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

/** Reads the CPU time of the page's main thread, which other programs on the machine affect less than the clock. */
export async function cpuMeter(page: Page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuMs = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    const of = (wanted: string) => 1000 * (metrics.find((metric) => metric.name === wanted)?.value ?? Number.NaN);
    return { script: of("ScriptDuration"), all: of("TaskDuration") };
  };
  return { devTools, cpuMs };
}
