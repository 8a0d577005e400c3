// The case files that the browser shares with the C++ clients.
import { readFileSync } from "node:fs";

/** The lines of a file in tests/client/cases, less comments and blank lines. */
export function readCases(name: string): string[] {
  const text = readFileSync(`${process.env.SNAKEPIT_SOURCE_DIR}/tests/client/cases/${name}`, "utf8");
  return text.split("\n").filter((line) => line !== "" && !line.startsWith("#"));
}
