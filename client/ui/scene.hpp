// Everything to draw of a game or a replay. Its text is printable, and ASCII but for names.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/ui/menu.hpp"
#include "common/view/view.hpp"

namespace snakepit::client {

struct Banner {
  enum class Kind {
    // As Scene::banner.
    Reconnecting,
    Stalled,
    Waiting,
    Paused,
    Suspended,
    Gathering,
    GameOver,
    RoundOver,
    MatchOver,
    // As Scene::alert.
    Resuming,
    Countdown,
    CharmWarning,
    Charmed,
    WaitingToSpawn,  // You have a seat, but no snake until there is room or a new round.
    Unsaved,
    ReplayEnd,
  };

  Kind kind = Kind::Waiting;
  std::string headline;
  std::vector<std::string> lines;
  std::string prompt;  // What to press.
  int seconds = 0;     // Left to count down, if any. The text has it too.
  bool won = false;    // Your win, or your new best.
};

struct ScoreLine {
  SeatId seat = 0;
  std::string name;
  int points = 0;
  std::string_view status;  // "away", "ready" or empty.
};

// A recent death.
struct KillFeedEntry {
  Death death;
  std::string text;
  Duration age{};
};

constexpr Duration kFatalMarkTime = Seconds(2);
constexpr Duration kKillFeedTime = Seconds(10);

// The numbers of the snake in focus.
struct ScoreCard {
  std::string name;  // Empty for your own.
  int score = 0;
  std::optional<int> length;    // Empty while it is dead.
  std::optional<int> distance;  // These two are empty in a mode that has none.
  std::optional<int> health;
};

struct Scene {
  const View* view = nullptr;   // Never null. Its board is empty until the first keyframe.
  std::optional<SeatId> own;    // The snake that you steer.
  std::optional<SeatId> focus;  // The snake to keep in sight: yours, or the one that you follow.
  std::optional<Cell> spot;     // Its head, or where it died. A banner should leave this in sight.

  std::string title;               // The room and its mode.
  std::vector<std::string> facts;  // "Round 2", "First to 5", "1:30 left".
  std::optional<ScoreCard> card;
  std::string points_label;           // "score", "total" or "wins".
  std::vector<ScoreLine> standings;   // The leader first.
  std::vector<KillFeedEntry> deaths;  // The newest first. Mark the cell of each younger than kFatalMarkTime.
  std::optional<Banner> banner;       // You are not steering, so it may cover the board.
  std::optional<Banner> alert;        // One line, the headline, that must not hide the board.
  std::string link;                   // In the lobby, the room's link: show it as text and as a QR code.
  std::optional<Millis> ping;
  std::vector<KeyHint> hints;  // The most useful first.

  // The top `count` standings. Your own line replaces the last if it ranks lower.
  std::vector<ScoreLine> top_standings(std::size_t count) const {
    std::vector<ScoreLine> lines = standings;
    for (std::size_t i = count; count > 0 && i < lines.size(); ++i) {
      if (lines[i].seat == own) lines[count - 1] = lines[i];
    }
    lines.resize(std::min(count, lines.size()));
    return lines;
  }
};

}  // namespace snakepit::client
