#include "client/ui/screens/title.hpp"

#include <fmt/format.h>

#include "client/ui/screen_stack.hpp"
#include "client/ui/screens/daily.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kRoomListPeriod = Seconds(2);

// The server's modes, with duel's royale setting as one more.
std::vector<pb::RoomSettings> quick_matches(const pb::Welcome& server) {
  std::vector<pb::RoomSettings> matches;
  for (const pb::ModeInfo& mode : server.modes()) {
    matches.emplace_back().set_mode(mode.name());
    if (mode.name() != "duel") continue;
    matches.emplace_back().set_mode(mode.name());
    matches.back().set_royale(true);
  }
  if (matches.empty()) matches.emplace_back();
  return matches;
}

std::string mode_cell(const std::string& mode, bool royale) { return royale ? "royale" : cell_text(mode); }

std::string activity_word(const pb::RoomSummary& room) {
  if (room.owned() && room.activity() == pb::ACTIVITY_SUSPENDED) return "kept for you";
  if (room.yours() && !room.owned())
    return room.activity() == pb::ACTIVITY_SUSPENDED ? "your suspended game" : "your seat is kept";
  if (room.standing() && room.players() == 0) return "empty";
  switch (room.activity()) {
    case pb::ACTIVITY_WAITING: return "waiting to start";
    case pb::ACTIVITY_PAUSED: return "paused";
    case pb::ACTIVITY_SUSPENDED: return "suspended";
    default: return room.players() >= room.seats() ? "full" : "playing";
  }
}

std::string room_detail(const pb::RoomSummary& room, const KeyMap& keys) {
  if (room.owned()) return "Enter: play, watch or close it. It is kept for 30 days after its last use.";
  if (room.yours()) return "Enter plays on from where you stopped.";
  if (room.daily()) return "Enter watches this run of the daily course.";
  const std::string watch = keys.label(Key::Watch);
  return fmt::format("Enter joins{}.{}{}", watch.empty() ? "" : ", " + watch + " watches",
                     room.standing() ? " The server keeps it open." : "",
                     room.locked() ? " It takes a password." : "");
}

Row quick_match_row(Context& ui, const std::vector<pb::RoomSettings>& matches, std::size_t& index) {
  const pb::RoomSettings& settings = matches[index];
  return {.kind = Row::Kind::Choice,
          .cells = {"Quick match", mode_cell(settings.mode(), settings.royale())},
          .detail = settings.royale() ? "A duel in which hazards close in from the sides."
                                      : mode_summary(ui.link.welcome(), settings.mode()),
          .press = [&ui, &index, settings, count = matches.size()](Key key) {
            index = cycled(index, sideways(key), count);
            if (key != Key::Accept && key != Key::Watch) return;
            pb::Join request;
            *request.mutable_settings() = settings;
            request.set_watch(key == Key::Watch);
            ui.link.join(request);
          }};
}

Row solo_row(Context& ui, const pb::RoomSettings& chosen) {
  pb::Join request;
  *request.mutable_settings() = chosen;
  request.mutable_settings()->set_seats(1);
  return action_row({"Solo game", mode_cell(chosen.mode(), chosen.royale())},
                    "The board to yourself, with no bots.", [&ui, request] { ui.link.join(request); });
}

void offer_own_room(Context& ui, pb::Join request) {
  request.set_existing_only(true);
  pb::Join watching = request;
  watching.set_watch(true);
  // Only someone in a room can close it, and its results may be worth saving first.
  const auto close = [&ui, watching] { ui.joins_to_close = ui.link.join(watching); };
  ui.screens.push(
      QuestionScreen{cell_text(request.room()),
                     "",
                     {{"Play", "Take a seat.", [&ui, request] { ui.link.join(request); }},
                      {"Watch", "Host without playing.", [&ui, watching] { ui.link.join(watching); }},
                      {"Close the room", "It asks first.", close}}});
}

Row room_row(Context& ui, const pb::RoomSummary& room) {
  const std::string mode = room.daily() ? "daily" : mode_cell(room.mode(), room.royale());
  const bool own_run = room.daily() && room.yours();
  const std::string bots = room.house_bots() > 0 ? fmt::format(" +{} bots", room.house_bots()) : "";
  return {.kind = Row::Kind::Record,
          .cells = {own_run ? "Daily course" : cell_text(room.name()), mode,
                    fmt::format("{}/{}{}", room.players(), room.seats(), bots),
                    activity_word(room) + (room.locked() && !own_run ? ", locked" : "") +
                        (room.standing() ? ", standing" : "")},
          .detail = room_detail(room, ui.keys),
          .yours = room.yours(),
          .id = "room " + room.name(),
          .press = [&ui, name = room.name(), owned = room.owned(), only_watch = room.daily() && !own_run,
                    needs_password = room.locked() && !room.yours()](Key key) {
            if (key != Key::Accept && key != Key::Watch) return;
            pb::Join request;
            request.set_room(name);
            request.set_watch(key == Key::Watch || only_watch);
            if (owned && key == Key::Accept) return offer_own_room(ui, request);
            request.set_existing_only(owned);
            needs_password ? RoomEntryScreen::ask_password(ui, request) : void(ui.link.join(request));
          }};
}

// The action of a row that opens a screen.
template <typename S>
std::function<void()> opens(Context& ui, S screen) {
  return [&ui, screen = std::move(screen)] {
    if (is_entry(S::kId)) ui.notice = {};
    ui.screens.push(screen);
  };
}

}  // namespace

void TitleScreen::show(Context& ui, Duration delay) {
  TitleScreen title;
  title.refresh_at_ = ui.now() + delay;
  if (const TitleScreen* before = ui.screens.find<TitleScreen>()) title.quick_mode_ = before->quick_mode_;
  ui.screens.reset(std::move(title));
}

Menu TitleScreen::menu(Context& ui) {
  const std::vector<pb::RoomSettings> matches = quick_matches(ui.link.welcome());
  quick_mode_ %= matches.size();
  const pb::RoomSettings& chosen = matches[quick_mode_];
  const Destination& server = ui.link.server();
  const std::optional<LocalServer>& local = ui.link.local_server();
  const auto make_room = [&ui, chosen] {
    ui.screens.push(RoomFormScreen{RoomForm(ui.link.welcome(), chosen, ui.link.name() + "'s room")});
  };
  Menu menu{
      .title = "Snakepit",
      .rows = {quick_match_row(ui, matches, quick_mode_), daily_row(ui, daily_.answer), solo_row(ui, chosen),
               action_row({"Make a room"}, "Your own rules, for friends to join.", make_room),
               action_row({"Join by name or code"}, "Also for a private room, which is not listed.",
                          opens(ui, RoomEntryScreen{})),
               leaderboard_row(ui, chosen.mode()), replays_row(ui, ""), account_row(ui),
               action_row({"Server", !local           ? to_string(server)
                                     : local->hosting ? "yours, open to friends"
                                                      : "yours, alone"},
                          server.trust              ? "Go to another server. This one is reached over TLS."
                          : ui.options.start_server ? "Go to another server, play alone, or host a game."
                                                    : "Go to another server.",
                          opens(ui, AddressScreen(server))),
               help_row(ui), quit_row(ui)},
      .hints = {{"Enter", "go"},
                {"Arrows", "choose"},
                ui.keys.hint(Key::Watch, "watch"),
                ui.keys.hint(Key::Help, "help"),
                ui.keys.hint(Key::Quit, "quit")}};
  if (!ui.options.can_change_server)
    std::erase_if(menu.rows, [](const Row& row) { return row.id == "Server"; });
  add_room_rows(ui, menu.rows);
  return menu;
}

void TitleScreen::update(Context& ui) {
  if (ui.now() < refresh_at_) return;
  if (ui.link.welcome().stores()) daily_.poll(ui.link, leaderboard_query(kDailyBoard, false));
  rooms_.refresh();
  pb::ClientMessage query;
  query.mutable_list_rooms();
  if (rooms_.poll(ui.link, query)) refresh_at_ = ui.now() + kRoomListPeriod;
}

void TitleScreen::receive(Context& /*ui*/, const pb::ServerMessage& message) {
  if (message.has_rooms()) rooms_.answer = message.rooms();
  if (message.leaderboard().has_daily()) daily_.answer = message.leaderboard();
}

bool TitleScreen::lists_room(std::string_view name) const {
  return rooms_.answer &&
         std::any_of(rooms_.answer->rooms().begin(), rooms_.answer->rooms().end(),
                     [&](const auto& room) { return name_key(room.name()) == name_key(name); });
}

void TitleScreen::add_room_rows(Context& ui, std::vector<Row>& rows) const {
  if (!rooms_.answer) return;
  if (rooms_.answer->rooms().empty())
    return rows.push_back(note_row("No rooms yet: a quick match makes one."));
  for (const bool owned : {true, false}) {
    const std::size_t first = rows.size();
    for (const pb::RoomSummary& room : rooms_.answer->rooms()) {
      if (room.owned() != owned) continue;
      if (rows.size() == first)
        rows.push_back({Row::Kind::Heading, {owned ? "Your rooms" : "Room", "Mode", "Players", "State"}});
      rows.push_back(room_row(ui, room));
    }
  }
}

Menu HelpScreen::menu(Context& ui) {
  return {.title = "How to play", .hints = {{"Esc", "back"}, ui.keys.hint(Key::Quit, "quit")}};
}

void HelpScreen::press(Context& ui, Key /*key*/) { ui.screens.pop(); }

Row help_row(Context& ui) {
  return action_row({"How to play"}, "The keys, and what is on the board.", opens(ui, HelpScreen{}));
}

Row quit_row(Context& ui) {
  return action_row({"Quit"}, "", [&ui] { ui.quit(); });
}

}  // namespace snakepit::client
