// The two JSON forms of a board: watch's, and Battlesnake's.
#include <gmock/gmock.h>

#include "client/bot/entries/battlesnake_json.hpp"
#include "client/bot/entries/board_json.hpp"
#include "tests/support/fake_view.hpp"

namespace snakepit::client::bot::entries {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string without_spaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  return text;
}

std::string request_for(const View& view, const BattlesnakeState& state = {}, SeatId seat = 0,
                        const contest::GameContext& game = {}) {
  return battlesnake_request(state, {view, seat, game});
}

void kill_bob(View& view, SnakeState state) {
  view.snakes[1] = {{.state = state}};
  view.happened.deaths = {{.seat = 1, .cause = Cause::Snake, .killer = 0}};
}

TEST(BoardJson, HasTheShapeOfAPosition) {
  EXPECT_EQ(BoardJson().line(fake_duel()), without_spaces(R"(
    {"tick":40, "mode":"duel", "width":7, "height":5, "wrap":false, "origin":0, "phase":"playing", "round":1,
     "food":[[4,1]], "walls":[[0,3],[0,4]], "hazards":[[6,0]],
     "items":{"fruit":[[4,1]], "poison":[[2,4]]}, "obstacles":{"rock":[[0,4]]},
     "snakes":[
       {"name":"ann", "seat":0, "alive":true, "state":"alive", "body":[[2,1],[1,1],[1,1]], "heading":"right",
        "health":100, "score":1, "total":0, "wins":0, "kills":0, "away":false},
       {"name":"bob", "seat":1, "alive":true, "state":"alive", "body":[[5,3],[5,4]], "heading":"up",
        "health":61, "score":0, "total":0, "wins":0, "kills":0, "away":false}]})"));
}

TEST(BoardJson, ShowsTeamsAndWarpsAndFollowsTheGround) {
  BoardJson json;
  View view = fake_duel();
  json.line(view);
  lay_warp(view, {0, 0}, {3, 3});
  lay_ground(view, {0, 3}, Ground::Open);
  view.snakes[1].team = 2;
  EXPECT_THAT(json.line(view),
              testing::AllOf(HasSubstr(R"("walls":[[0,4]])"), HasSubstr(R"("team":2)"),
                             HasSubstr(R"("warps":[{"cell":[0,0],"group":0,"exits":{"up":[3,3],)")));
}

TEST(BoardJson, KeepsACauseUntilTheNextLife) {
  BoardJson json;
  View view = fake_duel();
  kill_bob(view, SnakeState::Dead);
  const std::string dead = R"("alive":false,"state":"dead","body":[],"cause":"snake","killer":0)";
  EXPECT_THAT(json.line(view), HasSubstr(dead));
  view.happened = {};
  EXPECT_THAT(json.line(view), HasSubstr(dead));
  EXPECT_THAT(BoardJson().line(view), HasSubstr(R"("cause":"unknown")"));
  EXPECT_THAT(json.line(fake_duel()), Not(HasSubstr("cause")));
}

TEST(BoardJson, ShowsOneWhoLeftOnlyOnThatTick) {
  BoardJson json;
  View view = fake_duel();
  json.line(view);
  view.room.members.pop_back();
  kill_bob(view, SnakeState::Absent);
  EXPECT_THAT(json.line(view), HasSubstr(R"("name":"bob","seat":1,"alive":false)"));
  view.happened = {};
  EXPECT_THAT(json.line(view), Not(HasSubstr("bob")));
}

TEST(BattlesnakeJson, HasEveryFieldOfTheApiWithYPointingUp) {
  View view = fake_duel();
  lay_ground(view, {0, 3}, Ground::Open);
  lay_ground(view, {0, 4}, Ground::Open);
  const BattlesnakeState state{33, {{"#123456", "fang", "bolt"}, Millis(12), "hiss"}};
  const contest::GameContext game{
      "g", 0, Millis(500), {{}, {{"#abcdef", "evil", "curled"}, Millis(7), "boo"}}};
  const std::string ann = R"(
    {"id":"snake-0", "name":"ann", "health":100, "body":[{"x":2,"y":3},{"x":1,"y":3},{"x":1,"y":3}],
     "latency":"12", "head":{"x":2,"y":3}, "length":3, "shout":"hiss", "squad":"",
     "customizations":{"color":"#123456", "head":"fang", "tail":"bolt"}})";
  EXPECT_EQ(request_for(view, state, 0, game), without_spaces(R"(
    {"game":{"id":"g",
             "ruleset":{"name":"standard", "version":"v)" SNAKEPIT_VERSION R"(", "settings":{
               "foodSpawnChance":15, "minimumFood":1, "hazardDamagePerTurn":14, "royale":{"shrinkEveryNTurns":0},
               "squad":{"allowBodyCollisions":false, "sharedElimination":false, "sharedHealth":false,
                        "sharedLength":false}}},
             "map":"standard", "timeout":500, "source":"custom"},
     "turn":7,
     "board":{"height":5, "width":7, "food":[{"x":4,"y":3}], "hazards":[{"x":6,"y":4}], "snakes":[)" +
                                                              ann + R"(,
       {"id":"snake-1", "name":"bob", "health":61, "body":[{"x":5,"y":1},{"x":5,"y":0}],
        "latency":"7", "head":{"x":5,"y":1}, "length":2, "shout":"boo", "squad":"",
        "customizations":{"color":"#abcdef", "head":"evil", "tail":"curled"}}]},
     "you":)" + ann + "}"));
}

TEST(BattlesnakeJson, ShowsWallsAsHazardsThatKill) {
  View view = fake_duel();
  lay_ground(view, {0, 4}, Ground::Open);
  lay_ground(view, {6, 0}, Ground::Open);
  std::string eight_deep = R"("hazards":[{"x":0,"y":1})";
  for (int i = 1; i < 8; ++i) eight_deep += R"(,{"x":0,"y":1})";
  EXPECT_THAT(request_for(view), HasSubstr(eight_deep + "]"));
  view.traits.health = false;
  EXPECT_THAT(request_for(view), HasSubstr(R"("hazardDamagePerTurn":100)"));
  EXPECT_THAT(request_for(view), HasSubstr(R"("hazards":[{"x":0,"y":1}])"));
}

TEST(BattlesnakeJson, ShowsAWarpAsAWallAndRepeatsASolidTail) {
  View view = fake_duel();
  view.traits = {.solid_tail = true};
  lay_warp(view, {0, 0}, {3, 3});
  EXPECT_THAT(request_for(view), HasSubstr(R"("hazards":[{"x":0,"y":4},)"));
  EXPECT_THAT(request_for(view), HasSubstr(R"("body":[{"x":5,"y":1},{"x":5,"y":0},{"x":5,"y":0}])"));
}

TEST(BattlesnakeJson, NamesTheRuleset) {
  View view = fake_duel();
  view.snakes.pop_back();
  EXPECT_THAT(request_for(view), HasSubstr(R"("name":"solo")"));
  view.room.mode = "constrictor";
  EXPECT_THAT(request_for(view), HasSubstr(R"("name":"constrictor")"));
}

TEST(BattlesnakeJson, ShowsADeadSnakeAsYouWithItsFatalMoveMade) {
  View view = fake_duel();
  BattlesnakeState state{.last_seen = view.snakes[1]};
  state.last_seen.body = {{0, 2}, {1, 2}, {2, 2}};
  kill_bob(view, SnakeState::Dead);
  make_fatal_move(state.last_seen, view, {.seat = 1, .cause = Cause::Wall, .cell = {-1, 2}});
  const std::string request = request_for(view, state, 1);
  EXPECT_THAT(request, HasSubstr(R"("you":{"id":"snake-1","name":"bob","health":60,)"
                                 R"("body":[{"x":-1,"y":2},{"x":0,"y":2},{"x":1,"y":2}])"));
  EXPECT_EQ(request.find("snake-1"), request.rfind("snake-1"));
}

TEST(BattlesnakeJson, ReadsGoodRepliesAndRefusesTheRest) {
  EXPECT_EQ(read_move_reply(R"({"move": "up", "shout": null})").move, Direction::Up);
  EXPECT_EQ(read_move_reply(R"({"move": "DOWN", "shout": "hi"})").shout, "hi");
  for (const std::string& bad : {std::string(), std::string(R"("up")"), std::string(R"({"move": 1})"),
                                 std::string(R"({"move": "north"})"), std::string(60'000, '[')}) {
    EXPECT_THROW(read_move_reply(bad), std::runtime_error) << bad.substr(0, 20);
  }
}

TEST(BattlesnakeJson, ReadsKeysInAnyLetterCase) {
  const InfoReply info = read_info_reply(R"({"apiVersion": "1", "Color": "#102030"})");
  EXPECT_EQ(info.customizations.color, "#102030");
  EXPECT_EQ(info.warning, "");
  EXPECT_EQ(read_move_reply(R"({"Move": "left"})").move, Direction::Left);
}

TEST(BattlesnakeJson, WarnsOfWhatTheOfficialApiDoesNotAllow) {
  EXPECT_THAT(read_info_reply(R"({"status": "ok"})").warning, HasSubstr("apiversion"));
  EXPECT_THAT(read_move_reply(R"({"move": "UP"})").warning, HasSubstr(R"(Answer "up")"));
  EXPECT_EQ(read_move_reply(R"({"move": "up"})").warning, "");
}

}  // namespace
}  // namespace snakepit::client::bot::entries
