// Applies a room's stream to a View, in the order that docs/protocol.md gives.
import * as pb from "../protocol/messages";
import { Board, type Cell, HEADINGS, type Heading, MAX_SEATS, MAX_SIDE, MIN_SIDE } from "./board";
import { bodyTerm, checkValue, groundTerm, itemTerm, snakeTerm } from "./check";
import { emptySeat, onBoard, type Snake, TickEvents, type View } from "./view";

// A replay file or a server could claim millions.
const MAX_GROWING = 255;
const MAX_WARP_CELLS = 256;

export type Applied = "nothing" | "room" | "keyframe" | "delta" | "desync";

class Desync extends Error {}

function demand(condition: unknown): asserts condition {
  if (!condition) throw new Desync();
}

const packedBytes = (count: number) => (count + 3) >> 2;
const unpack = (bytes: Uint8Array, index: number) => (((bytes[index >> 2] ?? 0) >> (2 * (index & 3))) & 3) as Heading;

const endsOf = (jumps: pb.Jump[]) => new Map(jumps.map(({ index, x, y }): [number, Cell] => [index, { x, y }]));

function seated(view: View, seat: number): Snake {
  const snake = view.snakes[seat];
  demand(snake);
  return snake;
}

function cutTail(view: View, snake: Snake, cells: number): void {
  for (const cell of snake.body.splice(cells)) view.cellSum -= bodyTerm(snake.status.seat, cell);
}

function putGround(view: View, cell: Cell, ground: pb.Ground): void {
  demand(view.board.contains(cell));
  view.cellSum += groundTerm(ground, cell) - groundTerm(view.groundAt(cell), cell);
  view.ground[view.board.index(cell)] = ground;
  view.groundVersion++;
}

function clearItem(view: View, cell: Cell): void {
  const index = view.board.index(cell);
  view.cellSum -= itemTerm(view.items.get(index)?.kind ?? 0, cell);
  view.items.delete(index);
}

function readItem(view: View, item: pb.Item): void {
  demand(view.board.contains(item));
  clearItem(view, item);
  view.cellSum += itemTerm(item.kind, item);
  if (item.kind !== pb.ItemKind.UNSPECIFIED) view.items.set(view.board.index(item), item);
}

function readStatus(view: View, status: pb.Status): void {
  demand(status.growing <= MAX_GROWING);
  seated(view, status.seat).status = { ...status };
}

function readBodies(view: View, bodies: pb.Body[]): void {
  const room = view.board.area + (view.traits.scrolls ? MAX_SIDE * view.board.height : 0);
  demand(view.snakes.reduce((cells, snake) => cells + snake.status.cells, 0) <= room);
  demand(bodies.length <= view.snakes.length);
  for (const body of bodies) {
    const snake = seated(view, body.seat);
    const heading = HEADINGS[body.heading - 1];
    const cells = snake.status.cells;
    demand(heading !== undefined && cells > 0 && body.path.length === packedBytes(cells - 1));
    cutTail(view, snake, 0);
    snake.heading = heading;
    let cell: Cell = { x: body.x, y: body.y };
    const jumps = endsOf(body.jumps);
    for (let index = 0; index < cells; index++) {
      if (index > 0) cell = jumps.get(index - 1) ?? view.board.next(cell, unpack(body.path, index - 1));
      // Only a tail may trail behind a scrolling board.
      demand(view.board.contains(view.traits.scrolls ? { x: Math.max(cell.x, view.board.origin), y: cell.y } : cell));
      snake.body.push(cell);
      view.cellSum += bodyTerm(body.seat, cell);
    }
    view.happened.spawned.add(body.seat);
  }
}

function readHealth(view: View, health: Uint8Array): void {
  demand(health.length === (view.traits.health ? view.snakes.length : 0));
  for (const [seat, points] of health.entries()) seated(view, seat).health = points;
}

function readProgress(view: View, progress: pb.Progress): void {
  if (progress.winner !== undefined) seated(view, progress.winner);
  view.happened.phaseChanged = progress.phase !== view.progress.phase;
  view.happened.charmChanged = progress.charm !== view.progress.charm;
  view.progress = progress;
}

function readGround(view: View, runs: number[]): void {
  const { width, origin, area } = view.board;
  let index = 0;
  for (let run = 0; run + 1 < runs.length; run += 2) {
    const ground = runs[run] ?? 0;
    const end = index + (runs[run + 1] ?? 0);
    demand(end <= area);
    for (; ground !== 0 && index < end; index++) {
      putGround(view, { x: origin + (index % width), y: Math.floor(index / width) }, ground);
    }
    index = end;
  }
  demand(index === area);
}

function readWarps(view: View, warps: pb.Warp[]): void {
  demand(warps.length <= MAX_WARP_CELLS);
  demand(warps.every((warp) => [warp, ...warp.exits].every((cell) => view.board.contains(cell))));
  view.warps = warps;
}

function readRoom(view: View, room: pb.RoomState): void {
  // Kept for stored replays and games: the earliest have neither looks nor a host flag.
  const members = room.members
    .slice(0, MAX_SEATS)
    .map((member) => (member.look ? member : { ...member, host: member.name === room.host }));
  view.room = { ...room, members };
  view.settings = room.settings ?? pb.RoomSettings.create();
  for (const { seat, look } of members) if (look && seat < MAX_SEATS) view.looks.set(seat, look);
}

function verify(view: View, check: number): void {
  let sum = view.cellSum;
  for (const snake of view.snakes) {
    const head = snake.body[0];
    demand(snake.body.length === snake.status.cells && onBoard(snake) === (head !== undefined));
    if (head) sum += snakeTerm(snake.status, head, snake.health);
  }
  demand(checkValue(sum, view.tick) === check);
}

function scroll(view: View): void {
  demand(view.traits.scrolls);
  for (let y = 0; y < view.board.height; y++) {
    putGround(view, { x: view.board.origin, y }, pb.Ground.UNSPECIFIED);
    clearItem(view, { x: view.board.origin, y });
  }
  view.board.origin++;
  view.happened.scrolled = true;
}

function readMoves(view: View, { moves, jumps }: pb.Delta): void {
  const { moved, warped } = view.happened;
  const ends = endsOf(jumps);
  for (const snake of moves.length > 0 ? view.snakes : []) {
    const { status } = snake;
    if (status.state !== pb.SnakeState.ALIVE || !snake.body[0]) continue;
    snake.heading = unpack(moves, moved.size);
    const head = ends.get(status.seat) ?? view.board.next(snake.body[0], snake.heading);
    snake.body.unshift(head);
    view.cellSum += bodyTerm(status.seat, head);
    moved.add(status.seat);
    if (status.growing > 0) {
      status.growing--;
      status.cells++;
    }
  }
  demand(packedBytes(moved.size) === moves.length);
  for (const seat of ends.keys()) {
    demand(moved.has(seat));
    warped.add(seat);
  }
}

function readMeal(view: View, { seat, kind }: pb.Meal): void {
  const head = seated(view, seat).body[0];
  demand(head && view.happened.moved.has(seat));
  if (view.board.contains(head)) clearItem(view, head);
  view.happened.meals.push({ ...head, seat, kind });
}

function readDeath(view: View, death: pb.Death): void {
  if (death.killer !== undefined) seated(view, death.killer);
  cutTail(view, seated(view, death.seat), 0);
  view.happened.deaths.push(death);
}

function applyKeyframe(view: View, keyframe: pb.Keyframe): void {
  const { width, height, seats, origin } = keyframe;
  const traits = keyframe.traits ?? pb.Traits.create();
  demand(Math.min(width, height) >= MIN_SIDE && Math.max(width, height) <= MAX_SIDE);
  demand(seats >= 1 && seats <= MAX_SEATS && (traits.scrolls ? !traits.wrap : origin === 0));
  view.tick = keyframe.tick;
  view.board = new Board(width, height, traits.wrap, origin);
  view.traits = traits;
  view.snakes = Array.from({ length: seats }, (_, seat) => emptySeat(seat));
  view.ground = new Uint8Array(view.board.area);
  view.groundVersion++;
  view.items = new Map();
  view.cellSum = 0n;
  readProgress(view, keyframe.progress ?? pb.Progress.create());
  readGround(view, keyframe.ground);
  readWarps(view, keyframe.warps);
  for (const item of keyframe.items) readItem(view, item);
  for (const status of keyframe.statuses) readStatus(view, status);
  readBodies(view, keyframe.bodies);
  readHealth(view, keyframe.health);
  verify(view, keyframe.check);
  view.happened = new TickEvents();
}

function applyDelta(view: View, delta: pb.Delta): void {
  demand(delta.tick === view.tick + 1);
  view.tick = delta.tick;
  view.happened = new TickEvents();
  if (delta.scrolled) scroll(view);
  readMoves(view, delta);
  for (const meal of delta.meals) readMeal(view, meal);
  for (const death of delta.deaths) readDeath(view, death);
  for (const status of delta.statuses) readStatus(view, status);
  for (const snake of view.snakes) {
    cutTail(view, snake, snake.status.cells);
    if (snake.body.length === 0) view.happened.moved.delete(snake.status.seat);
  }
  readBodies(view, delta.bodies);
  for (const patch of delta.patches) putGround(view, patch, patch.ground);
  for (const item of delta.items) readItem(view, item);
  readHealth(view, delta.health);
  if (delta.progress) readProgress(view, delta.progress);
  view.happened.shed = delta.sheds.map((seat) => seated(view, seat).status.seat);
  verify(view, delta.check);
}

export function apply(view: View, { body }: pb.ServerMessage): Applied {
  try {
    switch (body?.$case) {
      case "delta":
        if (!view.synced) return "nothing";
        applyDelta(view, body.value);
        return "delta";
      case "keyframe":
        applyKeyframe(view, body.value);
        view.synced = true;
        return "keyframe";
      case "room":
        readRoom(view, body.value);
        return "room";
      case "schedule":
        view.schedule = { ...body.value, tickMs: Math.min(Math.max(body.value.tickMs, 1), 60_000) };
        return "room";
      default:
        return "nothing";
    }
  } catch (error) {
    if (!(error instanceof Desync)) throw error;
    view.synced = false;
    view.happened = new TickEvents();
    return "desync";
  }
}
