// The logic of the bot editor and the league pages.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CompletionContext } from "../../../client/web/node_modules/@codemirror/autocomplete/dist/index.js";
import { EditorState } from "../../../client/web/node_modules/@codemirror/state/dist/index.js";
import { unzipSync } from "../../../client/web/node_modules/fflate";
import {
  editorAddressOf,
  editorPath,
  leagueAddressOf,
  leagueIn,
  leaguePath,
} from "../../../client/web/src/bots/addresses";
import { completeLua } from "../../../client/web/src/bots/editor/completion";
import { Drafts } from "../../../client/web/src/bots/editor/drafts";
import { problemMarks, setMarks } from "../../../client/web/src/bots/editor/problem_marks";
import { BOARD_MEMBERS, REFERENCE, SNAKE_FIELDS } from "../../../client/web/src/bots/editor/reference";
import { encodeScript, readScriptFile } from "../../../client/web/src/bots/editor/script_file";
import { matchCommand, scriptsZip, standingsCsv } from "../../../client/web/src/bots/leagues/downloads";
import { chooseGame, type Turns, varied } from "../../../client/web/src/bots/leagues/turns";
import { BotGame, BotStanding, FinalTable, League, MAX_SCRIPT_BYTES } from "../../../client/web/src/bots/protocol";
import { replayUpTo } from "../../../client/web/src/bots/viewer/position";
import { headlineOf, wilsonInterval } from "../../../client/web/src/bots/words";
import { frame } from "../../../client/web/src/protocol/framing";
import * as pb from "../../../client/web/src/protocol/messages";

const cppSource = (path: string) => readFileSync(`${process.env.SNAKEPIT_SOURCE_DIR}/${path}`, "utf8");

test("the reference has every name of the sandbox's board, and no other", () => {
  const sandbox = cppSource("common/script/board_table.cpp") + cppSource("common/script/board_functions.cpp");
  const names = Array.from(sandbox.matchAll(/\{"(\w+)", (?:\[\]\(B b\)|\w+\})/g), ([, name]) => name);
  // `you` is set together with `snakes`, so it has no row there.
  assert.deepEqual(BOARD_MEMBERS.map(({ name }) => name).sort(), [...names, "you"].sort());
});

test("the reference has every field of a snake", () => {
  const fields = /kSnakeFields = "(.*)"/.exec(cppSource("common/script/lint.cpp"))?.[1];
  assert.deepEqual(SNAKE_FIELDS, fields?.split(" "));
});

test("the reference shows none of the manual's markup but code", () => {
  assert.doesNotMatch(JSON.stringify(REFERENCE), /\]\(|\*\*|```|\|--|## /);
});

function offers(text: string): string[] {
  const result = completeLua(new CompletionContext(EditorState.create({ doc: text }), text.length, false));
  return result?.options.map(({ label }) => label) ?? [];
}

for (const [what, text, expected] of [
  ["the board's names", "board.f", ["food", "flood"]],
  ["the board's names for a simulated board", "local after = board.simulate('up')\nafter.te", ["territory"]],
  ["a snake's fields", "board.you.hea", ["head", "heading", "health"]],
  ["a cell's fields", "board.you.head.", ["x", "y"]],
  ["directions in quotes", 'return "r', ["right"]],
  ["the script's own names", "local best_score = 1\nbest_s", ["best_score"]],
  ["nothing in a comment", "-- see board.", []],
  ["nothing after a number's point", "local half = 0.", []],
  ["nothing after two points", "print(a ..", []],
  ["nothing for a keyword", "local ending = 1\nend", []],
  ["nothing for a whole name", "board.you.head", []],
  ["nothing for a new name", "local pri", []],
] as const) {
  test(`completion offers ${what}`, () => assert.deepEqual(offers(text), expected));
}

function markedLines(edit: { from: number; insert: string }): number[] {
  const effects = setMarks.of([{ kind: "error", line: 2, text: "wrong" }]);
  const marked = EditorState.create({ doc: "one\ntwo\nthree", extensions: problemMarks }).update({ effects }).state;
  const { state } = marked.update({ changes: edit });
  const lines = new Set<number>();
  state.field(problemMarks).between(0, state.doc.length, (from) => void lines.add(state.doc.lineAt(from).number));
  return [...lines];
}

test("an error's mark moves with its line", () => assert.deepEqual(markedLines({ from: 0, insert: "new\n" }), [3]));
test("an error's mark goes when its line is edited", () => assert.deepEqual(markedLines({ from: 5, insert: "x" }), []));

const fileOf = (bytes: Uint8Array) => ({ size: bytes.length, arrayBuffer: async () => Uint8Array.from(bytes).buffer });

test("a file opens the same with a byte order mark and any line ends", async () => {
  for (const text of ["-- é\nx = 1\n", "\uFEFF-- é\r\nx = 1\r\n", "-- é\rx = 1\r"])
    assert.equal(await readScriptFile(fileOf(Buffer.from(text))), "-- é\nx = 1\n");
});

for (const [what, bytes, message] of [
  ["in UTF-16", Buffer.from("\uFEFFx = 1", "utf16le"), /UTF-8/],
  ["in Latin-1", Buffer.from("-- é\n", "latin1"), /UTF-8/],
  ["that is empty", Buffer.from("\n"), /empty/],
  ["over the limit", Buffer.alloc(MAX_SCRIPT_BYTES + 1, "x"), /64 KiB/],
] as const) {
  test(`a file ${what} is refused with the cause`, () => assert.rejects(readScriptFile(fileOf(bytes)), message));
}

test("a script's limit counts bytes", () => {
  assert.equal(encodeScript("x".repeat(MAX_SCRIPT_BYTES)).length, MAX_SCRIPT_BYTES);
  assert.throws(() => encodeScript("é".repeat(MAX_SCRIPT_BYTES / 2 + 1)), /64 KiB/);
});

function draftsOf(...players: bigint[]): Drafts[] {
  const values = new Map<string, string>();
  const storage = { get: (key: string) => values.get(key) ?? "", set: values.set.bind(values) };
  return players.map((player) => new Drafts(storage, player));
}

test("two players of one browser have their own drafts", () => {
  const [ada, bob] = draftsOf(7n, 8n) as [Drafts, Drafts];
  ada.draft = "mine";
  bob.claimUnnumbered();
  assert.deepEqual([ada.draft, bob.draft], ["mine", undefined]);
});

test("an emptied draft stays empty", () => {
  const [ada] = draftsOf(7n) as [Drafts];
  ada.draft = "";
  assert.equal(ada.draft, "");
});

test("what was written before the first connection goes to the player, whose older draft can be brought back", () => {
  const [nobody, ada] = draftsOf(0n, 7n) as [Drafts, Drafts];
  ada.draft = "older";
  nobody.draft = "newer";
  ada.claimUnnumbered();
  assert.deepEqual([ada.draft, ada.replaced, nobody.draft], ["newer", "older", undefined]);
});

test("a position has the ticks up to its own, and no prints", () => {
  const start = Buffer.concat([
    Buffer.from("SNAKEPIT"),
    frame(pb.ReplayHeader.encode({ format: 2, info: undefined }).finish()),
  ]);
  const [keyframe, print, second, third] = (
    [
      { $case: "keyframe", value: { tick: 1 } },
      { $case: "botOutput", value: { text: "hello\n" } },
      { $case: "delta", value: { tick: 2 } },
      { $case: "delta", value: { tick: 3 } },
    ] as const
  ).map((body) => [...frame(pb.ServerMessage.encode(pb.ServerMessage.create({ body })).finish())]);
  const file = Uint8Array.from([[...start], keyframe, print, second, print, third].flatMap((part) => part ?? []));
  assert.deepEqual([...replayUpTo(file, 2)], [[...start], keyframe, second].flat());
});

for (const [expected, game] of [
  ["Beat easy", { seat: 1, winner: 1, sides: [{ name: "easy", place: 2 }, { place: 1 }] }],
  ["Lost to easy", { seat: 1, winner: 0, sides: [{ name: "easy", place: 1 }, { place: 2 }] }],
  ["Drew with easy", { sides: [{ place: 1 }, { name: "easy", place: 1 }] }],
  ["3rd of 3", { sides: [{ place: 3 }, { place: 1 }, { place: 1 }] }],
  ["Died", { sides: [{ place: 1, death: pb.Cause.WALL }] }],
  [
    "Stopped by an error",
    {
      sides: [
        { place: 1, failed: true },
        { place: 1, failed: true },
      ],
    },
  ],
] satisfies [string, pb.Fields<typeof BotGame>][]) {
  test(`a game's headline is "${expected}"`, () => assert.equal(headlineOf(BotGame.create(game)), expected));
}

test("a win rate has Wilson's interval", () => {
  const rounded = (wins: number) => wilsonInterval(wins, 20).map((end) => end.toFixed(3));
  assert.deepEqual([0, 10].map(rounded), [
    ["0.000", "0.161"],
    ["0.299", "0.701"],
  ]);
});

test("addresses give back what they were made of", () => {
  const address = { league: "K7MQ-4XPA", bot: 2n ** 64n - 1n, game: 5n, screen: false };
  assert.deepEqual(leagueAddressOf(leaguePath(address)), address);
  assert.deepEqual(editorAddressOf(editorPath("open", 3n)), { league: "open", against: 3n });
});

test("a damaged address still names a page", () => {
  assert.deepEqual(leagueAddressOf("leagues/%E0?bot=x"), {
    league: "\uFFFD",
    bot: undefined,
    game: undefined,
    screen: false,
  });
});

test("a league is found by its code or its link", () => {
  const typed = [" K7MQ-4XPA ", "https://school.example/snake/leagues/K7MQ-4XPA?screen"];
  assert.deepEqual(typed.map(leagueIn), ["K7MQ-4XPA", "K7MQ-4XPA"]);
});

test("the table's CSV keeps names as text, and gives no rating to a bot with no games", () => {
  const standings = [
    {
      rank: 1,
      name: "=1+1",
      version: 2,
      rating: 1600,
      margin: 50,
      tally: { games: 10, wins: 6, draws: 1, failures: 2 },
    },
    { rank: 2, name: 'a,"b', version: 1, rating: 1500 },
  ].map((standing) => BotStanding.create(standing));
  assert.deepEqual(standingsCsv(standings).split("\r\n").slice(1), [
    "1,'=1+1,1600,50,10,6,1,3,2,2,no",
    ',"a,""b",,,0,0,0,0,0,1,no',
    "",
  ]);
});

test("every author gets a plain file of their own in the zip", () => {
  const names = ["Zoë", "../x", ".hidden", "a/b", "A:B", "CON", "-rf"];
  const files = unzipSync(
    scriptsZip(
      "Year 8/B",
      names.map((name) => ({ name, source: Buffer.from(name) })),
    ),
  );
  const expected = ["Zoë", "___x", "_hidden", "a_b", "A_B-2", "_CON", "_-rf"];
  assert.deepEqual(
    Object.entries(files).map(([path, bytes]) => [path, Buffer.from(bytes).toString()]),
    expected.map((file, index) => [`Year-8_B/${file}.lua`, names[index]]),
  );
});

test("the command for a final names the built-in bots that filled its seats", () => {
  const league = League.create({ name: "Year 8", settings: { mode: "duel", seats: 2 } });
  const final = FinalTable.create({
    seed: 7,
    games: 20,
    standings: [{ name: "hard", builtIn: true }, { name: "Ada" }],
  });
  assert.equal(
    matchCommand(league, final),
    "snakepit-bot match Year-8/ hard --mode duel --seats 2 --seed 7 --games 20",
  );
});

test("recent games start with one of each line-up", () => {
  const games = [
    [7n, 8n],
    [8n, 7n],
    [7n, 9n],
  ].map((players, id) => BotGame.create({ id: BigInt(id), sides: players.map((player) => ({ player })) }));
  assert.deepEqual(
    varied(games).map(({ id }) => id),
    [0n, 2n, 1n],
  );
});

test("boards show new games first, and then each game in turn", () => {
  const turns: Turns = new Map();
  const choose = (...ids: bigint[]) =>
    chooseGame(
      ids.map((id) => BotGame.create({ id })),
      turns,
    )?.id;
  assert.deepEqual([choose(2n, 1n), choose(2n, 1n), choose(3n, 2n, 1n), choose(3n, 2n, 1n)], [2n, 1n, 3n, 2n]);
});
