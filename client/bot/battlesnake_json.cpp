#include "client/bot/battlesnake_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/base/text.hpp"

namespace snakepit::client::bot {
namespace {

using Json = nlohmann::ordered_json;

// The numbers of the modes that have health.
constexpr int kFullHealth = 100;
constexpr int kHazardDamage = 14;
constexpr int kFoodSpawnPercent = 15;
constexpr int kRoyaleShrinkTurns = 25;

constexpr std::size_t kMaxReplyTextBytes = 256;
constexpr int kMaxReplyDepth = 32;

int hazard_damage(const View& view) { return view.traits.health ? kHazardDamage : kFullHealth; }

Json point_of(const Board& board, Cell cell) {
  // A tail that trails behind a scrolling board is piled up in the first column.
  return {{"x", std::max(cell.x - board.origin, 0)}, {"y", board.height - 1 - cell.y}};
}

Json ruleset_of(const Observation& observation) {
  const View& view = observation.view;
  const Json settings{{"foodSpawnChance", view.traits.health ? kFoodSpawnPercent : 0},
                      {"minimumFood", std::max(observation.food_setting, 1)},
                      {"hazardDamagePerTurn", hazard_damage(view)},
                      {"royale", {{"shrinkEveryNTurns", view.room.royale ? kRoyaleShrinkTurns : 0}}},
                      {"squad",
                       {{"allowBodyCollisions", false},
                        {"sharedElimination", false},
                        {"sharedHealth", false},
                        {"sharedLength", false}}}};
  const char* name = view.board.wrap ? "wrapped" : view.room.royale ? "royale" : "standard";
  return {{"name", name}, {"version", "v" SNAKEPIT_VERSION}, {"settings", settings}};
}

Json battlesnake_of(const BattlesnakeGame& game, const Observation& observation, SeatId seat,
                    const SnakeView& snake) {
  const bool own = seat == observation.seat;
  const Customizations looks = own ? game.looks : Customizations{};
  const MemberView* member = observation.view.room.member(seat);
  Json body = Json::array();
  for (const Cell cell : snake.body) body.push_back(point_of(observation.view.board, cell));
  for (int i = 0; i < snake.growing; ++i) body.push_back(point_of(observation.view.board, snake.body.back()));
  return {{"id", fmt::format("snake-{}", seat)},
          {"name", member != nullptr ? member->name : ""},
          {"health", observation.view.traits.health ? snake.health : kFullHealth},
          {"body", body},
          {"latency", std::to_string(own ? game.latency.count() : 0)},
          {"head", body.front()},
          {"length", body.size()},
          {"shout", own ? game.shout : ""},
          {"squad", ""},
          {"customizations", {{"color", looks.color}, {"head", looks.head}, {"tail", looks.tail}}}};
}

Json battlesnake_board(const BattlesnakeGame& game, const Observation& observation) {
  const View& view = observation.view;
  Json food = Json::array();
  Json hazards = Json::array();
  for (int index = 0; index < view.board.area(); ++index) {
    const Cell cell = view.board.cell(index);
    const TileView& tile = view.tiles[cell];
    if (tile.item != Item::None && tile.item != Item::Poison) food.push_back(point_of(view.board, cell));
    // The API has no walls. A hazard that is listed twice does twice the damage, so enough of them kill.
    const int damage = kills(tile.ground) ? kFullHealth : tile.ground == Ground::Hazard ? 1 : 0;
    for (int done = 0; done < damage; done += hazard_damage(view))
      hazards.push_back(point_of(view.board, cell));
  }
  Json snakes = Json::array();
  for (std::size_t index = 0; index < view.snakes.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    if (!view.snakes[seat].body.empty())
      snakes.push_back(battlesnake_of(game, observation, seat, view.snakes[seat]));
  }
  return {{"height", view.board.height},
          {"width", view.board.width},
          {"food", std::move(food)},
          {"hazards", std::move(hazards)},
          {"snakes", std::move(snakes)}};
}

Json object_in(const std::string& body) {
  const auto shallow = [](int depth, Json::parse_event_t, const Json&) { return depth < kMaxReplyDepth; };
  Json reply = Json::parse(body, shallow, false);
  if (!reply.is_object()) throw std::runtime_error("the reply is not a JSON object");
  return reply;
}

std::string text_in(const Json& reply, const char* context, const std::string& otherwise) {
  const auto found = reply.find(context);
  if (found == reply.end() || !found->is_string()) return otherwise;
  return printable(found->get<std::string>().substr(0, kMaxReplyTextBytes));
}

}  // namespace

std::string battlesnake_request(const BattlesnakeGame& game, const Observation& observation) {
  const View& view = observation.view;
  const bool placed = observation.seat < view.snakes.size() && !view.snakes[observation.seat].body.empty();
  const Json request{{"game",
                      {{"id", game.id},
                       {"ruleset", ruleset_of(observation)},
                       {"map", view.room.royale ? "royale" : "standard"},
                       {"timeout", observation.allowed.count()},
                       {"source", "custom"}}},
                     {"turn", view.tick - std::min(game.first_tick, view.tick)},
                     {"board", battlesnake_board(game, observation)},
                     {"you", battlesnake_of(game, observation, observation.seat,
                                            placed ? view.snakes[observation.seat] : game.last_seen)}};
  return request.dump();
}

Customizations read_info_reply(const std::string& body) {
  const Json reply = object_in(body);
  const Json version = reply.value("apiversion", Json());
  if (version != "1" && version != 1) throw std::runtime_error(R"(the reply lacks "apiversion": "1")");
  const Customizations plain;
  return {text_in(reply, "color", plain.color), text_in(reply, "head", plain.head),
          text_in(reply, "tail", plain.tail)};
}

MoveReply read_move_reply(const std::string& body) {
  const Json reply = object_in(body);
  const std::optional<Direction> move = direction_named(ascii_lower(text_in(reply, "move", "")));
  if (!move) throw std::runtime_error(R"(the reply has no "move" of "up", "down", "left" or "right")");
  return {*move, text_in(reply, "shout", "")};
}

}  // namespace snakepit::client::bot
