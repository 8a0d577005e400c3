// Links, the code of a name, and what the screens say.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Chat, clipMessage } from "../../../client/web/src/app/chat";
import { KillFeed } from "../../../client/web/src/app/kill_feed";
import { asCode, identityIn, pathOf, type Route, routeOf } from "../../../client/web/src/app/links";
import { guestName, isSuggested, shortenNames, suggestName } from "../../../client/web/src/app/names";
import { alertOf, bannerOf, deathLine, factsOf, readiness, spokenText } from "../../../client/web/src/app/narration";
import { resultsCsv, resultsHeadline } from "../../../client/web/src/app/results";
import { changed, settingsFor } from "../../../client/web/src/app/room_options";
import * as pb from "../../../client/web/src/protocol/messages";
import { COLOURS, numberedLook, PATTERNS, teamName } from "../../../client/web/src/view/looks";
import { emptySeat, View } from "../../../client/web/src/view/view";
import { readCases } from "./cases";

const ROOT = new URL("https://example.org/games/snake/");

test("a link leads back to its room or replay, whatever the name", () => {
  const rooms = ["den", "a/b?c#d", "100%", "..", ".", "蛇 の 巣", "%2F", "a\\b"];
  const roles = ["player", "watch", "screen", "controller"] as const;
  const routes: Route[] = [
    { kind: "home" },
    { kind: "replay", id: 2n ** 62n },
    ...rooms.map(
      (room, index): Route => ({
        kind: "room",
        room,
        key: index % 2 ? "k+/=" : "",
        role: roles[index >> 1] ?? "player",
      }),
    ),
  ];
  for (const route of routes) assert.deepEqual(routeOf(new URL(pathOf(route), ROOT), ROOT), route);
  assert.deepEqual(routeOf(new URL("r/100%", ROOT), ROOT), { kind: "room", room: "100%", key: "", role: "player" });
  assert.deepEqual(routeOf(new URL("replay/x", ROOT), ROOT), { kind: "home" });
});

test("a saved name's code or link is read as people paste it, and a part of one is refused", () => {
  const identity = { name: "Ada: 100%", secret: "0123456789abcdef".repeat(3) };
  const code = `${identity.secret}:${identity.name}`;
  const capitals = code.replace(identity.secret, identity.secret.toUpperCase());
  for (const text of [code, `\uFEFF  ${code} \r\n`, capitals, `${ROOT}#name=${encodeURIComponent(code)}\n`]) {
    assert.deepEqual(identityIn(text), identity);
  }
  for (const text of ["", "Ada", identity.secret, code.slice(40), "#key=abc"])
    assert.equal(identityIn(text), undefined);
});

test("a suggested name fits the limit and is known for one", () => {
  for (const name of Array.from({ length: 500 }, suggestName)) assert.ok(name.length <= 20 && isSuggested(name), name);
  assert.ok(!isSuggested("Ada Lovelace 36"));
});

test("a room's code is known however it is typed", () => {
  for (const typed of ["K7MQ-4XPA", " k7mq 4xpa ", "K7MQ4XPA", "Ｋ７ＭＱ－４ＸＰＡ"])
    assert.equal(asCode(typed), typed);
  for (const name of ["den", "K7MQ-4XP", "K7MQ-4XPO", "classic-1"]) assert.equal(asCode(name), "");
});

test("a guest's name is marked, numbered and within the limit", () => {
  assert.deepEqual(
    [guestName("Sam", 1), guestName("Sam", 2), guestName("Maximilian the Great", 12), guestName("蛇".repeat(10), 1)],
    ["Sam (guest)", "Sam (guest 2)", "Maximilia (guest 12)", "蛇蛇蛇蛇蛇蛇 (guest)"],
  );
});

test("shortened names can be told apart, wherever they differ", () => {
  const makers = [
    (n: number) => `survivor-5620-${n}`,
    (n: number) => `${n} of the long table`,
    (n: number) => `the robot ${n} of Ada`,
    (n: number) => `Cheeky Squiggle ${n}`,
  ];
  for (const make of makers) {
    const short = shortenNames(
      Array.from({ length: 64 }, (_, n) => make(n + 1)),
      11,
    );
    assert.equal(new Set(short).size, 64);
    assert.deepEqual(
      short.filter((name) => name.length > 11),
      [],
    );
  }
  assert.deepEqual(shortenNames(["Ada", "Ada Lovelace King", "survivor-5620-12"], 11), [
    "Ada",
    "Ada Lovela…",
    "survivo…-12",
  ]);
});

const WELCOME = pb.Welcome.create({
  modes: [{ name: "duel", rounds: true }, { name: "constrictor", rounds: true }, { name: "classic" }],
  roomOptions: [
    { field: "mode", notInCup: true },
    { field: "map", notInCup: true, resetByModes: ["endless"] },
    { field: "seats" },
    { field: "choose_teams", needsTeams: true },
    { field: "first_to", resetByRounds: true, resetByCup: true },
    { field: "of_the_future", notInCup: true },
  ],
});

test("a change of the form resets only the settings that it rules out or gives another meaning", () => {
  const before = { ...settingsFor("duel"), seats: 9, firstTo: 5, teams: 2, chooseTeams: true, map: "garden" };
  const cases: [Partial<pb.RoomSettings>, Partial<pb.RoomSettings>][] = [
    [{ mode: "constrictor" }, {}],
    [{ mode: "classic" }, { firstTo: 0 }],
    [{ mode: "endless" }, { firstTo: 0, map: "" }],
    [{ teams: 0 }, { chooseTeams: false }],
    [{ cup: ["classic", "duel"] }, { mode: "classic", firstTo: 0, map: "" }],
  ];
  for (const [change, reset] of cases)
    assert.deepEqual(changed(before, change, WELCOME), { ...before, ...change, ...reset });
});

test("a cup keeps its target as its games change, and its first mode when it ends", () => {
  const cup = { ...settingsFor("duel"), cup: ["duel", "classic"], firstTo: 2 };
  assert.equal(changed(cup, { cup: ["classic", "duel"] }, WELCOME).firstTo, 2);
  assert.deepEqual(changed(cup, { cup: [] }, WELCOME), settingsFor("duel"));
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
    feed.onSnapshot(view, own, 0);
    return feed.entries.map(({ text }) => text);
  };
  assert.deepEqual(
    [told(0), told(1), told(undefined)],
    [["You met Bo head-on"], ["You met Ada head-on"], ["Ada met Bo head-on"]],
  );
});

test("a death from before a reload is told from the room's state", () => {
  const view = roomOf("Ada");
  Object.assign(view.member(0) ?? {}, { cause: pb.Cause.SNAKE, killer: "Bo" });
  const told = [pb.SnakeState.DEAD, pb.SnakeState.WAITING].map((state) => {
    Object.assign(view.snake(0)?.status ?? {}, { state });
    const feed = new KillFeed();
    feed.onSnapshot(view, 0, 0);
    return feed.own?.text;
  });
  assert.deepEqual(told, ["You ran into Bo", undefined]);
});

test("a lobby says what it waits for", () => {
  const view = roomOf("Ada", "Bo");
  const said = (change: Partial<pb.RoomState>, ...ready: boolean[]) => {
    Object.assign(view.room, change);
    for (const member of view.room.members) member.ready = ready[member.seat] ?? false;
    return readiness(view, { live: true, untilMs: 29_500, newBest: false });
  };
  assert.equal(said({ host: "Cy" }, true), "1 of 2 ready. Waiting for Bo");
  assert.equal(said({}, true, true), "2 of 2 ready. Waiting for Cy to start");
  assert.equal(said({ host: "", untilUs: 1n }, true), "1 of 2 ready. Starting in 30");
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

test("the end of a match counts down to what follows", () => {
  const view = roomOf("Ada");
  view.progress = pb.Progress.create({ phase: pb.Phase.MATCH_OVER, phaseEndsAt: view.tick + 1 });
  const footer = () => bannerOf(view, { live: true, untilMs: 0, newBest: false })?.footer ?? "";
  assert.match(footer(), /^Next match in /);
  view.settings.hold = true;
  assert.match(footer(), /^Back to the lobby in /);
});

test("a screen reader hears how many runs are left, and one stop after each line", () => {
  const lines = ["Score 12 - a new personal best!", "You rank 2"];
  assert.equal(
    spokenText({ kind: "gameOver", headline: "Game over", lines, footer: "2 runs left today" }),
    "Game over. Score 12 - a new personal best! You rank 2. 2 runs left today",
  );
});

test("teams, heats and cups are named", () => {
  const view = roomOf("Ada", "Bo");
  const viewer = { seat: 0, live: true, untilMs: 0, newBest: false, bestHere: 0 };
  const own = view.snake(0)?.status ?? assert.fail();
  view.traits.rounds = true;
  view.room.activity = pb.Activity.RUNNING;
  view.room.cupGame = 2;
  view.settings = pb.RoomSettings.create({ mode: "duel", cup: ["naga", "duel"], firstTo: 3 });
  view.progress = pb.Progress.create({ phase: pb.Phase.PLAYING, round: 2, heat: 2, heats: 4 });
  assert.deepEqual(factsOf(view), ["Cup game 2 of 2", "Heat 2 of 4", "duel"]);
  assert.equal(alertOf(view, viewer)?.text, "Waiting for your heat");
  own.knockedOut = true;
  view.progress.heats = 1;
  assert.deepEqual([factsOf(view)[1], alertOf(view, viewer)?.text], ["Final", "You are knocked out"]);

  view.progress = pb.Progress.create({ phase: pb.Phase.ROUND_OVER, round: 3, winningTeam: 2, teamScores: [1, 2] });
  const { headline, lines } = bannerOf(view, viewer) ?? assert.fail();
  assert.deepEqual([headline, lines], ["Orange team wins round 3", ["Green 1 · Orange 2"]]);
  own.team = 2;
  assert.equal(bannerOf(view, viewer)?.headline, "Your team wins round 3!");
});

test("the last game of a cup names the cup's winner, who may have left", () => {
  const players = [{ name: "Ada", place: 1 }];
  const cupStandings = [
    { name: "Bo", place: 1 },
    { name: "Ada", place: 2 },
  ];
  const headlines = [1, 2].map((cupGame) =>
    resultsHeadline(pb.Results.create({ players, cupStandings, cupGame, cupGames: 2 })),
  );
  assert.deepEqual(headlines, ["Ada wins game 1 of 2", "Bo wins the cup"]);
  assert.equal(resultsHeadline(pb.Results.create({ players: [{ place: 1 }, { place: 1 }] })), "A draw in the match");
});

/** The fields after `kind` of each line of the shared cases that starts with it. */
function wordCases(kind: string): string[][] {
  const cases = readCases("words.txt").filter((line) => line.startsWith(`${kind} | `));
  assert.ok(cases.length > 0);
  return cases.map((line) => line.split(" | ").slice(1));
}

test("colours are the shared ones", () => {
  assert.deepEqual(
    COLOURS.map((colour, number) => [`${number}`, ...colour]),
    wordCases("colour"),
  );
});

test("patterns are the shared ones", () => {
  for (const [number, name] of wordCases("pattern")) assert.equal(PATTERNS[Number(number)], name);
});

test("teams are the shared ones", () => {
  for (const [number, name] of wordCases("team")) assert.equal(teamName(Number(number)), name);
});

test("death lines are the shared ones", () => {
  for (const [cause, ground, line] of wordCases("death"))
    assert.equal(deathLine(pb.Death.create({ cause: Number(cause), ground: Number(ground) }), "Ada", "Bo"), line);
});

test("a spreadsheet reads every name in the results as text", () => {
  for (const [name, field] of wordCases("csv")) {
    const player = { place: 1, name, team: 2, score: 30, best: 20, kills: 4, cause: pb.Cause.HEAD, killer: name };
    assert.equal(
      resultsCsv(pb.Results.create({ mode: "naga", players: [player] })),
      "\uFEFFplace,name,team,mode,score,best,kills,last_death,killer,cup_points,cup_place\r\n" +
        `1,${field},Orange,naga,30,20,4,head,${field},,\r\n`,
    );
  }
});

test("a cup's saved results are the shared ones", () => {
  const players = wordCases("cup_player").map(([name, player = "", ...numbers]) => {
    const [place, score, best, kills] = numbers.map(Number);
    return { name, player: BigInt(player), place, score, best, kills };
  });
  const cupStandings = wordCases("cup_standing").map(([name, player = "", place, points, played = ""]) => {
    const games = played.split(" ").map((each) => {
      const [game, place, score, points] = each.split(":").map(Number);
      return { game, place, score, points };
    });
    return { name, player: BigInt(player), place: Number(place), points: Number(points), games };
  });
  const cup = { cupGame: 2, cupGames: 3, cupModes: ["classic", "duel", "naga"], cupStandings };
  assert.equal(
    resultsCsv(pb.Results.create({ mode: "duel", players, ...cup })),
    `\uFEFF${wordCases("cup_csv").join("\r\n")}\r\n`,
  );
});

test("a message is cut to 120 columns", () => {
  const kept = ["a", "蛇", "🐍", "e\u0301"].map((text) => clipMessage(text.repeat(200)).length / text.length);
  assert.deepEqual(kept, [120, 60, 60, 120]);
});

test("a refused line comes back ahead of what was typed since", () => {
  const chat = new Chat(() => true);
  chat.draft = "wor";
  chat.restore("hello");
  assert.equal(chat.draft, "hello wor");
});

test("emotes fade, and muting hides one person's chat or all of it", () => {
  let wanted = true;
  const chat = new Chat(() => wanted);
  chat.add(pb.Said.create({ seat: 0, name: "Ada", say: { what: { $case: "text", value: "hi" } } }), 1n, 0);
  chat.add(pb.Said.create({ seat: 1, name: "Bo", say: { what: { $case: "emote", value: pb.Emote.NICE } } }), 2n, 0);
  const shown = (now: number) => [chat.lines.map(({ text }) => text), [...chat.emotes(now)]];
  assert.deepEqual(shown(100), [["hi", "Nice!"], [[1, "Nice!"]]]);
  assert.deepEqual(shown(9000), [["hi", "Nice!"], []]);
  chat.toggleMuted(2n);
  assert.deepEqual(shown(100), [["hi"], []]);
  wanted = false;
  assert.deepEqual(shown(100), [[], []]);
});

test("seats that a replay gives no look all differ", () => {
  const count = COLOURS.length * PATTERNS.length;
  assert.equal(new Set(Array.from({ length: count }, (_, seat) => JSON.stringify(numberedLook(seat)))).size, count);
});
