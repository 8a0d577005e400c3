// The leaderboards and the list of replays.
#pragma once

#include "client/replay/replay_download.hpp"
#include "client/ui/screens/context.hpp"

namespace snakepit::client {

// Downloads a replay a chunk at a time, then saves and plays it.
class ReplayFetch {
 public:
  void start(const pb::ReplayInfo& info);
  // Plays your last life or round in the room, which ended no sooner than that, and saves nothing.
  void start_last(Tick ended);
  void update(Context& ui);
  void receive(Context& ui, const pb::ServerMessage& message);
  void refused(const Arrival& error) {
    if (error.request == pb::ClientMessage::kGetReplay) download_ = {};
  }

 private:
  Fetch<ReplayDownload> download_;
  Fetch<pb::ReplayList> list_;
  std::optional<Tick> ended_;  // While the last game's replay is being looked up.
  bool saves_ = true;
};

class LeaderboardScreen {
 public:
  static constexpr Screen kId = Screen::Leaderboard;

  // It opens on the board with that key.
  LeaderboardScreen(const pb::Welcome& server, const std::string& key);

  Menu menu(Context& ui);
  void update(Context& ui);
  void receive(Context& ui, const pb::ServerMessage& message);
  void refused(const Arrival& error) { replay_.refused(error); }

 private:
  std::string key() const;
  bool is_daily() const;
  bool of_bots() const { return index_ >= keys_.size(); }
  void add_daily_rows(Context& ui, Menu& menu);
  void change_board(Context& ui, Key key);
  Row standing_row(Context& ui, const pb::Standing& standing, bool yours);

  std::vector<std::string> keys_;
  std::size_t index_ = 0;          // Each key's board of people, then each key's board of bots.
  std::vector<std::string> days_;  // Of the daily course: today, and then the earlier ones with a score.
  std::string day_;                // Empty for today.
  Fetch<pb::Leaderboard> board_;
  ReplayFetch replay_;
};

class ReplayListScreen {
 public:
  static constexpr Screen kId = Screen::Replays;

  // With a `room`, it starts with that room's.
  explicit ReplayListScreen(std::string room)
      : room_(std::move(room)), filter_(room_.empty() ? Filter::All : Filter::Room) {}

  Menu menu(Context& ui);
  void update(Context& ui);
  void receive(Context& ui, const pb::ServerMessage& message);
  void refused(const Arrival& error) { replay_.refused(error); }

 private:
  enum class Filter { All, Own, Room };

  std::vector<Filter> filters() const;
  void change_filter(Key key);

  std::string room_;
  Filter filter_;
  Fetch<pb::ReplayList> list_;
  ReplayFetch replay_;
};

// The key of the leaderboard that the room ranks on.
std::string leaderboard_of(const pb::RoomState& room);
pb::ClientMessage leaderboard_query(const std::string& mode, bool bots);
// A row that opens the leaderboard of that mode.
Row leaderboard_row(Context& ui, const std::string& mode);
// A row that opens the list of replays: of that room, if one is named.
Row replays_row(Context& ui, const std::string& room);

}  // namespace snakepit::client
