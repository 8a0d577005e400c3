#include "client/ui/room_form.hpp"

#include <fmt/format.h>

#include <charconv>

#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

// Adds or subtracts one. The value below the least is the empty text, which means the default.
std::string stepped(const std::string& text, const RoomOption& option, int step) {
  if (text.empty()) return step > 0 ? std::to_string(option.range.least) : "";
  std::uint64_t number = option.range.most;
  std::from_chars(text.data(), text.data() + text.size(), number);
  number = std::min(number, option.range.most);
  if (step < 0) return number > option.range.least ? std::to_string(number - 1) : "";
  return std::to_string(number < option.range.most ? number + 1 : number);
}

}  // namespace

RoomForm::RoomForm(const pb::Welcome& server, const pb::RoomSettings& settings,
                   std::optional<std::string> name)
    : server_(server), name_(std::move(name)), own_map_text_(settings.map_text()) {
  if (!own_map_text_.empty()) own_map_ = settings.map();
  for (const std::string& mode : settings.cup()) {
    if (cup_.size() < kCupGamesRange.most) cup_.push_back(mode);
  }
  for (const RoomOption& option : room_options()) {
    const std::vector<std::string> known = choices(option);
    const std::string text = option.get(settings);
    const bool offered = known.empty() || std::find(known.begin(), known.end(), text) != known.end();
    fields_[option.flag].text = offered ? text : known.front();
  }
  for (auto& [flag, field] : fields_) field.mode = game();
}

std::vector<Row> RoomForm::rows(const std::function<void()>& submit) {
  std::vector<Row> rows;
  if (name_) {
    rows.push_back(text_row("Room name", *name_, "Friends join by this name", submit));
    rows.push_back(
        password_row("Password", password_, "With one, the room is private: unlisted and unranked", submit));
  }
  for (const RoomOption& option : room_options()) {
    if (!offers(option)) continue;
    option.flag == "cup" ? add_cup_rows(option, submit, rows) : rows.push_back(option_row(option, submit));
  }
  // Rows come and go with the choices above them.
  for (Row& row : rows) row.id = row.cells.front();
  return rows;
}

pb::Join RoomForm::request() const {
  pb::Join join;
  if (name_) {
    const CheckedName checked = check_name(*name_, kRoomNameLimit);
    if (!checked.problem.empty()) throw std::invalid_argument("The name " + checked.problem);
    join.set_room(checked.name);
    join.set_password(password_);
  }
  pb::RoomSettings& settings = *join.mutable_settings();
  for (const RoomOption& option : room_options()) {
    const std::string text = value(option);
    if (!offers(option) || text.empty() || option.flag == "cup") continue;
    if (option.flag == "map" && text == own_map_) settings.set_map_text(own_map_text_);
    try {
      set_option(settings, option, text);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(std::string(option.label) + " " + error.what() + ".");
    }
  }
  for (const std::string& mode : cup_) settings.add_cup(mode);
  return join;
}

bool RoomForm::plays_rounds(const std::string& mode) const {
  return std::any_of(server_.modes().begin(), server_.modes().end(),
                     [&](const pb::ModeInfo& info) { return info.name() == mode && info.rounds(); });
}

bool RoomForm::offers(const RoomOption& option) const {
  const RoomOption::Scope& scope = option.scope;
  if (scope.bots_only || (scope.needs_teams && fields_.at("teams").text.empty())) return false;
  return cup_.empty() ? !scope.needs_rounds || plays_rounds(game()) : !scope.not_in_cup;
}

std::string RoomForm::value(const RoomOption& option) const {
  const Field& field = fields_.at(option.flag);
  const RoomOption::Scope& scope = option.scope;
  const std::string now = game();
  if (field.mode == now) return field.text;
  const auto either_is = [&](std::string_view mode) { return field.mode == mode || now == mode; };
  const bool changes_meaning =
      option.flag == "royale" || (scope.reset_by_cup && either_is("")) ||
      (scope.reset_by_rounds && plays_rounds(field.mode) != plays_rounds(now)) ||
      std::any_of(scope.reset_by_modes.begin(), scope.reset_by_modes.end(), either_is);
  return changes_meaning ? "" : field.text;
}

std::vector<std::string> RoomForm::mode_names() const {
  std::vector<std::string> names;
  for (const pb::ModeInfo& mode : server_.modes()) names.push_back(mode.name());
  return names;
}

std::vector<std::string> RoomForm::choices(const RoomOption& option) const {
  std::vector<std::string> words;
  switch (option.kind) {
    case RoomOption::Kind::Number: return {};
    case RoomOption::Kind::Switch: return {"", "on"};
    case RoomOption::Kind::Override: return {"", "on", "off"};
    case RoomOption::Kind::Word: break;
  }
  if (option.flag == "mode") return mode_names();
  words = {""};
  words.insert(words.end(), option.choices.begin(), option.choices.end());
  if (option.flag != "map") return words;
  words.emplace_back("random");
  if (!own_map_.empty()) words.push_back(own_map_);
  for (const std::string& map : server_.maps()) {
    if (std::find(words.begin(), words.end(), map) == words.end()) words.push_back(map);
  }
  return words;
}

Row RoomForm::option_row(const RoomOption& option, const std::function<void()>& submit) {
  const std::string text = value(option);
  const char* unset =
      option.kind == RoomOption::Kind::Switch || option.flag == "teams" || option.flag == "heat-size"
          ? "off"
          : "default";
  Row row{.kind = Row::Kind::Choice,
          .cells = {std::string(option.label), text.empty() ? unset : printable(text)},
          .detail = option.flag == "mode"  ? mode_summary(server_, text)
                    : option.flag == "map" ? "One of the server's maps, or a new random arena"
                                           : std::string(option.help),
          .press = [this, &option, submit](Key key) { key == Key::Accept ? submit() : change(option, key); },
          .on_select = [this] { appends_digits_ = false; }};
  if (option.kind == RoomOption::Kind::Number) {
    row.type = [this, &option](std::string_view digit) {
      constexpr std::size_t kMaxDigits = 20;
      const std::string before = std::exchange(appends_digits_, true) ? value(option) : "";
      if (before.size() < kMaxDigits) set(option, before + std::string(digit));
    };
  }
  return row;
}

void RoomForm::add_cup_rows(const RoomOption& option, const std::function<void()>& submit,
                            std::vector<Row>& rows) {
  const auto flip = [this](int step) {
    if (step == 0) return;
    if (!cup_.empty()) return cup_.clear();
    cup_ = {game()};
    for (const std::string& mode : mode_names()) {
      if (cup_.size() < kCupGamesRange.least && mode != cup_.front()) cup_.push_back(mode);
    }
  };
  rows.push_back(
      choice_row({std::string(option.label), cup_.empty() ? "off" : fmt::format("{} games", cup_.size())},
                 std::string(option.help), flip, submit));
  for (std::size_t i = 0; !cup_.empty() && i <= cup_.size() && i < kCupGamesRange.most; ++i) {
    const bool added = i < cup_.size();
    rows.push_back(choice_row(
        {fmt::format("  Game {}", i + 1), added ? cell_text(cup_[i]) : "none"},
        added ? mode_summary(server_, cup_[i]) : "Choose a mode to add a game",
        [this, i](int step) { change_cup_game(i, step); }, submit));
  }
}

void RoomForm::change(const RoomOption& option, Key key) {
  std::string text = value(option);
  const std::vector<std::string> known = choices(option);
  const bool erases = key == Key::Erase && option.kind == RoomOption::Kind::Number;
  if (!erases && sideways(key) == 0) return;
  appends_digits_ = erases;
  if (erases) {
    erase_last_character(text);
  } else if (option.kind == RoomOption::Kind::Number) {
    text = stepped(text, option, sideways(key));
  } else if (!known.empty()) {
    const auto index = static_cast<std::size_t>(std::find(known.begin(), known.end(), text) - known.begin());
    text = known[cycled(index, sideways(key), known.size())];
  }
  set(option, text);
}

// The last game can also be "none", which removes it.
void RoomForm::change_cup_game(std::size_t index, int step) {
  std::vector<std::string> modes = mode_names();
  if (step == 0 || modes.empty()) return;
  if (index + 1 >= cup_.size() && index >= kCupGamesRange.least) modes.emplace_back();
  if (index == cup_.size()) cup_.emplace_back();
  const auto chosen =
      static_cast<std::size_t>(std::find(modes.begin(), modes.end(), cup_[index]) - modes.begin());
  cup_[index] = modes[cycled(chosen, step, modes.size())];
  if (cup_.back().empty()) cup_.pop_back();
}

std::string mode_summary(const pb::Welcome& server, std::string_view mode) {
  for (const pb::ModeInfo& info : server.modes()) {
    if (info.name() == mode) return printable(info.summary());
  }
  return {};
}

}  // namespace snakepit::client
