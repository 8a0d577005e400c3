// Records each mode from the real server, and compares the View with the C++ one after every snapshot.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { FrameReader, frame } from "../../../client/web/src/protocol/framing";
import * as pb from "../../../client/web/src/protocol/messages";
import { ReplayPlayer } from "../../../client/web/src/replay/replay_player";
import { apply } from "../../../client/web/src/view/snapshots";
import { View } from "../../../client/web/src/view/view";
import { programPath, Server, until } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";

const MIN_TICKS = 200;

/** What view_states.cpp prints. */
function stateOf(view: View) {
  const { board, traits: t, progress: p, happened: h } = view;
  const cellAt = (index: number) => ({ x: board.origin + (index % board.width), y: Math.floor(index / board.width) });
  const sorted = (seats: Iterable<number>) => [...seats].sort((a, b) => a - b);
  return {
    tick: view.tick,
    board: [board.width, board.height, board.wrap, board.origin],
    traits: [t.solidTail, t.health, t.rounds, t.scrolls, t.teammatesOverlap],
    progress: [p.phase, p.charm, p.winner ?? null, p.round, p.scrollTicks, p.phaseEndsAt, p.matchEndsAt, p.charmEndsAt],
    contest: [p.teamScores, p.winningTeam, p.heat, p.heats],
    warps: view.warps.map((w) => [w.x, w.y, w.group]),
    snakes: view.snakes.map(({ status: s, health, heading, body }) => ({
      numbers: [s.state, s.cells, s.growing, s.score, s.total, s.wins, s.kills, s.distance, s.startsAt, s.team],
      flags: [s.away, s.entranced, s.warded, s.knockedOut],
      health,
      heading: body.length > 0 ? heading : null,
      body: body.map(({ x, y }) => [x, y]),
    })),
    items: [...view.items.values()].sort((a, b) => a.x - b.x || a.y - b.y).map((i) => [i.x, i.y, i.kind, i.expiresAt]),
    ground: Array.from({ length: board.area }, (_, index) => view.groundAt(cellAt(index))).join(""),
    happened: {
      meals: h.meals.map((m) => [m.seat, m.kind, m.x, m.y]),
      deaths: h.deaths.map((d) => [d.seat, d.cause, d.ground, d.killer ?? null, d.x, d.y, d.score]),
      seats: [sorted(h.moved), sorted(h.spawned), sorted(h.shed), sorted(h.warped)],
      flags: [h.scrolled, h.phaseChanged, h.charmChanged],
    },
  };
}

const framed = (message: pb.ServerMessage) => frame(pb.ServerMessage.encode(message).finish());

/** Checks that both Views agree throughout, and returns their states. */
function compare(messages: pb.ServerMessage[]) {
  const input = Buffer.concat(messages.map(framed));
  const printed = execFileSync(programPath("../tests/view_states"), { input, encoding: "utf8", maxBuffer: 1 << 28 });
  const expected = printed.trim().split("\n");
  const view = new View();
  const states = messages.flatMap((message): ("desync" | ReturnType<typeof stateOf>)[] => {
    const applied = apply(view, message);
    return applied === "desync" ? ["desync"] : applied === "delta" || applied === "keyframe" ? [stateOf(view)] : [];
  });
  assert.equal(states.length, expected.length);
  for (const [index, state] of states.entries()) assert.deepEqual(state, JSON.parse(expected[index] ?? ""));
  return states;
}

type Sight = (view: View) => boolean;
const meal: Sight = ({ happened }) => happened.meals.length > 0;
const death: Sight = ({ happened }) => happened.deaths.length > 0;
const roundOver: Sight = (view) => view.over;
const crossing: Sight = ({ snakes }) => snakes.some(({ body: [a, b] }) => a && b && Math.abs(a.x - b.x) > 1);
const warp: Sight = ({ happened }) => happened.warped.size > 0;
const overlap: Sight = ({ snakes, board }) => {
  const cells = snakes.flatMap(({ body }) => body.map((cell) => board.index(cell)));
  return new Set(cells).size < cells.length;
};

/** Each room is recorded until it has shown all of its sights. */
const ROOMS: [settings: Partial<pb.RoomSettings>, ...sights: Sight[]][] = [
  [{ mode: "classic", firstTo: 100 }, meal, death, roundOver],
  [{ mode: "classic", seats: 64, houseBots: 63, width: 40, height: 40 }, meal, death],
  [{ mode: "wrap" }, meal, death, crossing],
  [{ mode: "maze" }, meal, death, (view) => view.ground.includes(pb.Ground.WALL)],
  [{ mode: "duel", royale: true }, meal, death, roundOver, (view) => view.ground.includes(pb.Ground.HAZARD)],
  [{ mode: "naga" }, death, (view) => view.happened.shed.length > 0, (view) => view.progress.charm === pb.Charm.ACTIVE],
  [{ mode: "endless" }, death, roundOver, (view) => view.happened.scrolled],
  [{ mode: "constrictor", heatSize: 3 }, death, ({ progress }) => progress.heats === 1],
  [{ mode: "classic", map: "gates", teams: 2 }, death, warp, overlap],
];

async function record(server: Server, room: string, [settings, ...sights]: (typeof ROOMS)[number]) {
  const client = new TcpClient(server, room);
  const { session } = client;
  let unseen = sights;
  session.onEvent = (event) => {
    if (event.kind !== "stream" || event.applied !== "delta") return;
    unseen = unseen.filter((sight) => !sight(session.view));
    // Keyframes in mid-play have what the first one lacks: long bodies, skins, a moved origin, jumps.
    if (session.view.tick % 90 === 0 || warp(session.view)) session.send({ $case: "resync", value: {} });
  };
  await client.join({
    room,
    settings: pb.RoomSettings.create({ houseBots: 6, keepBots: true, tickMs: 10, seed: 1n, ...settings }),
  });
  await until(`all sights of ${settings.mode}`, () => unseen.length === 0 && session.view.tick >= MIN_TICKS);
  session.leave();
  client.close();
  const frames = new FrameReader().feed(Buffer.concat(client.received));
  return {
    modes: session.welcome?.modes,
    messages: frames.map((payload) => pb.ServerMessage.decode(payload)),
  };
}

test("the View", async (suite) => {
  const server = await new Server().start();
  const recordings = await Promise.all(ROOMS.map((room, index) => record(server, `room ${index}`, room))).finally(() =>
    server.kill(),
  );
  const naga =
    recordings[5]?.messages.filter(({ body }) => /room|schedule|keyframe|delta/.test(body?.$case ?? "")) ?? [];

  await suite.test("matches the C++ one in every mode that the server has", () => {
    assert.deepEqual(new Set(recordings[0]?.modes?.map(({ name }) => name)), new Set(ROOMS.map(([{ mode }]) => mode)));
    for (const { messages } of recordings) {
      const states = compare(messages);
      assert.ok(states.length > 1 && !states.includes("desync"));
    }
  });

  await suite.test("notices a wrong move and a lost delta as the C++ one does, and recovers at a keyframe", () => {
    const index = naga.findIndex(({ body }) => body?.$case === "delta" && body.value.moves.length > 0);
    const wrong = structuredClone(naga[index]);
    assert.ok(wrong?.body?.$case === "delta");
    wrong.body.value.moves = wrong.body.value.moves.map((byte) => byte ^ 1);
    for (const replacement of [[wrong], []]) {
      const states = compare([...naga.slice(0, index), ...replacement, ...naga.slice(index + 1)]);
      assert.equal(states.filter((state) => state === "desync").length, 1);
      assert.notEqual(states.at(-1), "desync");
    }
  });

  const boardOf = (view: View) => ({ ...stateOf(view), happened: undefined });
  const played = new View();
  const boards = new Map(naga.map((message) => apply(played, message) && [played.tick, boardOf(played)]));
  const header = pb.ReplayHeader.create({ format: 1, info: { lastTick: played.tick } });
  const fileOf = (messages: pb.ServerMessage[]) =>
    Buffer.concat([Buffer.from("SNAKEPIT"), frame(pb.ReplayHeader.encode(header).finish()), ...messages.map(framed)]);
  const file = fileOf(naga);

  await suite.test("is the same after seeking in a replay as after playing up to there", () => {
    const player = new ReplayPlayer(file);
    const firstTick = player.view.tick;
    for (const ticks of [150, 3, 91, 90, 89, 0, 120]) {
      player.seek(10 * ticks);
      assert.deepEqual(boardOf(player.view), boards.get(firstTick + ticks));
    }
    player.step(-1);
    assert.deepEqual(boardOf(player.view), boards.get(firstTick + 119));
    player.paused = false;
    player.advance(1e9);
    assert.deepEqual([player.ended, player.flaw, player.view.tick], [true, "", played.tick]);
  });

  await suite.test("has what bots printed on the tick that they were answering", () => {
    const printing = naga.flatMap((message) => {
      const value = { seat: 1, text: `${message.body?.$case === "delta" && message.body.value.tick}\n` };
      const output = pb.ServerMessage.create({ body: { $case: "botOutput", value } });
      return message.body?.$case === "delta" && message.body.value.tick % 2 === 0
        ? [message, output, output]
        : [message];
    });
    const player = new ReplayPlayer(fileOf(printing));
    player.seek(1000);
    for (const ticks of [1, 1, -1, -1, -1] as const) {
      player.step(ticks);
      const { tick } = player.view;
      assert.deepEqual(player.botOutputs(), tick % 2 ? [] : [{ seat: 1, text: `${tick}\n${tick}\n` }]);
    }
  });

  await suite.test("shows a cut or damaged replay as far as it is good", () => {
    assert.throws(() => new ReplayPlayer(file.subarray(1)), /not a Snakepit replay/);
    assert.throws(() => new ReplayPlayer(file.subarray(0, 20)), /before its first tick/);
    const middle = file.length >> 1;
    for (const [bytes, flaw] of [
      [file.subarray(0, middle), /cut off/],
      [Buffer.from(file).fill(0xff, middle, middle + 40), /damaged/],
    ] as const) {
      const player = new ReplayPlayer(bytes);
      player.advance(1e9);
      assert.match(player.flaw, flaw);
      assert.ok(player.ended && player.view.tick > 20 && player.view.tick < played.tick);
      assert.deepEqual(boardOf(player.view), boards.get(player.view.tick));
    }
  });
});
