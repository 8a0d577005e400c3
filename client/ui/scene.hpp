// Everything to draw of a game or a replay. Its text is printable, and ASCII but for names.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/replay/ghost.hpp"
#include "client/ui/menu.hpp"
#include "common/view/view.hpp"

namespace snakepit::client {

struct Banner {
  enum class Kind {
    // As Scene::banner.
    Reconnecting,
    Stalled,
    Waiting,
    NoOpponent,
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
  std::string_view status;  // "away", "ready", "out" or empty.
};

struct TeamScore {
  TeamId team = 0;
  int points = 0;
};

struct ChatLine {
  std::optional<SeatId> seat;
  std::string name;
  std::string text;
  bool emote = false;
  Duration age{};
};
// How long a line stays on the screen in play.
constexpr Duration kChatTime = Seconds(8);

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

// "Green", or nothing for no team.
constexpr std::string_view team_name(TeamId team) {
  return team >= 1 && team <= kMaxTeams ? kTeamNames[team - 1] : "";
}
// The team's first colour.
constexpr SnakeLook team_look(TeamId team) { return numbered_look((team + kMaxTeams - 1) % kMaxTeams); }

struct Scene {
  const View* view = nullptr;    // Never null. Its board is empty until the first keyframe.
  std::optional<SeatId> own;     // The snake that you steer.
  std::optional<SeatId> second;  // That of a second player here. Show the whole board.
  std::optional<SeatId> focus;   // The snake to keep in sight: yours, or the one that you follow.
  std::optional<Cell> spot;      // Its head, or where it died. A banner should leave this in sight.

  std::string title;               // The room and its mode.
  std::vector<std::string> facts;  // "Round 2", "First to 5", "1:30 left".
  std::optional<ScoreCard> card;
  std::string points_label;           // "score", "total" or "wins".
  std::vector<ScoreLine> standings;   // The leader first.
  std::vector<TeamScore> teams;       // Likewise.
  std::vector<KillFeedEntry> deaths;  // The newest first. Mark the cell of each younger than kFatalMarkTime.
  std::optional<Banner> banner;       // You are not steering, so it may cover the board.
  std::optional<Banner> alert;        // One line, the headline, that must not hide the board.
  std::string link;                   // In the lobby, the room's link: show it as text and as a QR code.
  std::string code;                   // In the lobby, the room's code.
  std::vector<MemberView> lobby;      // In the lobby, the players. There may be none yet.
  int lobby_page = 0;                 // Any number: take it modulo the pages that they need.
  std::vector<ChatLine> chat;         // The newest first.
  // In a replay that has any: what the bots printed on this tick, those of `focus` first.
  std::optional<std::vector<BotLine>> bot_output;
  std::span<const Ghost> ghosts;
  std::optional<Millis> ping;
  std::string_view lag;  // Not empty while the network harms play: show it beside the ping, as a warning.
  std::vector<KeyHint> hints;  // The most useful first.

  // While the room waits for all to be ready, show `lobby` and the banner in place of the board.
  bool in_lobby() const { return banner && banner->kind == Banner::Kind::Waiting; }

  // For shortened().
  std::vector<std::string_view> names() const {
    std::vector<std::string_view> all;
    all.reserve(view->room.members.size());
    for (const MemberView& member : view->room.members) all.push_back(member.name);
    return all;
  }

  Swatch swatch(SeatId seat) const {
    const TeamId team = seat < view->snakes.size() ? view->snakes[seat].team : TeamId{0};
    return {seat, view->room.look_of(seat), team, seat == own || seat == second};
  }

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
