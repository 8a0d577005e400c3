#include "client/ui/screens/scores.hpp"

#include <fmt/format.h>

#include "client/ui/screen_stack.hpp"
#include "client/ui/screens/daily.hpp"
#include "common/base/text.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {
namespace {

constexpr std::uint32_t kLeaderboardRows = 50;
constexpr const char* kNoStoreNote = "This server keeps no scores or replays.";

std::string board_name(const std::string& key) {
  return key.starts_with("map:") ? "this map" : cell_text(key);
}

std::vector<PodiumStep> podium_of(const pb::Leaderboard& board) {
  std::vector<PodiumStep> steps;
  for (int i = 0; i < std::min(board.standings_size(), 3); ++i) {
    const pb::Standing& standing = board.standings(i);
    steps.push_back({i + 1,
                     cell_text(standing.name()),
                     count_of(small_int(standing.best()), "point"),
                     {.look = numbered_look(static_cast<SeatId>(i))}});
  }
  return steps;
}

bool has_wins(const pb::Leaderboard& board) {
  return std::any_of(board.standings().begin(), board.standings().end(),
                     [](const pb::Standing& row) { return row.wins() > 0 || row.rating() > 0; });
}

std::string where_played(const pb::ReplayInfo& info) {
  if (is_chosen_name(info.room(), info.mode())) return cell_text(info.room());
  return info.daily().empty() ? "quick match" : cell_text(info.daily());
}

}  // namespace

void ReplayFetch::start(const pb::ReplayInfo& info) {
  download_.answer.emplace(info);
  download_.refresh();
}

void ReplayFetch::start_last(Tick ended) {
  *this = {};
  ended_ = ended;
  saves_ = false;
}

void ReplayFetch::update(Context& ui) {
  if (ended_) list_.poll(ui.link, last_replay_query(ui));
  if (!download_.answer) return;
  if (!download_.answer->whole()) {
    download_.poll(ui.link, download_.answer->next_request());
    return ui.notify(fmt::format("Downloading: {}%", download_.answer->percent()), Millis(200));
  }
  std::string failure = "Cannot play that replay: ";
  try {
    ReplayScreen::open(ui, ReplayPlayer(download_.answer->bytes()));
    failure = "";
    if (saves_ && !ui.options.replay_folder.empty())
      ui.notify("Saved as " + printable(download_.answer->save(ui.options.replay_folder).string()));
  } catch (const std::runtime_error& error) {
    ui.notify(failure + error.what());
  }
  download_ = {};
}

void ReplayFetch::receive(Context& ui, const pb::ServerMessage& message) {
  if (ended_ && message.has_replays()) {
    const auto& found = message.replays().replays();
    const bool kept = !found.empty() && found[0].last_tick() >= *ended_;
    kept ? start(found[0]) : ui.notify("No replay of that game is kept.");
    ended_.reset();
  }
  if (!download_.answer || !message.has_replay_chunk()) return;
  try {
    if (download_.answer->add(message.replay_chunk())) download_.refresh();
  } catch (const std::runtime_error& error) {
    ui.notify(error.what());
    download_ = {};
  }
}

LeaderboardScreen::LeaderboardScreen(const pb::Welcome& server, const std::string& key) {
  for (const pb::ModeInfo& mode : server.modes()) keys_.push_back(mode.name());
  keys_.emplace_back(kDailyBoard);
  const std::string wanted = key.starts_with("daily:") ? kDailyBoard : key;
  if (wanted.starts_with("map:")) keys_.push_back(wanted);
  index_ =
      static_cast<std::size_t>(std::find(keys_.begin(), keys_.end(), wanted) - keys_.begin()) % keys_.size();
}

Menu LeaderboardScreen::menu(Context& ui) {
  Menu menu{.title = "Leaderboards",
            .rows = {{.kind = Row::Kind::Choice,
                      .cells = {"Board", board_name(keys_[index_ % keys_.size()]) +
                                             (of_bots() ? ", bots" : ", people")},
                      .detail = "Each mode has a board of people and, further on, one of bots.",
                      .press = [this, &ui](Key key) { change_board(ui, key); }}},
            .hints = {{"Left/Right", "board"}, {"Up/Down", "row"}, {"Enter", "replay"}, {"Esc", "back"}}};
  if (is_daily() && !days_.empty()) add_daily_rows(ui, menu);
  if (!board_.answer || board_.answer->standings().empty()) {
    menu.rows.push_back(note_row(!ui.link.welcome().stores() ? kNoStoreNote
                                 : board_.answer             ? "No scores yet."
                                                             : "Asking the server..."));
    return menu;
  }
  menu.podium = podium_of(*board_.answer);
  menu.rows.push_back({Row::Kind::Heading, {"Place", "Name", "Best", is_daily() ? "Runs" : "Games"}});
  if (has_wins(*board_.answer))
    menu.rows.back().cells.insert(menu.rows.back().cells.end(), {"Wins", "Rating"});
  const std::uint32_t own_rank = board_.answer->own().rank();
  for (const pb::Standing& standing : board_.answer->standings()) {
    menu.rows.push_back(standing_row(ui, standing, standing.rank() == own_rank));
  }
  if (own_rank > board_.answer->standings().rbegin()->rank()) {
    menu.rows.push_back(standing_row(ui, board_.answer->own(), true));
  }
  return menu;
}

void LeaderboardScreen::add_daily_rows(Context& ui, Menu& menu) {
  const auto change_day = [this](int step) {
    const auto shown = static_cast<std::size_t>(std::find(days_.begin(), days_.end(), day_) - days_.begin());
    const std::size_t next = cycled(shown % days_.size(), -step, days_.size());
    day_ = next == 0 ? "" : days_[next];
    board_ = {};
  };
  menu.rows.push_back(choice_row({"Day", day_.empty() ? "today" : cell_text(day_)}, "Left goes back a day.",
                                 change_day, [] {}));
  if (!board_.answer || of_bots()) return;
  menu.lines.push_back(daily_status(board_.answer->daily()));
  if (day_.empty() && board_.answer->own().best() > 0) {
    menu.rows.push_back(action_row({"Share"}, "Challenge a friend to race your best run.",
                                   [this, &ui] { ui.screens.push(ShareScreen::of_daily(*board_.answer)); }));
  }
}

void LeaderboardScreen::update(Context& ui) {
  if (ui.link.welcome().stores()) board_.poll(ui.link, leaderboard_query(key(), of_bots()));
  replay_.update(ui);
}

void LeaderboardScreen::receive(Context& ui, const pb::ServerMessage& message) {
  replay_.receive(ui, message);
  const pb::Leaderboard& board = message.leaderboard();
  const std::string wanted = key() == kDailyBoard ? "daily:" + board.daily().today() : key();
  if (!message.has_leaderboard() || board.mode() != wanted || board.bots() != of_bots()) return;
  board_.answer = board;
  days_ = {board.daily().today()};
  for (const pb::DailyDay& earlier : board.daily().earlier()) days_.push_back(earlier.day());
}

std::string LeaderboardScreen::key() const {
  return is_daily() && !day_.empty() ? "daily:" + day_ : keys_[index_ % keys_.size()];
}

bool LeaderboardScreen::is_daily() const { return keys_[index_ % keys_.size()] == kDailyBoard; }

void LeaderboardScreen::change_board(Context& ui, Key key) {
  if (sideways(key) == 0) return;
  index_ = cycled(index_, sideways(key), 2 * keys_.size());
  board_ = {};
  days_.clear();
  day_.clear();
  ui.screens.top().row = 0;
  ui.screens.top().row_id.clear();
}

Row LeaderboardScreen::standing_row(Context& ui, const pb::Standing& standing, bool yours) {
  pb::ReplayInfo info;
  info.set_id(standing.replay());
  info.set_mode(key());
  info.set_player(standing.name());
  Row row{.kind = Row::Kind::Record,
          .cells = {ordinal(small_int(standing.rank())), cell_text(standing.name()),
                    std::to_string(standing.best()), std::to_string(standing.games())},
          .detail = info.id() != 0 ? "Enter plays the replay of this score." : "Its replay is not kept.",
          .yours = yours,
          .press = [this, &ui, info](Key key) {
            if (key == Key::Accept && info.id() != 0) replay_.start(info);
            change_board(ui, key);
          }};
  const auto or_dash = [](std::uint32_t number) { return number == 0 ? "-" : std::to_string(number); };
  if (has_wins(*board_.answer))
    row.cells.insert(row.cells.end(), {or_dash(standing.wins()), or_dash(standing.rating())});
  return row;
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
  menu.rows.push_back({Row::Kind::Heading, {"When", "Mode", "Player", "Score", "Where"}});
  for (const pb::ReplayInfo& info : list_.answer->replays()) {
    menu.rows.push_back(
        {.kind = Row::Kind::Record,
         .cells = {local_time_text(info.ended_unix(), "%m-%d %H:%M"),
                   info.daily().empty() ? cell_text(info.mode()) : "daily",
                   info.team() != 0        ? fmt::format("Team {}", team_name(team_from_wire(info.team())))
                   : info.player().empty() ? "A draw"
                                           : cell_text(info.player()),
                   std::to_string(info.score()), where_played(info)},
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
  return action_row({"Leaderboards"}, "The best scores of people and of bots.",
                    [&ui, mode] { ui.screens.push(LeaderboardScreen(ui.link.welcome(), mode)); });
}

}  // namespace snakepit::client
