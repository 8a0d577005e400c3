#include <fmt/format.h>
#include <gmock/gmock.h>

#include "common/grid/random.hpp"
#include "tests/common/script/run_script.hpp"

namespace snakepit::script {
namespace {

void expect_all(std::initializer_list<const char*> conditions) {
  for (const char* condition : conditions) {
    EXPECT_THAT(printed_by(fmt::format("local head = board.you.head print({})", condition)),
                testing::ElementsAre("true"))
        << condition;
  }
}

TEST(CellEquality, HoldsForCellsInTheSamePlace) {
  expect_all({"head == board.you.body[1]", "board.step(board.step(head, 'right'), 'right') == board.food[1]",
              "head == {x = 2, y = 1}", "{y = 1, x = 2} == head", "{x = 1, y = 2} == {x = 1.0, y = 4 / 2}",
              "{['x'] = 1, y = 2} == {x = 1, y = 2}", "{x = 2, y = 1, cost = 5} == head",
              "board.simulate().you.head == board.step(head, 'right')",
              "(function() local a, b = {}, {} a.x, a.y, b.x, b.y = 1, 2, 1, 2 return a == b end)()",
              "setmetatable({x = 1, y = 2}, nil) == setmetatable({x = 1, y = 2}, getmetatable(head))"});
}

TEST(CellEquality, LeavesOtherTablesDistinct) {
  expect_all({"head ~= {x = 2, y = 2}", "head ~= {x = 1, y = 1}", "{} ~= {}", "{1, 2} ~= {1, 2}",
              "{x = 1} ~= {x = 1}", "{x = 'a', y = 'b'} ~= {x = 'a', y = 'b'}",
              "{x = 1, y = 2, cost = 1} ~= {x = 1, y = 2, cost = 1}", "head ~= board.you", "head ~= nil",
              "not rawequal(head, {x = 2, y = 1})"});
}

TEST(CellEquality, YieldsToAScriptsOwnMetatable) {
  expect_all({"getmetatable(head) == nil", "getmetatable({}) == nil", "getmetatable('').__index == string",
              "head == setmetatable({}, {__eq = function(a) return rawequal(a, head) end})",
              "head ~= setmetatable({x = 2, y = 1}, {__eq = function() return false end})"});
}

TEST(CellEquality, LeavesEveryFormOfSourceMeaningTheSame) {
  expect_all({R"('{x = 1}' .. "\"{}" == '{x = 1}"' .. string.char(123, 125))", "#[==[{}]]{}]=]]==] == 9",
              "--[[ { ]] type{} == 'table' -- }\n",
              "(function(a) return function(b) return a == b end end){x = 1, y = 1}{x = 1, y = 1}",
              "(function() local n = 0 local t = {}\n(function() n = 1 end)() return n == 1 end)()",
              "#{{}, {a = {}}} == 2", "select('#', {}, {a = 1}) == 2", "0xe+#{} == 14 and 1e+1 == 10",
              "(function() return{} end)() ~= nil", "({f = function(self, t) return t.a end}):f{a = true}"});
  EXPECT_EQ(
      Script({"my.lua", "assert(select('#', ...) == 0) function move() end return {} -- no line break"}, 1)
          .error(),
      "");
}

TEST(CellEquality, LeavesAnyTextCompilingOrNotAsItWas) {
  const std::vector<std::string> pieces{
      "{", "{", "}",  "}",  "{}",  "{x = 1}", "a",          "a",     " a = ",   "(",       ")",  "(a)()",
      "[", "]", "[[", "]]", "[=[", "]=]",     "'",          "\"",    "\\",      "--",      "\n", "\r",
      ",", ".", ":",  " ",  "1",   "..",      " function ", " end ", " local ", " return "};
  Random random{1};
  int compiled = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string text = "a = ";
    for (int count = random.between(1, 6); count > 0; --count)
      text += pieces[random.below(static_cast<int>(pieces.size()))];
    const std::string code = fmt::format("function move() end function unused() {}\nend", text);
    const Script by_load({"my.lua", fmt::format("function move() end assert(load[====[{}]====])", code)}, 1);
    ASSERT_EQ(Script({"my.lua", code}, 1).error().empty(), by_load.error().empty()) << text;
    compiled += by_load.error().empty() ? 1 : 0;
  }
  EXPECT_GT(compiled, 50);
}

std::vector<std::string> warnings_after_a_turn(Script& script) {
  script.move(fake_duel(), 0);
  EXPECT_EQ(script.error(), "");
  return script.warnings();
}

TEST(CellKeys, AReadThatMissesAnEqualCellIsWarnedOfOnce) {
  Script script = moving("local seen = {[board.you.body[1]] = true}\nassert(seen[board.you.head] == nil)");
  EXPECT_THAT(warnings_after_a_turn(script),
              testing::ElementsAre(testing::AllOf(testing::StartsWith("my.lua:3: "),
                                                  testing::HasSubstr(R"(seen[cell.x .. "," .. cell.y])"))));
  EXPECT_THAT(warnings_after_a_turn(script), testing::IsEmpty());
}

TEST(CellKeys, OtherMissingKeysGetNoWarning) {
  Script script = moving(R"(
    local seen = {[board.you.head] = true, [{x = 9, y = 9, cost = 1}] = true, "text", a = 1}
    assert(seen[board.you.head])
    assert(not (seen[board.food[1]] or seen[{}] or seen[{x = 9, y = 9, cost = 1}] or seen[2] or seen[nil])))");
  EXPECT_THAT(warnings_after_a_turn(script), testing::IsEmpty());
}

TEST(CellKeys, ASearchThatNeverEndsPointsToTheRead) {
  EXPECT_THAT(error_of(R"(local seen, cell = {}, board.you.head
    while not seen[cell] do
      seen[cell] = true
      cell = {x = cell.x, y = cell.y}
      for i = 1, 100000 do end
    end)"),
              testing::HasSubstr("Is this loop endless? See line 3: This is nil though an equal cell"));
}

TEST(CellEquality, CostsNoInstructions) {
  const auto cost_of = [](const char* table) {
    return std::stod(
        printed_by(fmt::format("for i = 1, 100000 do local t = {} end print(os.clock())", table)).at(0));
  };
  EXPECT_LE(cost_of("{x = 1}"), cost_of("{1}"));
}

}  // namespace
}  // namespace snakepit::script
