// Swipes, the camera, name tags and the curve of a snake.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Swipe } from "../../../client/web/src/input/swipe";
import { Camera } from "../../../client/web/src/motion/camera";
import { Motion } from "../../../client/web/src/motion/motion";
import { pathAhead } from "../../../client/web/src/motion/path_ahead";
import { contains, inset, overlap, type Rect } from "../../../client/web/src/motion/plane";
import { SnakeAnimation } from "../../../client/web/src/motion/snake_animation";
import { placeTag } from "../../../client/web/src/motion/tag_layout";
import { shiftsInto } from "../../../client/web/src/paint/wrapping";
import { Ground, SnakeState } from "../../../client/web/src/protocol/messages";
import { PendingTurns } from "../../../client/web/src/session/pending_turns";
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
  readonly snake = emptySeat(0);
  private now = 0;

  constructor() {
    this.view.board = new Board(8, 8, true);
    this.view.snakes = [this.snake];
    this.snake.status.state = SnakeState.ALIVE;
    this.snake.body = [3, 2, 1, 0].map((x) => ({ x, y: 3 }));
  }

  /** Moves the snake, and returns where its head is drawn in each frame. A tick takes nine. */
  tick(heading: Heading, steering = new Map(), frames = 9) {
    const { view, snake, motion } = this;
    snake.heading = heading;
    const ahead = view.board.next(snake.body[0] ?? { x: 0, y: 0 }, heading);
    snake.body = [view.warpAt(ahead)?.exits[heading] ?? ahead, ...snake.body.slice(0, -1)];
    const timing = { tick: ++view.tick, period: 150, due: this.now - 30, uplink: 30, downlink: 30, margin: 0 };
    motion.onSnapshot(view, timing, this.now);
    return Array.from({ length: frames }, () => {
      this.now += 150 / 9;
      motion.advance(view, timing, steering, this.now);
      return motion.animations[0]?.head ?? assert.fail("There is no snake.");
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
  const sections = run.motion.animations[0]?.trace(4) ?? [];
  assert.equal(sections.at(-1)?.along, 3.4);
  for (const [index, section] of sections.slice(1).entries()) {
    assert.ok(Math.hypot(section.x - (sections[index]?.x ?? 0), section.y - (sections[index]?.y ?? 0)) < 0.35);
  }
});

test("the player's own head runs ahead, and bends into a turn before the server has shown it", () => {
  const lastHead = (steering: Map<number, object[]>) => {
    const run = new Run();
    return (
      [1, 2, 3]
        .flatMap((tick) => run.tick(RIGHT, tick === 3 || steering.size === 0 ? steering : new Map([[0, []]])))
        .at(-1) ?? assert.fail()
    );
  };
  const [other, straight, turning] = [
    new Map(),
    new Map([[0, []]]),
    new Map([[0, [{ heading: DOWN, sentAt: 0, tick: 0 }]]]),
  ].map(lastHead);
  assert.ok(other && straight && turning);
  assert.ok(other.x <= 6 && straight.x > 6.2 && straight.y === 3);
  assert.ok(turning.y > 3.2 && turning.x < 6.1);
});

test("a snake goes into a warp and comes out at its exit, and is never drawn between them", () => {
  for (const steering of [new Map(), new Map([[0, []]])]) {
    const run = new Run();
    const { view } = run;
    view.ground = new Uint8Array(view.board.area);
    view.ground[view.board.index({ x: 7, y: 3 })] = Ground.WARP;
    view.warps = [{ x: 7, y: 3, group: 0, exits: Array(4).fill({ x: 2, y: 6 }) }];
    const heads = [9, 9, 13].flatMap((frames) => run.tick(RIGHT, steering, frames));
    // The next snapshot is late, and only the player's own head is out before it.
    assert.equal(heads.at(-1)?.y, steering.size > 0 ? 6 : 3);
    heads.push(...[4, 5].flatMap(() => run.tick(RIGHT, steering)));
    assert.match(heads.map(({ y }) => y).join(""), /^3+6+$/);

    const afterKeyframe = new SnakeAnimation(view, run.snake, run.snake.body[0] ?? assert.fail());
    for (const sections of [run.motion.animations[0]?.trace(4) ?? [], afterKeyframe.trace(4)]) {
      assert.match(sections.map(({ y, gap }) => `${gap ? " " : ""}${Math.round(y)}`).join(""), /^6+ 3+$/);
    }
  }
});

test("the head is drawn ahead up to a wall or a body, but over a teammate and its own passing tail", () => {
  const { view, snake } = new Run();
  snake.heading = RIGHT;
  view.snakes.push({ ...emptySeat(1), body: [{ x: 5, y: 3 }] });
  const timing = { tick: 0, period: 150, due: 0, uplink: 0, downlink: 0, margin: 0 };
  const clear = (...headings: Heading[]) =>
    pathAhead(
      view,
      snake,
      headings.map((heading) => ({ heading, sentAt: 0, tick: 0 })),
      timing,
    ).clear;
  assert.equal(clear(), 1);
  view.traits.teammatesOverlap = true;
  assert.equal(clear(), 3);
  view.ground = new Uint8Array(view.board.area);
  view.ground[view.board.index({ x: 6, y: 3 })] = Ground.WALL;
  assert.equal(clear(), 2);
  assert.equal(clear(UP, LEFT, DOWN), 3);
  view.traits.solidTail = true;
  assert.equal(clear(UP, LEFT, DOWN), 2);
});

test("a first turn into the snake's own neck is dropped, as the server drops it, and does not block the next", () => {
  const { view, snake } = new Run();
  const pending = new PendingTurns();
  snake.heading = UP;
  for (const heading of [LEFT, RIGHT] as const) pending.add(heading, view, snake, 0);
  assert.deepEqual(pending.turns, [{ heading: RIGHT, sentAt: 0, tick: 1 }]);
});

test("name tags stay whole on the board, and cover no head and no other tag", () => {
  const frame = { x: 0, y: 0, width: 200, height: 120 };
  const heads = [
    [10, 110],
    [190, 110],
    [10, 10],
    [100, 110],
    [100, 90],
    [120, 90],
    [80, 50],
  ].map(([x = 0, y = 0]) => ({ x, y }));
  for (const upright of [false, true]) {
    const taken: Rect[] = heads.map((head) => inset({ ...head, width: 0, height: 0 }, -10));
    for (const head of heads) {
      const area = placeTag({ head, width: 40, height: 22, upright }, 20, frame, taken)?.area;
      if (!area) continue;
      assert.ok(contains(frame, area) && contains(frame, { x: area.x + area.width, y: area.y + area.height }));
      assert.ok(!taken.some((other) => overlap(other, area)));
      taken.push(area);
    }
    assert.ok(taken.length >= heads.length + 5);
  }
});
