// What a newcomer to Lua is told.
#include <gmock/gmock.h>

#include "tests/common/script/run_script.hpp"

namespace snakepit::script {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

using Slips = std::initializer_list<std::pair<const char*, const char*>>;

void expect_errors(Slips slips) {
  for (const auto& [body, advice] : slips)
    EXPECT_THAT(error_of(body), AllOf(testing::ContainsRegex("^my.lua:[23]: "), HasSubstr(advice))) << body;
}

TEST(Advice, TranslatesTheSyntaxOfOtherLanguages) {
  expect_errors({{"if board.tick != 1 then end", "Write ~="},
                 {"local n = 0 n += 1", "Write n = n + ..."},
                 {"local n = 0 n++", "Write n = n + 1"},
                 {"if a && b then end", "Write and"},
                 {"if a || b then end", "Write or"},
                 {"if !a then end", "Write not"},
                 {"if a = 1 then end", "Write =="},
                 {"// it's a comment", "starts with --"},
                 {"# a comment", "starts with --"},
                 {"if a then elif b then end", "Write elseif"},
                 {"if a then else if b then end", "elseif as one word"},
                 {"for i = 1, 2 do continue\nend", "no continue"},
                 {"let a = 1", "Write local"},
                 {"local a = [1, 2]", "in braces"},
                 {"local a = {x: 1, y: 2}", "{x = 1, y = 2}"},
                 {"if a:\nreturn", "no colon or braces"},
                 {"if (a) {\nreturn }", "no colon or braces"},
                 {"if a return end", "if condition then"}});
}

TEST(Advice, SaysWhyAValueIsNotACell) {
  expect_errors({{"board.blocked{x = board.width / 2, y = 3}", "its x is 3.5, not a whole number. Write //"},
                 {"board.path(board.you.head, {x = 1, y = 0.5})", "its y is 0.5"},
                 {"board.path(board.you.head, {{x = 1, y = 0.5}})", "its y is 0.5"},
                 {"board.blocked{1, 2}", "Write {x = 1, y = 2}"},
                 {"board.blocked(1, 2)", "Write {x = 1, y = 2}"},
                 {"board.step(board.you, 'up')", "Write snake.head"},
                 {"board.distance(board.you.head, board.food)", "Write list[1]"},
                 {"board.blocked(board.food[9])", "may be empty"}});
}

TEST(Advice, FollowsOtherErrorsAtRunTime) {
  expect_errors({{"for food in board.food do end", "ipairs(list)"},
                 {"print('tick ' + board.tick)", "Write .. to join"},
                 {"print('at ' .. board.you.head)", "with a comma"},
                 {"math.random(board.width / 2)", "Write //"},
                 {"for i = 0, 1 do print(board.food[i].x) end", "Lists start at 1"},
                 {"print(board.food[0].x)", "Write food[1]"},
                 {"local food = board.food[0]\nprint(food.x)", "See line 2: Lists start at 1"},
                 {"board.step(board.you.head, up)", "write \"up\""},
                 {"board:blocked(board.you.head)", "with a dot"},
                 {"print(#board.foood)", "Did you mean food?"},
                 {"local head = board.you.head\nif head[1] > 3 then end", "write cell.x"},
                 {"local head = board.you.head\nif 3 > head[1] then end", "write cell.x"},
                 {"local counts, key = {}, 'a'\nprint(counts[key] + 1)", "never set"},
                 {"io.write('a')", "print(value)"}});
}

TEST(Lint, WarnsOfWhatCanOnlyBeNil) {
  for (const auto& [body, advice] :
       Slips{{"return right", "write \"right\""},
             {"local steps = {right = 1} return right", "write \"right\""},
             {"do local left = 1 end return left", "write \"left\""},
             {"return UP", "write \"up\""},
             {"if a == True then end a = 1", "Write true"},
             {"local best = 'up' return bset", "Did you mean best?"},
             {"later() local function later() end", "move it up"},
             {"print(width)", "Write board.width"},
             {"print(board.head)", "Write board.you.head"},
             {"print(board.apples)", "It has: you, snakes, food"},
             {"print(board.you.helth)", "Did you mean health?"},
             {"local me = board.you print(me.lenght)", "Did you mean length?"},
             {"print(board.you.head.X)", "Write x"},
             {"print(board.you.x)", "Write you.head.x"},
             {"print(board.you.head[1])", "Write head.x"},
             {"print(board.food.x)", "food[1]"},
             {"print(board.food.length)", "#list"},
             {"print(board.food[0])", "Write food[1]"},
             {"local way = board.path(board.you.head, board.food) return way[0]", "Write way[1]"},
             {"local all = {'up'} return all[math.random(0, 3)]", "math.random(#all)"}}) {
    EXPECT_THAT(moving(body).warnings(),
                testing::ElementsAre(AllOf(StartsWith("my.lua:2: "), HasSubstr(advice))))
        << body;
  }
}

TEST(Lint, IsSilentOnCorrectScripts) {
  for (const char* body :
       {"local right = 'right' return right", "count = (count or 0) + 1",
        "a, board.seen, board.food[1], b = 1, 2, 3, 4 print(a, b, board.seen)",
        "local unpack = unpack or table.unpack local m = math print(m.floor(1), unpack{})",
        "local t = {} function t:get(a, ...) return self.heads, a end t.heads = 1",
        "for i, v in ipairs{} do print(i, v) goto next_one ::next_one:: end",
        "repeat local done <const> = true until done", "local function again(n) return again(n) end",
        "local t = {f = function() later = 1 end} print(later)",
        "print(board.territory()[0], board.snakes[1].body[2].x, board.you.health)",
        "local names = {'a'} names[0] = 'z' print(names[0])",
        "local all = {'up'} return all[math.random(0, 3) + 1]", "_G['made'] = 1 print(made)",
        "-- return right\nprint('food[0]', [[ up ]])"}) {
    const Script script = moving(body);
    EXPECT_EQ(script.error(), "");
    EXPECT_THAT(script.warnings(), testing::IsEmpty()) << body;
  }
}

TEST(Lint, KnowsEveryNameThatAScriptIsGiven) {
  View view = fake_duel();
  view.snakes[0].team = 1;
  const std::vector<std::string> reads = printed_by(R"(
    for name in pairs(board) do print("_ = board." .. name) end
    for name in pairs(board.you) do print("_ = board.you." .. name) end
    for name in pairs(_G) do print("_ = " .. name) end)",
                                                    1, view);
  ASSERT_GT(reads.size(), 50U);
  for (const std::string& read : reads) EXPECT_THAT(moving(read).warnings(), testing::IsEmpty());
}

TEST(Lint, CountsLinesAsLuaDoes) {
  EXPECT_THAT(Script({"my.lua", "--[[\r\n]]\r\rs = [[\n]] function move() return up end"}, 1).warnings(),
              testing::ElementsAre(StartsWith("my.lua:5: ")));
}

}  // namespace
}  // namespace snakepit::script
