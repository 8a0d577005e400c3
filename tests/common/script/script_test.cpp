#include "common/script/script.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <future>

#include "tests/common/script/run_script.hpp"

namespace snakepit::script {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Script, ReturnsATurnInAnyLetterCaseOrNone) {
  EXPECT_EQ(moving("return 'down'").move(fake_duel(), 0), Direction::Down);
  EXPECT_EQ(moving("return 'Left'").move(fake_duel(), 0), Direction::Left);
  EXPECT_EQ(error_of("return"), "");
}

TEST(Script, KeepsItsOwnStateBetweenTurns) {
  const ScriptFile file{"my.lua", "local n = 0 function move() n = n + 1 print(n) end"};
  Script one(file, 1);
  Script other(file, 1);
  one.move(fake_duel(), 0);
  one.move(fake_duel(), 0);
  other.move(fake_duel(), 0);
  EXPECT_THAT(one.printed(), ElementsAre("2"));
  EXPECT_THAT(other.printed(), ElementsAre("1"));
}

TEST(Script, SeesTheBoard) {
  EXPECT_THAT(printed_by(R"(
    local function show(cells)
      local words = {}
      for i, c in ipairs(cells) do words[i] = (c.kind or "") .. c.x .. "," .. c.y end
      print(table.concat(words, " "))
    end
    local me, bob = board.you, board.snakes[2]
    print(board.tick, board.mode, board.width, board.height, board.wrap, me == board.snakes[1])
    print(me.name, me.heading, me.length, me.health, me.score, bob.name, bob.seat, bob.health)
    show(me.body) show(board.food) show(board.poison) show(board.walls) show(board.hazards)
    show{board.step(me.head, "up")}
    print(board.blocked(bob.head), board.blocked{x = -1, y = 0}, board.blocked(board.hazards[1]))
    print(board.distance(me.head, bob.head)))"),
              ElementsAre("40 duel 7 5 false true", "ann right 3 100 1 bob 1 61", "2,1 1,1 1,1", "fruit4,1",
                          "poison2,4", "wall0,3 rock0,4", "hazard6,0", "2,0", "true true false", "5"));
}

TEST(Script, SeesTeamsAndGoesThroughWarps) {
  View view = fake_duel();
  lay_warp(view, {2, 0}, {6, 4});
  view.snakes[0].team = 1;
  EXPECT_THAT(printed_by(R"(
    local head = board.you.head
    print(board.you.team, board.snakes[2].team, #board.walls, board.warps[1].exits.up)
    print(board.step(head, "up"), board.path(head, {x = 6, y = 3}))
    print(board.simulate("up").simulate("up").you.body))",
                         1, view),
              ElementsAre("1 nil 2 {x = 6, y = 4}", R"({x = 6, y = 4} {"up", "up"} {x = 6, y = 3})",
                          "{{x = 6, y = 3}, {x = 6, y = 4}, {x = 2, y = 1}}"));
}

TEST(Script, PrintsTablesByTheirContents) {
  EXPECT_THAT(
      printed_by(R"(
    local t = {"a", 2, {}, name = board.you.head, ["two words"] = true, [9] = 0.5}
    t.me = t
    print(t, "plain", board.food))"),
      ElementsAre(R"({"a", 2, {}, [9] = 0.5, me = {...}, name = {x = 2, y = 1}, ["two words"] = true} )"
                  R"(plain {{kind = "fruit", x = 4, y = 1}})"));
  EXPECT_THAT(printed_by("local t = {} for i = 1, 9 do t = {t, t, t, t, t, t, t, t, t} end print(t)").back(),
              HasSubstr("dropped"));
}

TEST(Lookahead, AnswersQuestionsAboutTheBoard) {
  const std::pair<const char*, const char*> questions[] = {
      {"board.flood(me.head), board.flood{x = 0, y = 0}, board.flood(me.head, 5)", "29 29 5"},
      {"board.flood(board.walls[1]), board.flood{x = -1, y = 0}", "0 0"},
      {"board.path(me.head, board.food)", R"({"right", "right"} {x = 4, y = 1})"},
      {"board.path(me.head, me.body[2])", R"({"left"} {x = 1, y = 1})"},
      {"board.path(me.head, me.head), board.path(me.head, {}), board.path(me.head, {x = 9, y = 0})",
       "{} nil nil"},
      {"board.territory()", "{[0] = 16, [1] = 13}"},
      {"board.simulate().you.body", "{{x = 3, y = 1}, {x = 2, y = 1}, {x = 1, y = 1}}"},
      {"board.simulate('left').you.heading, board.simulate{[1] = 'left'}.snakes[2].head",
       "right {x = 4, y = 3}"},
      {"fed.tick, fed.you.length, fed.you.health, #fed.food, #board.food, #fed.walls", "42 4 100 0 1 2"},
      {"fed.blocked{x = 4, y = 1}, fed.blocked(me.body[2]), fed.you == fed.snakes[1]", "true false true"},
      {"fed.simulate{[0] = 'up', 'left'}.deaths", R"({{cause = "snake", killer = 0, seat = 1}})"},
      {"board.simulate('up').simulate().you, #board.simulate('up').simulate().snakes", "nil 1"},
      {"board.simulate().snakes[2]",
       R"({body = {{x = 5, y = 2}, {x = 5, y = 3}}, head = {x = 5, y = 2}, heading = "up", health = 60, )"
       R"(length = 2, name = "bob", score = 0, seat = 1})"},
  };
  for (const auto& [question, answer] : questions) {
    EXPECT_THAT(printed_by(std::string("local me, fed = board.you, board.simulate().simulate() print(") +
                           question + ")"),
                ElementsAre(answer));
  }
  EXPECT_THAT(error_of("board.simulate{'up', 'up'}"), HasSubstr("directions by seat expected"));
  EXPECT_THAT(error_of("board.path(board.you.head, board.you)"), HasSubstr("a cell or a list of cells"));
}

TEST(Lookahead, PlaysAReversalUnderBattlesnakesRules) {
  View view = fake_duel();
  view.room.battlesnake = true;
  EXPECT_THAT(printed_by("print(board.simulate('left').deaths[1].cause)", 1, view), ElementsAre("self"));
}

TEST(Lookahead, CountsKeptBoardsAsMemoryAndTheyOutliveTheTurn) {
  Script hoarder = moving(
      "kept = kept or {board.simulate()} assert(kept[1].you.head.x == 3 and kept[1].simulate().tick == 42)"
      "for i = 1, 5000 do table.insert(kept, board.simulate()) end");
  Script forgetful = moving("for i = 1, 5000 do board.simulate() end");
  for (int turn = 0; turn < 8; ++turn) {
    hoarder.move(fake_duel(), 0);
    forgetful.move(fake_duel(), 0);
  }
  EXPECT_THAT(hoarder.error(), HasSubstr("out of memory"));
  EXPECT_EQ(forgetful.error(), "");
}

// The last loop's own instructions would fit in what is left.
TEST(Sandbox, CountsWorkInNativeCodeAsInstructions) {
  for (const char* call :
       {"board.simulate()", "board.flood(board.you.head)", "board.territory()", "next(list)",
        "table.insert(list, 1, table.remove(list, 1))", "table.move(list, 1, #list, 1)",
        "local _ = text .. text", "string.rep('', 1 << 60)"}) {
    EXPECT_THAT(
        error_of(std::string("local list, text = {}, ('x'):rep(20000) for i = 1, 2000 do list[i] = i end ") +
                 "for i = 1, 4800000 do end for i = 1, 5000 do " + call + " end"),
        HasSubstr("stopped after 5 million instructions"))
        << call;
  }
}

TEST(Script, ErrorsNameTheFileAndLine) {
  EXPECT_THAT(error_of("\nlocal x = board.nothing.x"), StartsWith("my.lua:3: attempt to index a nil value"));
  EXPECT_THAT(error_of("\nif then"), StartsWith("my.lua:3: unexpected symbol"));
  EXPECT_THAT(error_of("return\u00a0'up'"), HasSubstr("no-break space"));
  EXPECT_EQ(error_of("\nerror({})"), "my.lua:3: error was called with a table value");
  EXPECT_EQ(error_of("\nerror('no\\27[2J', 0)"), "my.lua:3: no?[2J");
  EXPECT_THAT(error_of("error(('x'):rep(9000) .. 'the cause')"),
              testing::AllOf(testing::EndsWith("xthe cause"), testing::SizeIs(testing::Lt(1000))));
  EXPECT_THAT(error_of("\nboard.blocked(3, 4)"),
              StartsWith("my.lua:3: bad argument #1 to 'blocked' (a cell"));
  EXPECT_THAT(error_of("\ntable.sort{1, 'a'}"), StartsWith("my.lua:3: attempt to compare"));
  EXPECT_THAT(error_of("\ncoroutine.yield()"), StartsWith("my.lua:3: attempt to yield"));
  EXPECT_THAT(error_of("return 'north'"), StartsWith("my.lua:1: move returned 'north'."));
  EXPECT_THAT(Script({"my.lua", "local function move() end"}, 1).error(),
              HasSubstr("no global function move"));
}

TEST(Script, ErrorsGiveALongFileNameWhole) {
  const std::string name = std::string(90, 'd') + "/my.lua";
  EXPECT_EQ(Script({name, "\nerror('no')"}, 1).error(), name + ":2: no");
}

TEST(Script, NeverRunsAgainAfterAnError) {
  Script script(
      {"my.lua", "function move() print('ran') if not once then once = 1 error() end return 'up' end"}, 1);
  script.move(fake_duel(), 0);
  EXPECT_THAT(script.printed(), ElementsAre("ran"));
  EXPECT_EQ(script.move(fake_duel(), 0), std::nullopt);
  EXPECT_THAT(script.printed(), ElementsAre());
}

TEST(Sandbox, StopsAnEndlessLoopWhereverItHides) {
  for (const char* body : {
           "while true do end",
           "while true do pcall(function() while true do end end) end",
           "xpcall(function() while true do end end, function() while true do end end)",
           "xpcall(error, function() while true do end end)",
           "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
           ("local x <close> = setmetatable({}, {__close = function() while true do end end}) while true do "
            "end"),
           "table.sort({1, 2}, function() while true do end end)",
           "print(setmetatable({}, {__tostring = function() while true do end end}))",
           "load('while true do end')()",
           "local function again() return again() end again()",
       }) {
    EXPECT_THAT(error_of(body), StartsWith("my.lua:2: stopped after 5 million instructions")) << body;
  }
  EXPECT_THAT(Script({"my.lua", "\n\nrepeat until false"}, 1).error(),
              StartsWith("my.lua:3: stopped after 5 million instructions"));
}

TEST(Sandbox, GivesEachTurnAFreshBudget) {
  Script script = moving("for i = 1, 2000000 do end return 'up'");
  for (int turn = 0; turn < 4; ++turn) EXPECT_EQ(script.move(fake_duel(), 0), Direction::Up);
}

TEST(Sandbox, CountsTheInstructionsOfShortCoroutines) {
  for (const char* call : {"coroutine.wrap(work)()", "coroutine.resume(coroutine.create(work))"}) {
    EXPECT_THAT(error_of(fmt::format(
                    "local function work() for i = 1, 400 do end end for i = 1, 15000 do {} end", call)),
                HasSubstr("stopped after 5 million instructions"));
  }
}

TEST(Sandbox, ChargesLittleForMakingACoroutine) {
  EXPECT_EQ(error_of("for i = 1, 50000 do coroutine.wrap(function() end)() end"), "");
}

TEST(Sandbox, StopsALibraryFunctionThatRunsAwayOnAnyThread) {
  auto pattern =
      std::async(error_of, "\npcall(string.find, ('a'):rep(40), ('a*'):rep(40) .. 'b')", kScriptTimeReserve);
  EXPECT_THAT(error_of("\n\nstring.match(('a'):rep(40), ('a*'):rep(40) .. 'b')", kScriptTimeReserve),
              StartsWith("my.lua:4: stopped after 1 s of work"));
  EXPECT_THAT(pattern.get(), StartsWith("my.lua:3: stopped after 1 s of work"));
  EXPECT_EQ(moving("return 'up'").move(fake_duel(), 0), Direction::Up);
}

TEST(Sandbox, AddsUpUncountedWorkOverTheTurns) {
  // Each turn takes tens of milliseconds, which is far below the reserve.
  Script script({"my.lua", "function move() string.match(('a'):rep(25), ('a*'):rep(6) .. 'b') end"}, 1);
  int turns = 0;
  for (; turns < 2000 && script.error().empty(); ++turns) script.move(fake_duel(), 0);
  EXPECT_GT(turns, 1);
  EXPECT_THAT(script.error(), StartsWith("my.lua:1: stopped after 1 s of work"));
}

TEST(Sandbox, StopsAScriptThatPadsItsBacktrackingWithCountedWork) {
  Script script = moving("for i = 1, 1000 do ('a'):rep(14):find('a*a*a*a*a*b'); for j = 1, 4000 do end end",
                         1, kScriptTimeReserve);
  for (int turns = 0; turns < 2000 && script.error().empty(); ++turns) script.move(fake_duel(), 0);
  EXPECT_THAT(script.error(), HasSubstr("stopped"));
}

TEST(Sandbox, TakesNothingFromTheReserveForCountedWork) {
  Script script = moving("for i = 1, 4900000 do end", 1, kScriptTimeReserve);
  for (const std::clock_t start = std::clock();
       std::clock() - start < CLOCKS_PER_SEC * 3 / 2 && script.error().empty();)
    script.move(fake_duel(), 0);
  EXPECT_EQ(script.error(), "");
}

TEST(Sandbox, LimitsMemory) {
  for (const char* body : {"string.rep('x', 1 << 30)", "local s = 'x' while true do s = s .. s end",
                           "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(100000) end"}) {
    EXPECT_EQ(error_of(body), "my.lua:2: out of memory: a script may use 32 MiB") << body;
  }
  EXPECT_THAT(error_of("local function f() return 1 + f() end f()"), StartsWith("my.lua:2: stack overflow"));
}

TEST(Sandbox, DoesNotCountGarbageAsMemory) {
  EXPECT_EQ(error_of("for i = 1, 100 do local s = ('x'):rep(1000):rep(1000) end"), "");
}

TEST(Sandbox, SurvivesCoroutinesThatCloseEachOther) {
  EXPECT_THAT(error_of(R"(local last
    for i = 1, 15000 do
      local before = last
      last = coroutine.create(function()
        local x <close> = setmetatable({}, {__close = function() if before then assert(coroutine.close(before)) end end})
        coroutine.yield()
      end)
      coroutine.resume(last)
    end
    assert(coroutine.close(last)))"),
              testing::AnyOf(HasSubstr("nested too deeply"), HasSubstr("stack overflow")));
}

TEST(Sandbox, ReachesNothingOutside) {
  EXPECT_THAT(printed_by("print(io, os.execute, debug, package, require, dofile, loadfile, string.dump)"),
              ElementsAre("nil nil nil nil nil nil nil nil"));
  EXPECT_THAT(printed_by(R"(print(load("\27Lua", "x", "b")) print(load("return 1 + 1")()))"),
              ElementsAre(HasSubstr("attempt to load a binary chunk"), "2"));
  EXPECT_THAT(error_of("setmetatable({}, {__gc = function() while true do end end})"),
              HasSubstr("cannot use __gc"));
}

TEST(Sandbox, CutsAFloodOfOutputAndKeepsItPrintable) {
  const auto flood = printed_by("for i = 1, 100000 do print('0123456') end");
  EXPECT_EQ(flood.size(), 4096 / 8 + 1);
  EXPECT_THAT(flood.back(), HasSubstr("dropped"));
  EXPECT_THAT(printed_by(R"(print("a\27[2J\tb\nc\255"))"), ElementsAre("a?[2J b", "c?"));
}

TEST(Repeatable, RandomNumbersFollowTheSeed) {
  const std::string body = "math.randomseed() print(math.random(1 << 40))";
  EXPECT_EQ(printed_by(body, 7), printed_by(body, 7));
  EXPECT_NE(printed_by(body, 7), printed_by(body, 8));
  EXPECT_EQ(printed_by("math.randomseed(3)" + body, 7), printed_by("math.randomseed(3)" + body, 8));
}

TEST(Repeatable, SeedingFromTheTimeFollowsTheSeed) {
  const std::string body = "math.randomseed(os.time()) print(math.random(1 << 40))";
  EXPECT_EQ(printed_by(body, 7), printed_by(body, 7));
  EXPECT_NE(printed_by(body, 7), printed_by(body, 8));
}

TEST(Repeatable, SeedingFromTheTimeGivesNewNumbersEachTurn) {
  Script script = moving("math.randomseed(os.time() + os.clock() + 0.5) print(math.random(1 << 40))");
  script.move(fake_duel(), 0);
  const std::vector<std::string> first = script.printed();
  script.move(fake_duel(), 0);
  EXPECT_EQ(script.error(), "");
  EXPECT_NE(script.printed(), first);
}

TEST(Repeatable, TheClockRunsOnInstructions) {
  const std::string body =
      "local start, n = os.clock(), 0 while os.clock() - start < 0.1 do n = n + 1 end print(n)";
  EXPECT_EQ(printed_by(body), printed_by(body));
}

TEST(Repeatable, KeysComeInOneOrder) {
  EXPECT_THAT(printed_by(R"(
    local first, second, third = {}, coroutine.create(print), function() end
    local t = {"c", up = "g", down = "e", left = "f", [true] = "h", [-2] = "a", [0.5] = "b", [10] = "d",
               [third] = "k", [second] = "j", [first] = "i"}
    local by_pairs, by_next = "", ""
    for _, v in pairs(t) do by_pairs = by_pairs .. v end
    for _, v in next, t do by_next = by_next .. v end
    print(by_pairs, by_next, next({})))"),
              ElementsAre("abcdefghijk abcdefghijk nil"));
}

TEST(Repeatable, PairsStillBehavesAsInLua) {
  EXPECT_THAT(printed_by(R"(
    local t = {a = 1, b = 2, c = 3}
    for k, v in pairs(t) do t.b = nil t.c = 4 t[k] = nil print(k, v) end
    for k, v in pairs(setmetatable({}, {__pairs = function() return ipairs{"own"} end})) do print(k, v) end)"),
              ElementsAre("a 1", "c 4", "1 own"));
}

TEST(Repeatable, NoTextShowsAnAddress) {
  const std::string body =
      "local t = {} print(tostring(t), tostring(move), ('%s'):format(t), coroutine.create(move), type)";
  const Script keeps_its_memory = moving(body);
  EXPECT_THAT(printed_by(body), ElementsAre(testing::MatchesRegex("([a-z]+: #[0-9]+ ?){5}")));
  EXPECT_EQ(printed_by(body), printed_by(body));
  EXPECT_THAT(printed_by("print(setmetatable({}, {__tostring = function() return 'own' end}))"),
              ElementsAre("own"));
}

TEST(Repeatable, SortIsStable) {
  EXPECT_THAT(printed_by(R"(
    for _, n in ipairs{0, 1, 2, 3, 500} do
      local t = {}
      for i = 1, n do t[i] = {key = math.random(5), was = i} end
      table.sort(t, function(a, b) return a.key > b.key end)
      assert(#t == n)
      for i = 2, n do assert(t[i - 1].key > t[i].key or t[i - 1].key == t[i].key and t[i - 1].was < t[i].was) end
    end
    local plain = {3, 1, 2}
    table.sort(plain)
    print(table.unpack(plain)))"),
              ElementsAre("1 2 3"));
}

}  // namespace
}  // namespace snakepit::script
