// Scripts, and ways to use the bot editor and the league pages.
import { readFileSync } from "node:fs";
import { CHALLENGES } from "../../../client/web/src/bots/editor/challenges";
import { IDEAS_LINE, STARTER } from "../../../client/web/src/bots/editor/starter";
import type { Visitor } from "./browser";

/** The starter, with the code of the first `count` challenges. */
export function solution(count: number): string {
  const code = CHALLENGES.slice(0, count).map((challenge) => `${challenge.code}\n`);
  return STARTER.replace(IDEAS_LINE, code.join(""));
}

export const FAILS_ON_LINE_2 = "function move(board)\n  return board.you.tail.x\nend\n";

export const codeOf = ({ page }: Visitor) => page.getByRole("textbox", { name: "Your bot's code" });

/** Pastes a script over the draft. */
export async function write(visitor: Visitor, script: string): Promise<void> {
  await codeOf(visitor).press("Control+a");
  await codeOf(visitor).evaluate((code, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    code.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, script);
}

export async function follow({ screen }: Visitor, name: string | RegExp): Promise<void> {
  await screen.getByRole("link", { name }).first().click();
}

/** Presses a button, and returns the file that it saves. */
export async function download(visitor: Visitor, button: string): Promise<Buffer> {
  const [file] = await Promise.all([visitor.page.waitForEvent("download"), visitor.press(button)]);
  return readFileSync(await file.path());
}

export const scrollsSideways = ({ page }: Visitor) =>
  page.evaluate(() => document.documentElement.scrollWidth > document.documentElement.clientWidth);
