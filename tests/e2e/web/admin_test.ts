// The operator's page and its routes, on one server and in a cluster.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { query } from "../../../client/web/src/bots/protocol";
import { askAboutMaps, bytesOf } from "../../../client/web/src/maps/requests";
import type * as pb from "../../../client/web/src/protocol/messages";
import { scrollsSideways } from "../../support/web/bots";
import { DESKTOP, PHONE } from "../../support/web/browser";
import { newFolder, programPath, Server, until } from "../../support/web/programs";
import { TcpClient } from "../../support/web/tcp_client";
import { browserTest, SAFE_ROOM } from "./fixture";

const HTTP = ["--http", "127.0.0.1:0"];
const WITH_TOKEN = [...HTTP, "--admin-token", "sesame"];

async function admin(server: Server, route: string, body?: object) {
  const response = await fetch(`http://${server.httpAddress}/v1/admin/${route}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: "Bearer sesame" },
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  assert.equal(response.status, 200, text);
  return JSON.parse(text);
}

const linkOf = (server: Server) =>
  execFileSync(programPath("snakepit-server"), ["admin-link", "--http", server.httpAddress], { stdio: "pipe" })
    .toString()
    .trim();

const heard = (client: TcpClient) => Buffer.concat(client.received).toString("latin1");

async function signedIn(server: Server, name: string): Promise<TcpClient> {
  const client = new TcpClient(server, name);
  await until("a welcome", () => client.session.link === "online");
  return client;
}

async function shareMap({ session }: TcpClient, name: string) {
  const { source } = await askAboutMaps(session, { $case: "generate", value: { width: 20, height: 15 } });
  return askAboutMaps(session, { $case: "share", value: { name, text: bytesOf(source.text) } });
}

/** Asks for every replay and the duel's leaderboard, and returns the replays' ids. */
async function fetchEverything({ session }: TcpClient): Promise<bigint[]> {
  await session.query({ $case: "getLeaderboard", value: { mode: "duel" } });
  const list = await session.query({ $case: "listReplays", value: {} });
  assert.ok(list.$case === "replays");
  const ids = list.value.replays.map(({ id }) => id);
  for (const id of ids) await session.query({ $case: "getReplay", value: { id } });
  return ids;
}

/** Ann and Mallory play a duel in Ann's room, which lasts. Returns once there is a replay. */
async function playDuel(server: Server): Promise<[TcpClient, TcpClient]> {
  const settings: pb.Fields<typeof pb.RoomSettings> = {
    mode: "duel",
    tickMs: 20,
    houseBots: 0,
    hold: true,
    firstTo: 1,
  };
  const ann = await new TcpClient(server, "Ann").join({ room: "den", settings });
  const mallory = await new TcpClient(server, "Mallory").join({ room: "den" });
  ann.session.send({ $case: "start", value: {} });
  await until("a replay", async () => (await admin(server, "replays")).replays.length > 0);
  return [ann, mallory];
}

async function checkErasing(server: Server, other: Server): Promise<void> {
  const [ann, mallory] = await playDuel(server);
  await shareMap(mallory, "swamp");
  await query(mallory.session, { $case: "newLeague", value: { name: "pond" } }, "league");
  await ann.session.query({ $case: "report", value: { name: "mallory" } });
  const before = await signedIn(other, "Before");
  const replays = await fetchEverything(before);
  assert.match(heard(before), /Mallory/);
  const { players } = await admin(other, "players?q=mall");
  assert.deepEqual(players, [{ name: "Mallory", room: "den", address: "127.0.0.1" }]);
  assert.equal((await admin(other, "rooms?q=DE")).rooms[0].players, 2);
  const { key } = await admin(other, "watch?room=den");
  assert.match(key, /^\w+$/);

  assert.deepEqual(await admin(other, "erase", { player: "mallory" }), { changed: true });
  await until("the kick", () => heard(mallory).includes("has erased your player"));
  const isGone = async () => {
    const after = await new TcpClient(server, "After").join({ room: "den", watch: true });
    assert.deepEqual((await fetchEverything(after)).slice(-replays.length), replays);
    assert.match(heard(after), /Erased \d+/);
    assert.doesNotMatch(heard(after), /Mallory/);
    after.close();
  };
  await isGone();
  await until("the store to be rewritten", async () => (await admin(other, "overview")).names_being_hidden === 0);
  await isGone();
  for (const list of ["players?offline=true", "replays", "maps", "leagues", "bots", "reports", "log"])
    assert.doesNotMatch(JSON.stringify(await admin(other, list)), /mallory|swamp|pond/i, list);
}

async function withServers(flags: string[][], body: (...servers: Server[]) => Promise<void>): Promise<void> {
  const servers: Server[] = [];
  try {
    for (const each of flags) servers.push(await new Server([...WITH_TOKEN, ...each]).start());
    await body(...servers);
  } finally {
    for (const server of servers) await server.kill();
  }
}

test("an erased name leaves every list, room and replay, and others keep their replays", () =>
  withServers([[]], async (server) => {
    await checkErasing(server, server);
    execFileSync(programPath("snakepit-server"), ["check", "--data", server.data]);
  }));

const postgres = process.env.SNAKEPIT_TEST_POSTGRES;
test("one node lists and erases the player of another", { skip: !postgres && "It needs scripts/postgres run." }, () => {
  const database = `admin_${process.pid}`;
  execFileSync("psql", [`${postgres}`, "--quiet", "--command", `CREATE DATABASE ${database}`]);
  const flagsOf = (node: string) => ["--store", `${postgres}&dbname=${database}`, "--node-id", node];
  return withServers([flagsOf("a")], async (a) => {
    // The room is made before there is another node to send it to.
    await new TcpClient(a, "Ann", "a secret for tests").join({ room: "hall", settings: SAFE_ROOM });
    await withServers([flagsOf("b")], async (b) => {
      await checkErasing(a, b);
      const { nodes, store } = await admin(b, "overview");
      assert.deepEqual(
        nodes.map(({ id, healthy }: { id: string; healthy: boolean }) => [id, healthy]),
        [
          ["b", true],
          ["a", true],
        ],
      );
      assert.ok(store.bytes > 0);
      assert.match(linkOf(b), /\/admin#link=/);
    });
  });
});

test("a copy to PostgreSQL has the reports and the log", { skip: !postgres && "It needs scripts/postgres run." }, () =>
  withServers([[]], async (server) => {
    const store = `${postgres}&dbname=copied_${process.pid}`;
    execFileSync("psql", [`${postgres}`, "--quiet", "--command", `CREATE DATABASE copied_${process.pid}`]);
    await signedIn(server, "Bob");
    await signedIn(server, "Cy");
    await (await signedIn(server, "Ann")).session.query({ $case: "report", value: { name: "Bob" } });
    await admin(server, "erase", { player: "Cy" });
    const lists = (of: Server) => Promise.all([admin(of, "reports"), admin(of, "log")]);
    const before = await lists(server);
    await server.kill();
    execFileSync(programPath("snakepit-server"), ["copy", "--data", server.data, "--store", store]);
    await withServers([["--store", store]], async (node) => assert.deepEqual(await lists(node), before));
  }),
);

test("with no store, an erased player is put out and can start afresh", () =>
  withServers([["--no-store"]], async (server) => {
    const first = await new TcpClient(server, "Ann").join({ room: "den", settings: SAFE_ROOM });
    await admin(server, "erase", { player: "Ann" });
    await until("the kick", () => heard(first).includes("has erased your player"));
    const second = await new TcpClient(server, "Ann").join({ room: "den", settings: SAFE_ROOM });
    assert.notEqual(second.session.identity.player, first.session.identity.player);
    assert.equal((await admin(server, "overview")).store, null);
  }));

test("a rename reaches a suspended room and its replay, even across a crash", () =>
  withServers([[]], async (server) => {
    for (const client of await playDuel(server)) client.close();
    await until(
      "the room to be suspended",
      async () => (await admin(server, "rooms")).rooms[0].activity === "suspended",
    );
    await admin(server, "rename", { player: "Mallory", name: "Molly" });
    await server.kill();
    await server.start();
    const ann = await new TcpClient(server, "Ann").join({ room: "den" });
    await fetchEverything(ann);
    assert.match(heard(ann), /Molly/);
    assert.doesNotMatch(heard(ann), /Mallory/);
  }));

test("a replay, a map, a bot and a league can each be deleted, and the log says so", () =>
  withServers([[]], async (server) => {
    const [ann] = await playDuel(server);
    await shareMap(ann, "swamp");
    await query(ann.session, { $case: "newLeague", value: { name: "pond" } }, "league");
    const source = bytesOf("function move(board) return board.you.heading end");
    await query(ann.session, { $case: "submit", value: { source } }, "submitted");
    for (const [kind, list, keys] of [
      ["replay", "replays", ["replay"]],
      ["map", "maps", ["map"]],
      ["bot", "bots", ["player", "league"]],
      ["league", "leagues", ["league"]],
    ] as const) {
      const rows = (await admin(server, list))[list];
      const body = Object.fromEntries(keys.map((key) => [key, rows.at(-1)[key]]));
      assert.deepEqual(await admin(server, `delete-${kind}`, body), { changed: true });
      assert.deepEqual((await admin(server, list))[list], rows.slice(0, -1));
      assert.equal((await admin(server, "log")).log[0].action, `delete-${kind}`);
    }
  }));

test("the operator can watch a private room, and a daily run that is closed to others", () =>
  withServers([[]], async (server) => {
    await new TcpClient(server, "Ann").join({ room: "den", settings: SAFE_ROOM, password: bytesOf("secret") });
    await new TcpClient(server, "Bob").join({ daily: true });
    const { players } = await admin(server, "players");
    assert.equal(players.length, 2);
    for (const { room } of players) {
      const { key } = await admin(server, `watch?room=${room}`);
      await new TcpClient(server).join({ room, watch: true, inviteKey: key });
    }
  }));

test("a word list refuses names of players, rooms, maps and leagues", () => {
  const file = join(newFolder(), "words.txt");
  writeFileSync(file, "toad\r\n");
  return withServers([["--word-list", file]], async (server) => {
    const refusal = /does not allow that name/;
    const toad = new TcpClient(server, "T0ad");
    const ann = await signedIn(server, "Ann");
    const bob = await signedIn(server, "Bob");
    bob.session.send({ $case: "join", value: { room: "toad hall" } });
    await until("two refusals", () => refusal.test(heard(toad)) && refusal.test(heard(bob)));
    await assert.rejects(ann.session.changeAccount({ $case: "rename", value: "t o a d" }), refusal);
    await assert.rejects(shareMap(ann, "Toads"), refusal);
    await assert.rejects(query(ann.session, { $case: "newLeague", value: { name: "tóad" } }, "league"), refusal);
  });
});

test("a line that was never said cannot be reported", () =>
  withServers([[]], async (server) => {
    const [ann, bob] = [await signedIn(server, "Ann"), await signedIn(server, "Bob")];
    const report = { player: bob.session.identity.player, line: "forged" };
    await assert.rejects(ann.session.query({ $case: "report", value: report }));
    assert.deepEqual(await admin(server, "reports"), { reports: [] });
  }));

test("the metrics have the store's size and the free disk", () =>
  withServers([[]], async (server) => {
    const scrape = async () => (await fetch(`http://${server.httpAddress}/metrics`)).text();
    await until("the store to be measured", async () => (await scrape()).includes("snakepit_store_bytes"));
    assert.match(
      await scrape(),
      /^snakepit_store_bytes [1-9].*^snakepit_replay_bytes 0.*^snakepit_disk_free_bytes [1-9]/ms,
    );
  }));

browserTest("a name on a leaderboard can be reported", WITH_TOKEN, async ({ server, site, visitor }) => {
  const rude = await new TcpClient(server, "Rude").join({ daily: true });
  const pupil = await visitor(PHONE);
  await until("a score", async () => {
    const board = await rude.session.query({ $case: "getLeaderboard", value: { mode: "daily" } });
    return board.$case === "leaderboard" && board.value.standings.length > 0;
  });
  await pupil.page.goto(`${site}daily`);
  await pupil.page.getByText("Report a name").click();
  await pupil.page.getByRole("combobox").selectOption({ label: "Rude" });
  await pupil.press("Report");
  await pupil.sees("will see your report");
  assert.equal((await admin(server, "reports")).reports[0].player, "Rude");
});

browserTest("an operator with only a link acts on a report", HTTP, async ({ server, site, visitor }) => {
  const [operator, pupil] = [await visitor(DESKTOP), await (await visitor(PHONE)).drawSlowly()];
  const rude = await new TcpClient(server, "<b>Rude</b>").join({ room: "7B", settings: { ...SAFE_ROOM, hold: true } });
  await pupil.joinsAfter(() => pupil.page.goto(`${site}r/7B`));
  rude.session.send({ $case: "say", value: { what: { $case: "text", value: "<i>boo</i>" } } });
  await pupil.sees("<i>boo</i>");
  await pupil.press(/Rude/);
  await pupil.press('Report "<i>boo</i>"');
  await pupil.sees("will see your report");

  const link = linkOf(server);
  await operator.page.goto(link);
  await operator.sees("Healthy");
  await operator.press("Announce restart");
  await operator.press("Announce");
  await pupil.sees("The server will restart in 2 minutes.");

  await operator.page.getByRole("link", { name: "Players" }).click();
  await operator.fill("Search", "rude");
  await operator.page.getByRole("row").nth(2).waitFor({ state: "detached" });
  await operator.press("Manage");
  await operator.press("Ban address");
  await operator.sees("This also puts out 1 other player");
  await operator.press("Cancel");

  await operator.page.setViewportSize({ width: 360, height: 700 });
  await operator.page.getByRole("link", { name: "Reports" }).click();
  await operator.sees("<i>boo</i>");
  assert.equal(await scrollsSideways(operator), false);
  await operator.press("Manage");
  await operator.press("Erase");
  await operator.sees("cannot be undone");
  await operator.press("Erase");
  await operator.sees("There are no reports.");

  await operator.press("Sign out");
  await operator.sees("admin token");
  await operator.page.goto(link);
  await operator.sees("That link has been used");
  // Chromium logs each refusal.
  operator.errors.splice(0, Infinity, ...operator.errors.filter((error) => !error.includes("status of 403")));
});
