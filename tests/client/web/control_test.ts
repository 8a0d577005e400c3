// Steering over a slow and unsteady network.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DOWN } from "../../../client/web/src/view/board";
import { percentAccurate, SimulatedGame } from "./simulated_game";

const WIFI = { roundTrip: 120, jitter: 30 };
const LAN = { roundTrip: 2, jitter: 1 };

/** How far the head moves in each frame of that time, in cells. */
function strides(game: SimulatedGame, ms: number): number[] {
  const moved: number[] = [];
  let last = game.head;
  game.onFrame = () => {
    moved.push(Math.hypot(game.head.x - last.x, game.head.y - last.y));
    last = game.head;
  };
  game.runFor(ms);
  return moved;
}

test("nineteen turns in twenty happen in the cell ahead", () => {
  for (const conditions of [WIFI, LAN, { ...WIFI, jitter: 60 }, { ...WIFI, frameMs: 1000 / 144 }]) {
    const percent = percentAccurate(conditions, 500);
    assert.ok(percent >= 95, `${percent}% with ${JSON.stringify(conditions)}`);
  }
});

test("jitter never halts or hurries the head", () => {
  // A frame at the game's own speed moves it by a ninth of a cell.
  for (const stride of strides(new SimulatedGame(WIFI), 50_000))
    assert.ok(Math.abs(9 * stride - 1) < 1 / 3, `${stride}`);
});

test("a late turn is corrected without a jump, and reported", () => {
  const game = new SimulatedGame({ roundTrip: 90, jitter: 10 });
  assert.equal(game.session.lag, undefined);
  game.up.send(game.now + 260);
  game.press(DOWN);
  assert.ok(Math.max(...strides(game, 1000)) < 0.4);
  assert.ok(Math.abs(game.head.x - game.server.lastTurnCell.x) < 0.01);
  assert.equal(game.session.lag, "Turn arrived late");
});

test("the warning names what is wrong with the link while it lasts", () => {
  assert.equal(new SimulatedGame({ roundTrip: 200, jitter: 20 }).session.lag, "Slow network");
  const unsteady = new SimulatedGame({ roundTrip: 100, jitter: 100 });
  unsteady.runFor(8000);
  assert.equal(unsteady.session.lag, "Unsteady network");

  const game = new SimulatedGame(LAN);
  for (let turn = 0; turn < 20; turn++) {
    game.turnsInNextCell();
    assert.equal(game.session.lag, undefined);
  }
  game.down.send(game.now + 500);
  game.runFor(400);
  assert.equal(game.session.lag, "Updates are late");
  game.runFor(12_000);
  assert.equal(game.session.lag, undefined);
});
