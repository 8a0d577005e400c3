// Swipes, the camera and the curve of a snake.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Swipe } from "../../../client/web/src/input/swipe";
import { Camera } from "../../../client/web/src/motion/camera";
import { Motion } from "../../../client/web/src/motion/motion";
import { contains } from "../../../client/web/src/motion/plane";
import { shiftsInto } from "../../../client/web/src/paint/wrapping";
import { SnakeState } from "../../../client/web/src/protocol/messages";
import { Board, DOWN, type Heading, LEFT, RIGHT, UP } from "../../../client/web/src/view/board";
import { emptySeat, View } from "../../../client/web/src/view/view";

/** The arrows of a finger that makes these strokes, in steps of about 3 pixels. */
function arrowsOf(...strokes: [x: number, y: number][]) {
  let at = { x: 0, y: 0 };
  const swipe = new Swipe(at);
  return strokes.flatMap(([x, y]) => {
    const steps = Math.ceil(Math.hypot(x, y) / 3);
    return Array.from({ length: steps }).flatMap(() => {
      at = { x: at.x + x / steps, y: at.y + y / steps };
      return swipe.move(at) ?? [];
    });
  });
}

test("a swipe counts once, chains into the next, and ignores a tap and a thumb's drift", () => {
  assert.deepEqual(arrowsOf([5, 4]), []);
  assert.deepEqual(arrowsOf([15, 0]), ["right"]);
  assert.deepEqual(arrowsOf([200, 70]), ["right"]);
  assert.deepEqual(arrowsOf([0, -80], [12, -4]), ["up"]);
  assert.deepEqual(arrowsOf([60, 5], [-4, 40], [-40, 3]), ["right", "down", "left"]);
});

const ZOOM = { smallest: 11, following: 20, largest: 64 };
const PHONE = { x: 0, y: 0, width: 380, height: 600 };
const areaOf = (width: number, height: number) => ({ x: -0.5, y: -0.5, width, height });

test("a wide board stands on end on a tall screen, if it may", () => {
  const turned = new Camera().aim(areaOf(30, 20), PHONE, ZOOM, true, undefined, 0);
  assert.deepEqual([turned.turned, turned.cell, turned.partial], [true, 19, false]);
  assert.deepEqual(turned.pixels(areaOf(30, 20)), turned.frame);
  assert.deepEqual(turned.seen(0), areaOf(30, 20));
  assert.equal(turned.pixel({ x: 1, y: 0 }).y - turned.pixel({ x: 0, y: 0 }).y, -19);
  const upright = new Camera().aim(areaOf(30, 20), PHONE, ZOOM, false, undefined, 0);
  assert.deepEqual([upright.turned, upright.cell], [false, 12]);
});

test("on a large board the camera shows the head and nothing beyond the edges", () => {
  for (const head of [
    { x: 0, y: 0 },
    { x: 120, y: 40 },
    { x: 255, y: 99 },
  ]) {
    const projection = new Camera().aim(areaOf(256, 100), PHONE, ZOOM, true, head, 16);
    const seen = projection.seen(0);
    assert.ok(projection.partial && contains(projection.frame, projection.pixel(head)));
    assert.ok(contains(areaOf(256, 100), seen));
    assert.ok(contains(areaOf(256, 100), { x: seen.x + seen.width, y: seen.y + seen.height }));
  }
});

test("a body across a wrapping edge is drawn at both", () => {
  const body = [
    { x: 31, y: 5 },
    { x: 28, y: 5 },
  ];
  assert.deepEqual(
    shiftsInto(areaOf(30, 20), body, new Board(30, 20, true)).map(({ x }) => x),
    [-30, 0],
  );
  assert.deepEqual(shiftsInto(areaOf(10, 10), body, new Board(60, 20, false)), []);
});

/** One snake on a small wrapping board, with snapshots that arrive 30 ms after they are due. */
class Run {
  readonly motion = new Motion();
  readonly view = new View();
  private readonly snake = emptySeat(0);
  private now = 0;

  constructor() {
    this.view.board = new Board(8, 8, true);
    this.view.snakes = [this.snake];
    this.snake.status.state = SnakeState.ALIVE;
    this.snake.body = [3, 2, 1, 0].map((x) => ({ x, y: 3 }));
  }

  /** Moves the snake, and returns where its head is drawn in each of the tick's nine frames. */
  tick(heading: Heading, steering = new Map()) {
    const { view, snake, motion } = this;
    snake.heading = heading;
    snake.body = [view.board.next(snake.body[0] ?? { x: 0, y: 0 }, heading), ...snake.body.slice(0, -1)];
    const timing = { tick: ++view.tick, period: 150, due: this.now - 30, uplink: 30, downlink: 30 };
    motion.take(view, timing, this.now);
    return Array.from({ length: 9 }, () => {
      this.now += 150 / 9;
      motion.advance(view, timing, steering, this.now);
      return motion.serpents[0]?.head ?? assert.fail("There is no snake.");
    });
  }
}

test("a head moves at an even pace through turns and across edges, on a body without gaps", () => {
  const run = new Run();
  for (let warmUp = 0; warmUp < 4; warmUp++) run.tick(RIGHT);
  const path = ([RIGHT, RIGHT, DOWN, LEFT, DOWN, RIGHT, RIGHT, UP, UP] as const).flatMap((heading) =>
    run.tick(heading),
  );
  for (const [index, to] of path.slice(1).entries()) {
    const step = Math.hypot(to.x - (path[index]?.x ?? 0), to.y - (path[index]?.y ?? 0));
    assert.ok(step > 0.04 && step < 0.16, `Frame ${index} moved ${step} cells.`);
  }
  const ribs = run.motion.serpents[0]?.trace(4) ?? [];
  assert.equal(ribs.at(-1)?.along, 3.4);
  for (const [index, rib] of ribs.slice(1).entries()) {
    assert.ok(Math.hypot(rib.x - (ribs[index]?.x ?? 0), rib.y - (ribs[index]?.y ?? 0)) < 0.35);
  }
});

test("the player's own head runs ahead, and bends into a turn before the server has shown it", () => {
  const lastHead = (steering: Map<number, object>) => {
    const run = new Run();
    return (
      [1, 2, 3]
        .flatMap((tick) => run.tick(RIGHT, tick === 3 || steering.size === 0 ? steering : new Map([[0, {}]])))
        .at(-1) ?? assert.fail()
    );
  };
  const [other, straight, turning] = [new Map(), new Map([[0, {}]]), new Map([[0, { next: DOWN, latest: DOWN }]])].map(
    lastHead,
  );
  assert.ok(other && straight && turning);
  assert.ok(other.x <= 6 && straight.x > 6.2 && straight.y === 3);
  assert.ok(turning.y > 3.2 && turning.x < 6.1);
});
