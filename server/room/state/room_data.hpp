// A room's state, as a value that the room's parts read.
#pragma once

#include "server/room/state/lifecycle.hpp"
#include "server/room/state/room_config.hpp"
#include "server/room/state/roster.hpp"
#include "server/room/state/tick_schedule.hpp"

namespace snakepit::server {

enum class RoomKind : std::uint8_t {
  Hosted,    // A player made it by name, and is its owner.
  Quick,     // A quick match made it.
  Standing,  // The server's config declares it.
  Daily,     // One player's runs of the daily course.
};

struct RoomData {
  Game game;
  Roster roster;
  Lifecycle lifecycle;
  TickSchedule schedule;
  RoomKind kind = RoomKind::Hosted;
  bool server_allows_chat = true;
  bool server_has_store = false;
  bool lasts = false;  // It is kept while empty. See note_if_lasting().
  RoomId id = 0;
  RoomConfig config;
  std::string name;
  std::string password_digest;  // These two are empty for a public room.
  std::string invite_key;
  // These are saved only in checkpoints.
  Tick private_until = 0;  // Replays that start before it are private, though the password is gone.
  Tick scores_posted_at = 0;
  saved::Cup cup;
  std::optional<pb::Results> results;  // Of the last match.

  Activity activity() const;
  // The time between ticks at this point of the game.
  Millis tick_period() const;
  bool has_snake(const Member& member) const {
    return member.in_game && on_board(game.snakes[member.seat].state);
  }
  bool has_snake_in_play(const Member& member) const { return has_snake(member) && match_in_play(); }
  // A silent player is away only while their snake moves, so a short silence does not cost them the next
  // round.
  bool is_autopiloted(const Member& member) const {
    return member.silent() && member.in_game && game.progress.phase == Phase::Playing &&
           game.snakes[member.seat].state == SnakeState::Alive;
  }
  bool in_round(const Member& member) const {
    const Phase phase = game.progress.phase;
    return member.in_game && game.entrants.has(member.seat) &&
           (phase == Phase::Countdown || phase == Phase::Playing);
  }
  // A match has begun and not ended.
  bool match_in_play() const {
    const Progress& progress = game.progress;
    return roster.started && progress.phase != Phase::MatchOver &&
           (progress.phase != Phase::Idle || progress.round > 0);
  }
  // The last game of a cup has ended, and another cup has not begun.
  bool cup_finished() const { return !roster.started && cup.game() == 0 && !cup.players().empty(); }

  // A person's quick match would start a round that one snake cannot win.
  bool awaits_opponent() const;
  // A daily run that counts has yet to end.
  bool attempt_in_progress() const { return config.daily && config.daily->attempt() != 0 && roster.started; }
  // A daily run in a room that its player did not name.
  bool is_hidden() const { return config.daily && !config.daily->watchable(); }

  bool chat_on() const { return server_allows_chat && !roster.chat_off; }

  // Whether its scores and replays may be made public.
  bool publishes_results() const { return password_digest.empty(); }

  // Once a person's room has a lobby, a password or a cup, it lasts.
  void note_if_lasting() {
    lasts |= roster.owner_is_person &&
             (config.settings.hold() || !password_digest.empty() || !config.settings.cup().empty());
  }

  // Replaces the game. Members keep their seats, and the tick count goes on.
  void start_new_game(RoomConfig new_config);
};

// Whether only house bots are left alive in a round, while players wait for the next.
bool only_house_bots_alive(const Game& game, const Roster& roster);

}  // namespace snakepit::server
