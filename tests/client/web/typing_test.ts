// Keys that come just after a text field has closed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { InterruptedTyping } from "../../../client/web/src/input/interrupted_typing";

/** The keys that reach the game, of those pressed at 300 ms intervals after `last` went to a field. */
function reachingTheGame(last: string, keys: string[]): string[] {
  const typing = new InterruptedTyping();
  typing.typed("a", 0);
  typing.typed(last, 0);
  return keys.filter((key, index) => key !== "" && !typing.swallows(key, "wasd".includes(key), 300 * (index + 1)));
}

test("the rest of a sentence is swallowed, up to its Enter", () => {
  assert.deepEqual(reachingTheGame("u", [..."p or bump 1", "Backspace", "Enter", "p"]), ["p"]);
});

test("arrow keys steer at once, and letters after two seconds", () => {
  assert.deepEqual(reachingTheGame("u", ["ArrowUp", ..."wwwwwdp"]), ["ArrowUp", "d"]);
});

test("a pause ends the sentence", () => {
  assert.deepEqual(reachingTheGame("u", ["", "", "", "p"]), ["p"]);
});

test("nothing is swallowed after a line was sent", () => {
  assert.deepEqual(reachingTheGame("Enter", ["p"]), ["p"]);
});
