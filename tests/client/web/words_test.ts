// Links, the code of a name, and what the screens say.
import assert from "node:assert/strict";
import { test } from "node:test";
import { KillFeed } from "../../../client/web/src/app/kill_feed";
import { codeOf, identityIn, namePathOf, pathOf, type Route, routeOf } from "../../../client/web/src/app/links";
import { isSuggested, suggestName } from "../../../client/web/src/app/names";
import { bannerOf } from "../../../client/web/src/app/narration";
import { settingsFor, withMode } from "../../../client/web/src/app/room_options";
import * as pb from "../../../client/web/src/protocol/messages";
import { emptySeat, View } from "../../../client/web/src/view/view";

const ROOT = new URL("https://example.org/games/snake/");

test("a link leads back to its room or replay, whatever the name", () => {
  const rooms = ["den", "a/b?c#d", "100%", "..", ".", "蛇 の 巣", "%2F", "a\\b"];
  const routes: Route[] = [
    { kind: "home" },
    { kind: "replay", id: 2n ** 62n },
    ...rooms.map((room, index): Route => ({ kind: "room", room, key: index % 2 ? "k+/=" : "", watch: index > 3 })),
  ];
  for (const route of routes) assert.deepEqual(routeOf(new URL(pathOf(route), ROOT), ROOT), route);
  assert.deepEqual(routeOf(new URL("r/100%", ROOT), ROOT), { kind: "room", room: "100%", key: "", watch: false });
  assert.deepEqual(routeOf(new URL("replay/x", ROOT), ROOT), { kind: "home" });
});

test("a name's code is read as people paste it, and a part of one is refused", () => {
  const identity = { name: "Ada: 100%", secret: "0123456789abcdef".repeat(3) };
  const code = codeOf(identity);
  const capitals = code.replace(identity.secret, identity.secret.toUpperCase());
  for (const text of [code, `\uFEFF  ${code} \r\n`, capitals, `${ROOT}${namePathOf(identity)}\n`]) {
    assert.deepEqual(identityIn(text), identity);
  }
  for (const text of ["", "Ada", identity.secret, code.slice(40), "#key=abc"])
    assert.equal(identityIn(text), undefined);
});

test("a suggested name fits the limit and is known for one", () => {
  for (const name of Array.from({ length: 500 }, suggestName)) assert.ok(name.length <= 20 && isSuggested(name), name);
  assert.ok(!isSuggested("Ada Lovelace 36"));
});

test("another mode resets a target whose meaning changes", () => {
  const duel = { ...settingsFor("duel"), firstTo: 5, seats: 4 };
  const choice = (mode: string, royale: boolean) => ({ name: mode, summary: "", mode, royale });
  assert.deepEqual(withMode(duel, choice("classic", false)), { ...duel, mode: "classic", firstTo: 0 });
  assert.equal(withMode(duel, choice("duel", true)).firstTo, 5);
});

function roomOf(...names: string[]): View {
  const view = new View();
  view.room.members = names.map((name, seat) => pb.Member.create({ name, seat }));
  view.snakes = names.map((_, seat) => emptySeat(seat));
  return view;
}

test("two snakes that die head-on are told once", () => {
  const view = roomOf("Ada", "Bo", "Cy");
  view.happened.deaths = [0, 1].map((seat) => pb.Death.create({ seat, killer: 1 - seat, cause: pb.Cause.HEAD }));
  const told = (own: number | undefined) => {
    const feed = new KillFeed();
    feed.take(view, own, 0);
    return feed.entries.map(({ text }) => text);
  };
  assert.deepEqual(
    [told(0), told(1), told(undefined)],
    [["You met Bo head-on"], ["You met Ada head-on"], ["Ada met Bo head-on"]],
  );
});

test("a match's result shares places, and includes the player however far down", () => {
  const view = roomOf("A", "B", "C", "D", "E", "F", "G");
  view.traits.rounds = true;
  view.progress = pb.Progress.create({ phase: pb.Phase.MATCH_OVER, winner: 1 });
  for (const { status } of view.snakes) status.wins = [3, 5, 3, 2, 2, 1, 0][status.seat] ?? 0;
  const banner = bannerOf(view, { seat: 6, live: true, untilMs: 0, newBest: false });
  assert.equal(banner?.headline, "B wins the match");
  assert.deepEqual(banner?.lines, ["1. B: 5", "2. A: 3", "2. C: 3", "4. D: 2", "4. E: 2", "7. G: 0"]);
});
