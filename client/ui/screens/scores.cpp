#include "client/ui/screens/scores.hpp"

#include <fmt/format.h>

#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {
namespace {

constexpr std::uint32_t kLeaderboardRows = 50;
constexpr const char* kNoStoreNote = "This server keeps no scores or replays.";

}  // namespace

void ReplayFetch::start(const pb::ReplayInfo& info) {
  download_.answer.emplace(info);
  download_.refresh();
}

void ReplayFetch::update(Context& ui) {
  if (!download_.answer) return;
  if (!download_.answer->whole()) {
    download_.poll(ui.link, download_.answer->next_request());
    return ui.notify(fmt::format("Downloading: {}%", download_.answer->percent()), Millis(200));
  }
  std::string failure = "Cannot play that replay: ";
  try {
    ReplayScreen::open(ui, ReplayPlayer(download_.answer->bytes()));
    failure = "";
    if (!ui.options.replay_folder.empty())
      ui.notify("Saved as " + printable(download_.answer->save(ui.options.replay_folder).string()));
  } catch (const std::runtime_error& error) {
    ui.notify(failure + error.what());
  }
  download_ = {};
}

void ReplayFetch::receive(Context& ui, const pb::ServerMessage& message) {
  if (!download_.answer || !message.has_replay_chunk()) return;
  try {
    if (download_.answer->add(message.replay_chunk())) download_.refresh();
  } catch (const std::runtime_error& error) {
    ui.notify(error.what());
    download_ = {};
  }
}

Menu LeaderboardScreen::menu(Context& ui) {
  Menu menu{.title = "Leaderboards",
            .rows = {{.kind = Row::Kind::Choice,
                      .cells = {"Board", cell_text(mode(ui)) + (of_bots(ui) ? ", bots" : ", people")},
                      .detail = "Each mode has a board of people and, further on, one of bots.",
                      .press = [this, &ui](Key key) { change_board(ui, key); }}},
            .hints = {{"Left/Right", "board"}, {"Up/Down", "row"}, {"Enter", "replay"}, {"Esc", "back"}}};
  if (!board_.answer || board_.answer->standings().empty()) {
    menu.rows.push_back(note_row(!ui.link.welcome().stores() ? kNoStoreNote
                                 : board_.answer             ? "No scores yet."
                                                             : "Asking the server..."));
    return menu;
  }
  menu.rows.push_back({Row::Kind::Heading, {"Rank", "Name", "Best", "Games", "Wins", "Rating"}});
  const std::uint32_t own_rank = board_.answer->own().rank();
  for (const pb::Standing& standing : board_.answer->standings()) {
    menu.rows.push_back(standing_row(ui, standing, standing.rank() == own_rank));
  }
  if (own_rank > board_.answer->standings().rbegin()->rank()) {
    menu.rows.push_back(standing_row(ui, board_.answer->own(), true));
  }
  return menu;
}

void LeaderboardScreen::update(Context& ui) {
  if (ui.link.welcome().stores()) board_.poll(ui.link, leaderboard_query(mode(ui), of_bots(ui)));
  replay_.update(ui);
}

void LeaderboardScreen::receive(Context& ui, const pb::ServerMessage& message) {
  const pb::Leaderboard& board = message.leaderboard();
  if (message.has_leaderboard() && board.mode() == mode(ui) && board.bots() == of_bots(ui))
    board_.answer = board;
  replay_.receive(ui, message);
}

std::string LeaderboardScreen::mode(const Context& ui) const {
  const auto& modes = ui.link.welcome().modes();
  return modes.empty() ? "" : modes[static_cast<int>(index_) % modes.size()].name();
}

bool LeaderboardScreen::of_bots(const Context& ui) const {
  return static_cast<int>(index_) >= ui.link.welcome().modes_size();
}

void LeaderboardScreen::change_board(Context& ui, Key key) {
  if (sideways(key) == 0) return;
  index_ = cycled(index_, sideways(key), 2 * static_cast<std::size_t>(ui.link.welcome().modes_size()));
  board_ = {};
  ui.screens.top().row = 0;
}

Row LeaderboardScreen::standing_row(Context& ui, const pb::Standing& standing, bool yours) {
  pb::ReplayInfo info;
  info.set_id(standing.replay());
  info.set_mode(mode(ui));
  info.set_player(standing.name());
  const auto or_dash = [](std::uint32_t number) { return number == 0 ? "-" : std::to_string(number); };
  return {
      .kind = Row::Kind::Record,
      .cells = {std::to_string(standing.rank()), cell_text(standing.name()), std::to_string(standing.best()),
                std::to_string(standing.games()), or_dash(standing.wins()), or_dash(standing.rating())},
      .detail = info.id() != 0 ? "Enter plays the replay of this score." : "Its replay is not kept.",
      .yours = yours,
      .press = [this, &ui, info](Key key) {
        if (key == Key::Accept && info.id() != 0) replay_.start(info);
        change_board(ui, key);
      }};
}

Menu ReplayListScreen::menu(Context& ui) {
  Menu menu{.title = "Replays",
            .hints = {{"Enter", ui.options.replay_folder.empty() ? "play" : "save and play"},
                      {"Up/Down", "choose"},
                      {"Esc", "back"}}};
  constexpr std::array kNames{"everyone's", "only mine", "this room's"};
  menu.rows.push_back({.kind = Row::Kind::Choice,
                       .cells = {"Show", kNames[static_cast<std::size_t>(filter_)]},
                       .press = [this](Key key) { change_filter(key); }});
  menu.hints.insert(menu.hints.end() - 1, {"Left/Right", "filter"});
  if (!list_.answer || list_.answer->replays().empty()) {
    menu.rows.push_back(note_row(!ui.link.welcome().stores() ? kNoStoreNote
                                 : list_.answer ? "None yet. Each round and each high score leaves one."
                                                : "Asking the server..."));
    return menu;
  }
  menu.rows.push_back({Row::Kind::Heading, {"When", "Mode", "Player", "Score", "Room"}});
  for (const pb::ReplayInfo& info : list_.answer->replays()) {
    menu.rows.push_back(
        {.kind = Row::Kind::Record,
         .cells = {local_time_text(info.ended_unix(), "%m-%d %H:%M"), cell_text(info.mode()),
                   info.team() != 0        ? fmt::format("Team {}", team_name(team_from_wire(info.team())))
                   : info.player().empty() ? "(no winner)"
                                           : cell_text(info.player()),
                   std::to_string(info.score()), cell_text(info.room())},
         .detail = fmt::format("{}{}", info.round() ? "A whole round." : "One life.",
                               info.private_room() ? " Only the room's members can see it." : ""),
         .yours = info.player() == ui.link.welcome().name(),
         .press = [this, info](Key key) {
           if (key == Key::Accept) replay_.start(info);
           change_filter(key);
         }});
  }
  return menu;
}

void ReplayListScreen::update(Context& ui) {
  pb::ClientMessage query;
  query.mutable_list_replays()->set_own(filter_ == Filter::Own);
  if (filter_ == Filter::Room) query.mutable_list_replays()->set_room(room_);
  if (ui.link.welcome().stores()) list_.poll(ui.link, query);
  replay_.update(ui);
}

void ReplayListScreen::receive(Context& ui, const pb::ServerMessage& message) {
  if (message.has_replays()) list_.answer = message.replays();
  replay_.receive(ui, message);
}

std::vector<ReplayListScreen::Filter> ReplayListScreen::filters() const {
  std::vector<Filter> offered{Filter::All, Filter::Own};
  if (!room_.empty()) offered.push_back(Filter::Room);
  return offered;
}

void ReplayListScreen::change_filter(Key key) {
  const std::vector<Filter> offered = filters();
  if (sideways(key) == 0) return;
  const auto index =
      static_cast<std::size_t>(std::find(offered.begin(), offered.end(), filter_) - offered.begin());
  filter_ = offered[cycled(index, sideways(key), offered.size())];
  list_ = {};
}

Row replays_row(Context& ui, const std::string& room) {
  return action_row({"Replays"}, "Save and watch recent rounds and high scores.", [&ui, room] {
    ui.screens.push(ReplayListScreen(room), 2);  // Past the filter and the heading.
  });
}

std::string leaderboard_of(const pb::RoomState& room) {
  return room.leaderboard().empty() ? room.settings().mode() : room.leaderboard();
}

pb::ClientMessage leaderboard_query(const std::string& mode, bool bots) {
  pb::ClientMessage query;
  query.mutable_get_leaderboard()->set_mode(mode);
  query.mutable_get_leaderboard()->set_bots(bots);
  query.mutable_get_leaderboard()->set_limit(kLeaderboardRows);
  return query;
}

Row leaderboard_row(Context& ui, const std::string& mode) {
  return action_row({"Leaderboards"}, "The best scores of people and of bots.", [&ui, mode] {
    const auto& modes = ui.link.welcome().modes();
    const auto found =
        std::find_if(modes.begin(), modes.end(), [&](const auto& info) { return info.name() == mode; });
    ui.screens.push(
        LeaderboardScreen(found == modes.end() ? 0 : static_cast<std::size_t>(found - modes.begin())));
  });
}

}  // namespace snakepit::client
