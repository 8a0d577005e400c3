// The text of a Scene: standings, causes of death, banners and alerts.
#pragma once

#include "client/ui/scene.hpp"

namespace snakepit::client {

// Your place on the leaderboard of the room's mode.
struct PersonalBest {
  int score = 0;
  int rank = 0;  // 0 if you have no score there yet.
};

// The keys that banners name.
struct KeyLabels {
  std::string again = "r";
  std::string pause = "p";
  std::string start = "g";
};

// What the banners need to know beyond the View.
struct Viewer {
  std::optional<SeatId> seat;
  bool may_start = false;
  bool may_resume = false;
  bool returns_to_lobby = false;       // After a match.
  bool live = true;                    // Not a replay.
  Duration until{};                    // From now to RoomView::until.
  std::optional<KillFeedEntry> death;  // Your last, until you have a new snake.
  std::optional<PersonalBest> best;    // The latest known.
  bool new_best = false;               // That death beat the best before it.
  KeyLabels keys;
  std::string place;                 // Among those in the room when you died: "2nd of 5".
  int best_here = 0;                 // Your best life since you joined.
  bool shared = false;               // Two play at this screen, so "You" would be unclear.
  std::optional<int> attempts_left;  // At the daily course today, if known.
};

// Whether a snake's player has left. In a paused room, the snake stays on the board until the next tick.
bool has_left(const View& view, SeatId seat);
std::string player_name(const View& view, SeatId seat);
std::string death_line(const Death& death, std::string_view victim, std::string_view killer);

std::string title_of(const RoomView& room);
// What is played: "duel", "royale" or "the daily course".
std::string game_name(const RoomView& room);
// Whether a person chose it. The server names the rooms of quick matches and of daily runs.
bool is_chosen_name(std::string_view room, std::string_view mode);
// "1 run", "2 runs".
std::string count_of(int number, std::string_view noun);
std::vector<std::string> facts_of(const View& view);
ScoreCard score_card_of(const View& view, SeatId seat, bool own);
std::string points_label_of(const View& view);
std::vector<ScoreLine> standings_of(const View& view);
std::vector<TeamScore> team_scores_of(const View& view);
// Such as "2nd of 5", for a snake that has just died with that score.
std::string place_of(const View& view, SeatId seat, int score);

std::optional<Banner> banner_of(const View& view, const Viewer& viewer);
std::optional<Banner> alert_of(const View& view, const Viewer& viewer);

// "1st", "22nd".
std::string ordinal(int number);

// "3:07".
std::string minutes_and_seconds(Duration time);

}  // namespace snakepit::client
