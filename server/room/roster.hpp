// Who has which seat, and what the people in a room have decided.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/engine/turn_queue.hpp"
#include "common/view/view.hpp"
#include "records.pb.h"
#include "server/runtime/outbox.hpp"

namespace snakepit::server {

// A connection that is in the room.
struct Listener {
  Subscriber subscriber;
  bool needs_sync = true;
};

struct AimedTurn {
  Tick tick = 0;
  Direction direction = Direction::Up;
};

struct Member {
  // What each tick reads comes first.
  std::optional<Listener> listener;  // None for a house bot, and for one who is away.
  TurnQueue turns;
  AimedTurn aimed;
  bool wants_respawn = false;
  bool away = false;
  bool in_game = false;  // The game has had this member's join.
  PlayerKind kind = PlayerKind::Person;
  SeatId seat = 0;

  bool ready = false;
  bool awaited = false;     // Dropped in mid-game: a room that wakes waits for them.
  bool saved_game = false;  // Quit in mid-game, and the room was suspended for them.
  Time away_since;
  std::string name;    // Unique in the room.
  std::string player;  // The name that was claimed. Empty for a house bot.
  std::string token_digest;

  bool ranks() const { return kind == PlayerKind::Person || kind == PlayerKind::Bot; }
};

struct Roster {
  std::vector<Member> members;  // In order of arrival.
  std::string host;
  std::vector<std::string> banned;
  std::vector<saved::Placing> leavers;  // From the round in play.
  bool started = false;                 // False while a match is held.
  bool paused = false;

  Member* at(SeatId seat);
  const Member* at(SeatId seat) const { return const_cast<Roster*>(this)->at(seat); }
  Member* heard_on(const Subscriber& subscriber);

  template <typename Predicate>
  int count(Predicate predicate) const {
    return static_cast<int>(std::count_if(members.begin(), members.end(), predicate));
  }
  int connected() const {
    return count([](const Member& m) { return m.listener.has_value(); });
  }
  int house_bots() const {
    return count([](const Member& m) { return m.kind == PlayerKind::House; });
  }
  int players() const { return static_cast<int>(members.size()) - house_bots(); }

  // In the lowest free seat, which the caller knows to exist. The name gets a number if it is in use.
  Member& add(const std::string& name, PlayerKind kind);
};

void save_roster(const Roster& roster, saved::Roster& out);
// Throws std::invalid_argument if it is damaged.
Roster load_roster(const saved::Roster& saved, int seats);

}  // namespace snakepit::server
