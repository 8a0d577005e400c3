// Prints the share of the browser's turns that land in the cell where they were pressed, by round trip.
import { percentAccurate } from "../../client/web/simulated_game";

const TURNS = 2000;
const WIDTHS = [10, 15, 15];
const printRow = (...cells: string[]) => console.log(cells.map((cell, i) => cell.padStart(WIDTHS[i] ?? 0)).join(""));

console.log(`Browser, ${TURNS} turns each`);
printRow("round trip", "jitter 30 ms", "jitter 60 ms");
for (const roundTrip of [0, 30, 60, 90, 120, 150, 200, 250]) {
  const links = [{ jitter: 30 }, { jitter: 60 }];
  printRow(`${roundTrip} ms`, ...links.map((link) => `${percentAccurate({ roundTrip, ...link }, TURNS).toFixed(1)}%`));
}
