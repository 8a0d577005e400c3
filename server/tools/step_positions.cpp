// Positions as JSON, played by the real engine.
#include <fmt/ranges.h>

#include <istream>
#include <nlohmann/json.hpp>
#include <ostream>
#include <set>

#include "common/base/spelling.hpp"
#include "common/base/text.hpp"
#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"
#include "server/tools/commands.hpp"

namespace snakepit::server {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t kMaxLineBytes = 4 << 20;

struct Keys {
  std::vector<std::string> read;
  std::vector<std::string>
      passed_over;  // What `snakepit-bot watch` also prints, so that its lines can be played.
};

// A JSON value, with its path for error messages.
class Field {
 public:
  Field(const Json* value, std::string path) : value_(value), path_(std::move(path)) {}

  [[noreturn]] void refuse(const std::string& why) const {
    throw std::invalid_argument(fmt::format("{}: {}", path_, why));
  }
  bool given() const { return value_ != nullptr && !value_->is_null(); }

  Field operator[](const char* key) const {
    const auto found = expect(&Json::is_object, "an object").find(key);
    return {found == value_->end() ? nullptr : &*found, path_ == "position" ? key : path_ + "." + key};
  }

  void refuse_unknown(const Keys& keys) const {
    for (const auto& field : expect(&Json::is_object, "an object").items()) {
      const auto among = [&](const std::vector<std::string>& known) {
        return std::find(known.begin(), known.end(), field.key()) != known.end();
      };
      if (among(keys.read) || among(keys.passed_over)) continue;
      const Spelling spelling = nearest(ascii_lower(field.key()), keys.read);
      refuse(fmt::format("has no key {}. {}", in_quotes(field.key()),
                         spelling.close ? fmt::format("Did you mean '{}'?", spelling.word)
                                        : fmt::format("Its keys are: {}.", fmt::join(keys.read, ", "))));
    }
  }

  // One that is left out is empty.
  std::vector<Field> list() const {
    std::vector<Field> elements;
    if (!given()) return elements;
    for (const Json& element : expect(&Json::is_array, "a list"))
      elements.emplace_back(&element, fmt::format("{}[{}]", path_, elements.size()));
    return elements;
  }

  std::string text() const { return expect(&Json::is_string, "a string").get<std::string>(); }
  bool flag() const { return expect(&Json::is_boolean, "true or false").get<bool>(); }

  int number(int low, int high) const {
    const auto value = expect(&Json::is_number, "a number").get<double>();
    if (value < low || value > high || value != static_cast<int>(value))
      refuse(fmt::format("must be a whole number from {} to {}", low, high));
    return static_cast<int>(value);
  }

  Cell cell(const Board& board) const {
    const std::vector<Field> pair = list();
    if (pair.size() != 2) refuse("must be a cell, [x, y]");
    return {pair[0].number(0, board.width - 1), pair[1].number(0, board.height - 1)};
  }

 private:
  const Json& expect(bool (Json::*is)() const noexcept, const char* what) const {
    if (!given()) refuse("is missing");
    if (!(value_->*is)()) refuse(fmt::format("must be {}", what));
    return *value_;
  }

  const Json* value_;
  std::string path_;
};

void check_keys(const Field& position) {
  position.refuse_unknown(
      {{"mode", "width", "height", "wrap", "food", "hazards", "walls", "snakes"},
       {"tick", "origin", "phase", "round", "winner", "winning_team", "team_scores", "items", "obstacles",
        "you", "solid_tail", "timeout_ms", "warps", "teammates_overlap"}});
  for (const Field& snake : position["snakes"].list()) {
    snake.refuse_unknown({{"name", "body", "move", "health"},
                          {"seat", "alive", "state", "heading", "cause", "killer", "score", "total", "wins",
                           "kills", "away", "team", "distance"}});
  }
  // To pass over these would be to play another position.
  const Field poison = position["items"].given() ? position["items"]["poison"] : position["items"];
  for (const Field& unsupported : {position["warps"], position["teammates_overlap"], poison}) {
    if (unsupported.given()) unsupported.refuse("is not supported by step");
  }
  if (position["origin"].given()) position["origin"].number(0, 0);
}

Rules rules_of(const Field& position, int snakes) {
  const std::string mode = ascii_lower(position["mode"].text());
  Rules rules;
  try {
    rules = mode_named(mode).rules;
  } catch (const std::invalid_argument& error) {
    position["mode"].refuse(error.what());
  }
  rules.board.width = position["width"].number(kMinSide, kMaxSide);
  rules.board.height = position["height"].number(kMinSide, kMaxSide);
  if (position["wrap"].given()) rules.board.wrap = position["wrap"].flag();
  rules.scrolls = false;
  rules.seats = snakes;
  return rules;
}

void place_snake(Game& game, SeatId seat, const Field& field, Inputs& inputs, Events& events) {
  const std::vector<Field> segments = field["body"].list();
  if (segments.empty()) field["body"].refuse("must list the snake's cells, head first");
  Snake& snake = game.snakes[seat];
  for (const Field& segment : segments) {
    const Cell cell = segment.cell(game.board);
    if (snake.cells > 0 && cell == snake.tail) {
      ++snake.growing;
      continue;
    }
    if (snake.growing > 0) segment.refuse("follows a repeated cell; only the last cell may repeat");
    if (!passable(game, cell)) segment.refuse("is on a wall or another segment");
    if (snake.cells == 0) {
      lay_head(game, seat, cell);
    } else if (const std::optional<Direction> way = game.board.direction(snake.tail, cell)) {
      lay_tail(game, seat, *way);
    } else {
      segment.refuse("does not touch the segment before it");
    }
  }
  const std::optional<Direction> move = direction_named(ascii_lower(field["move"].text()));
  if (!move) field["move"].refuse("must be up, down, left or right");
  inputs.turn(seat, move.value_or(Direction::Up));
  snake.health = field["health"].given() ? field["health"].number(1, 100) : 100;
  set_state(game, seat, SnakeState::Alive, events);
}

Json outcome_of(const Game& game, SeatId seat, const std::string& name, const Events& events) {
  const Snake& snake = game.snakes[seat];
  Json out{{"name", name}, {"alive", snake.state == SnakeState::Alive}};
  for (const Death& death : events.deaths) {
    if (death.seat == seat) out["cause"] = name_of(death.cause);
  }
  if (snake.state != SnakeState::Alive) return out;
  std::vector<Cell> body = body_of(game, seat);
  body.resize(snake.length(), snake.tail);
  for (const Cell cell : body) out["body"].push_back({cell.x, cell.y});
  if (game.rules.health) out["health"] = snake.health;
  return out;
}

Json play(const Field& position) {
  check_keys(position);
  const std::vector<Field> snakes = position["snakes"].list();
  if (!position["snakes"].given() || snakes.size() > kMaxSeats)
    position["snakes"].refuse("must list up to 64 snakes");
  Game game = new_game(rules_of(position, static_cast<int>(snakes.size())), 0);
  Events events;
  for (const Field& cell : position["hazards"].list())
    set_ground(game, cell.cell(game.board), Ground::Hazard, events);
  for (const Field& cell : position["walls"].list())
    set_ground(game, cell.cell(game.board), Ground::Wall, events);
  for (const Field& cell : position["food"].list())
    set_item(game, cell.cell(game.board), Item::Fruit, events);
  Inputs inputs;
  for (std::size_t seat = 0; seat < snakes.size(); ++seat)
    place_snake(game, static_cast<SeatId>(seat), snakes[seat], inputs, events);

  move_snakes(game, inputs, events);

  Json result{{"food", Json::array()}, {"snakes", Json::array()}};
  for (const Field& food : position["food"].list()) {
    const Cell cell = food.cell(game.board);
    if (game.tiles[cell].item != Item::None) result["food"].push_back({cell.x, cell.y});
  }
  for (std::size_t seat = 0; seat < snakes.size(); ++seat) {
    result["snakes"].push_back(
        outcome_of(game, static_cast<SeatId>(seat), snakes[seat]["name"].text(), events));
  }
  return result;
}

Json parsed(std::string_view line) {
  try {
    std::vector<std::set<std::string>> keys;  // Of each object that is open.
    return Json::parse(line, [&keys](int depth, Json::parse_event_t event, const Json& value) {
      if (event == Json::parse_event_t::object_start) keys.emplace_back();
      if (event == Json::parse_event_t::object_end) keys.pop_back();
      if (event == Json::parse_event_t::key && !keys.back().insert(value.get<std::string>()).second)
        throw std::invalid_argument(fmt::format("has the key {} twice", in_quotes(value.get<std::string>())));
      if (depth > 32) throw std::invalid_argument("is nested too deeply for a position");
      return true;
    });
  } catch (const Json::parse_error& error) {
    throw std::invalid_argument(
        fmt::format("not JSON at byte {}; write one whole position a line, in UTF-8", error.byte));
  } catch (const Json::out_of_range&) {
    throw std::invalid_argument("holds a number that is too large");
  }
}

}  // namespace

void step_positions(std::istream& positions, std::ostream& results) {
  std::string buffer(kMaxLineBytes + 1, '\0');
  for (int number = 1; positions.peek() != std::istream::traits_type::eof(); ++number) {
    try {
      if (!positions.getline(buffer.data(), std::ssize(buffer)))
        throw std::invalid_argument("is over the limit of 4 MiB");
      std::string_view line(buffer.data(), positions.gcount() - (positions.eof() ? 0 : 1));
      if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
      if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
      const Json position = parsed(line);
      results << play({&position, "position"}).dump(-1, ' ', true) << '\n' << std::flush;
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("line {}: {}", number, error.what()));
    }
  }
  if (positions.bad()) throw std::invalid_argument("cannot read the positions: name a file, not a folder");
}

}  // namespace snakepit::server
