#include "client/ui/room_form.hpp"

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
  for (const RoomOption& option : room_options()) {
    if (option.bots_only) continue;
    const std::vector<std::string> known = choices(option);
    const std::string value = option.get(settings);
    const bool offered = known.empty() || std::find(known.begin(), known.end(), value) != known.end();
    values_[option.flag] = offered ? value : known.front();
  }
}

std::vector<Row> RoomForm::rows(const std::function<void()>& submit) {
  std::vector<Row> rows;
  if (name_) {
    rows.push_back(text_row("Room name", *name_, "Friends join by this name", submit));
    rows.push_back(password_row("Password", password_,
                                "With one, the room is private: unlisted, unranked, no replays", submit));
  }
  for (const RoomOption& option : room_options()) {
    if (option.bots_only) continue;
    std::string& value = values_[option.flag];
    const char* unset = option.kind == RoomOption::Kind::Switch ? "off" : "default";
    Row row{
        .kind = Row::Kind::Choice,
        .cells = {std::string(option.label), value.empty() ? unset : printable(value)},
        .detail = option.flag == "mode"  ? mode_summary(server_, value)
                  : option.flag == "map" ? "One of the server's maps, or a new random arena"
                                         : std::string(option.help),
        .press = [this, &option, submit](Key key) { key == Key::Accept ? submit() : change(option, key); }};
    if (option.kind == RoomOption::Kind::Number) {
      row.type = [&value](std::string_view digit) {
        if (value.size() < 20) value += digit;
      };
    }
    rows.push_back(std::move(row));
  }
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
    if (option.bots_only) continue;
    const std::string& value = values_.at(option.flag);
    if (value.empty()) continue;
    if (option.flag == "map" && value == own_map_) settings.set_map_text(own_map_text_);
    try {
      set_option(settings, option, value);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(std::string(option.label) + " " + error.what() + ".");
    }
  }
  return join;
}

std::vector<std::string> RoomForm::choices(const RoomOption& option) const {
  std::vector<std::string> words;
  switch (option.kind) {
    case RoomOption::Kind::Number: return {};
    case RoomOption::Kind::Switch: return {"", "on"};
    case RoomOption::Kind::Override: return {"", "on", "off"};
    case RoomOption::Kind::Word: break;
  }
  if (option.flag == "mode") {
    for (const pb::ModeInfo& mode : server_.modes()) words.push_back(mode.name());
    return words;
  }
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

void RoomForm::change(const RoomOption& option, Key key) {
  std::string& value = values_[option.flag];
  const std::vector<std::string> known = choices(option);
  if (key == Key::Erase && option.kind == RoomOption::Kind::Number) erase_last_character(value);
  if (sideways(key) == 0) return;
  if (option.kind == RoomOption::Kind::Number) {
    value = stepped(value, option, sideways(key));
  } else if (!known.empty()) {
    const auto index = static_cast<std::size_t>(std::find(known.begin(), known.end(), value) - known.begin());
    value = known[cycled(index, sideways(key), known.size())];
  }
  if (option.flag == "mode") values_["royale"].clear();
}

std::string mode_summary(const pb::Welcome& server, std::string_view mode) {
  for (const pb::ModeInfo& info : server.modes()) {
    if (info.name() == mode) return printable(info.summary());
  }
  return {};
}

}  // namespace snakepit::client
