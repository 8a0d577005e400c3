#include "client/bot/entries/battlesnake_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/base/text.hpp"

namespace snakepit::client::bot::entries {
namespace {

using Json = nlohmann::ordered_json;

// The numbers of the modes that have health.
constexpr int kFullHealth = 100;
constexpr int kHazardDamage = 14;
constexpr int kFoodSpawnPercent = 15;
constexpr int kRoyaleShrinkTurns = 25;

constexpr std::size_t kMaxShoutCharacters = 256;
constexpr std::size_t kMaxCustomizationCharacters = 64;
constexpr int kMaxReplyDepth = 32;

int hazard_damage(const View& view) { return view.traits.health ? kHazardDamage : kFullHealth; }

// The library copies what an initializer list holds, so the large parts are built in place.
Json point_of(const View& view, Cell cell) {
  // A tail that trails behind a scrolling board is piled up in the first column.
  if (view.traits.scrolls) cell.x = std::max(cell.x - view.board.origin, 0);
  Json::object_t point;
  point.reserve(2);
  point.emplace("x", cell.x);
  point.emplace("y", view.board.height - 1 - cell.y);
  return point;
}

const char* ruleset_name(const View& view) {
  if (view.room.mode == "constrictor") return view.board.wrap ? "wrapped_constrictor" : "constrictor";
  if (view.snakes.size() == 1) return "solo";
  return view.board.wrap ? "wrapped" : view.room.royale ? "royale" : "standard";
}

Json game_of(const contest::Observation& observation) {
  const View& view = observation.view;
  const bool has_food = view.room.mode != "constrictor";
  Json game;
  game["id"] = observation.game.id;
  Json& ruleset = game["ruleset"];
  ruleset["name"] = ruleset_name(view);
  ruleset["version"] = "v" SNAKEPIT_VERSION;
  Json& settings = ruleset["settings"];
  settings["foodSpawnChance"] = has_food && view.traits.health ? kFoodSpawnPercent : 0;
  settings["minimumFood"] = has_food ? std::max(observation.game.food_setting, 1) : 0;
  settings["hazardDamagePerTurn"] = hazard_damage(view);
  settings["royale"]["shrinkEveryNTurns"] = view.room.royale ? kRoyaleShrinkTurns : 0;
  Json& squad = settings["squad"];
  squad["allowBodyCollisions"] = view.traits.teammates_overlap;
  for (const char* shared : {"sharedElimination", "sharedHealth", "sharedLength"}) squad[shared] = false;
  game["map"] = view.room.royale ? "royale" : "standard";
  game["timeout"] = observation.game.timeout.count();
  game["source"] = "custom";
  return game;
}

Json::object_t object_with_room_for(std::size_t fields) {
  Json::object_t object;
  object.reserve(fields);
  return object;
}

Json battlesnake_of(const BattlesnakeState& state, const contest::Observation& observation, SeatId seat,
                    const SnakeView& snake) {
  static const contest::Shout kNoShout;
  const View& view = observation.view;
  const std::vector<contest::Shout>& others = observation.game.shouts;
  const contest::Shout& said = seat == observation.seat ? state.own
                               : seat < others.size()   ? others[seat]
                                                        : kNoShout;
  const MemberView* member = view.room.member(seat);
  // A repeated tail is how the API says that the cell will not be free on the next turn.
  const int length = static_cast<int>(snake.body.size()) + snake.growing + (view.traits.solid_tail ? 1 : 0);
  Json::array_t body;
  body.reserve(length);
  for (const Cell cell : snake.body) body.push_back(point_of(view, cell));
  while (std::ssize(body) < length) body.push_back(point_of(view, snake.body.back()));
  Json out = object_with_room_for(10);
  out["id"] = fmt::format("snake-{}", seat);
  out["name"] = member != nullptr ? member->name : "";
  out["health"] = view.traits.health ? snake.health : kFullHealth;
  out["body"] = std::move(body);
  out["latency"] = std::to_string(said.latency.count());
  out["head"] = point_of(view, snake.body.front());
  out["length"] = length;
  out["shout"] = said.text;
  out["squad"] = snake.team == 0 ? "" : std::to_string(snake.team);
  Json& customizations = out["customizations"] = object_with_room_for(3);
  customizations["color"] = said.customizations.color;
  customizations["head"] = said.customizations.head;
  customizations["tail"] = said.customizations.tail;
  return out;
}

Json battlesnake_board(const BattlesnakeState& state, const contest::Observation& observation) {
  const View& view = observation.view;
  Json board = object_with_room_for(5);
  board["height"] = view.board.height;
  board["width"] = view.board.width;
  Json& food = board["food"] = Json::array();
  for (const PlacedItem& placed : items_by_row(view)) {
    if (placed.item != Item::Poison) food.push_back(point_of(view, placed.cell));
  }
  Json& hazards = board["hazards"] = Json::array();
  for (const Cell cell : state.grounds.of(view)) {
    // The API has no walls or warps. A hazard that is listed twice does twice the damage, so enough kill.
    const int damage = kills(view.tiles[cell].ground) ? kFullHealth : 1;
    for (int done = 0; done < damage; done += hazard_damage(view)) hazards.push_back(point_of(view, cell));
  }
  Json& snakes = board["snakes"] = Json::array();
  for (std::size_t index = 0; index < view.snakes.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    if (!view.snakes[seat].body.empty())
      snakes.push_back(battlesnake_of(state, observation, seat, view.snakes[seat]));
  }
  return board;
}

Json object_in(const std::string& body) {
  const auto shallow = [](int depth, Json::parse_event_t, const Json&) { return depth < kMaxReplyDepth; };
  const Json reply = Json::parse(body, shallow, false);
  if (!reply.is_object()) throw std::runtime_error("the reply is not a JSON object");
  // The official engine reads keys in any letter case.
  Json lower = Json::object();
  for (const char* key : {"apiversion", "color", "head", "tail", "move", "shout"}) {
    for (const auto& field : reply.items()) {
      if (ascii_lower(field.key()) == key) lower[key] = field.value();
    }
  }
  return lower;
}

std::string text_in(const Json& reply, const char* key, const std::string& otherwise,
                    std::size_t max_characters = kMaxCustomizationCharacters) {
  const auto found = reply.find(key);
  if (found == reply.end() || !found->is_string()) return otherwise;
  const auto& text = found->get_ref<const std::string&>();
  std::size_t characters = 0;
  const auto end = std::find_if(text.begin(), text.end(), [&](unsigned char byte) {
    return (byte & 0xc0) != 0x80 && ++characters > max_characters;
  });
  return printable({text.begin(), end});
}

}  // namespace

std::string battlesnake_request(const BattlesnakeState& state, const contest::Observation& observation) {
  const View& view = observation.view;
  const bool placed = observation.seat < view.snakes.size() && !view.snakes[observation.seat].body.empty();
  Json request = object_with_room_for(4);
  request["game"] = game_of(observation);
  request["turn"] = view.tick - std::min(state.first_tick, view.tick);
  request["board"] = battlesnake_board(state, observation);
  request["you"] = battlesnake_of(state, observation, observation.seat,
                                  placed ? view.snakes[observation.seat] : state.last_seen);
  return request.dump();
}

void make_fatal_move(SnakeView& snake, const View& view, const Death& death) {
  if (snake.body.empty() || death.cause == Cause::Left) return;
  snake.body.push_front(death.cell);
  if (snake.growing > 0) {
    --snake.growing;
  } else {
    snake.body.pop_back();
  }
  const bool in_hazard = view.board.contains(death.cell) && view.tiles[death.cell].ground == Ground::Hazard;
  snake.health = std::max(snake.health - 1 - (in_hazard ? kHazardDamage : 0), 0);
  const std::vector<Meal>& meals = view.happened.meals;
  const bool ate =
      std::any_of(meals.begin(), meals.end(), [&](const Meal& m) { return m.seat == death.seat; });
  // In constrictor every snake is as if it had just eaten.
  if (ate || view.room.mode == "constrictor") snake.health = kFullHealth;
  if (ate || (view.room.mode == "constrictor" && snake.growing == 0)) ++snake.growing;
}

InfoReply read_info_reply(const std::string& body) {
  const Json reply = object_in(body);
  const Json version = reply.value("apiversion", Json());
  const contest::Customizations plain;
  return {{text_in(reply, "color", plain.color), text_in(reply, "head", plain.head),
           text_in(reply, "tail", plain.tail)},
          version == "1" || version == 1
              ? ""
              : R"(the reply lacks "apiversion": "1", which Battlesnake's API asks for)"};
}

MoveReply read_move_reply(const std::string& body) {
  const Json reply = object_in(body);
  const std::string word = text_in(reply, "move", "");
  const std::optional<Direction> move = direction_named(ascii_lower(word));
  if (!move) throw std::runtime_error(R"(the reply has no "move" of "up", "down", "left" or "right")");
  return {*move, text_in(reply, "shout", "", kMaxShoutCharacters),
          word == name_of(*move)
              ? ""
              : fmt::format(R"("{}" is played here, but Battlesnake's own engine ignores it. Answer "{}".)",
                            word, name_of(*move))};
}

}  // namespace snakepit::client::bot::entries
