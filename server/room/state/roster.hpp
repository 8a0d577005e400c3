// Who is in a room: the members in its seats, its spectators, and all who have been there.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/base/rate_limiter.hpp"
#include "common/engine/steering.hpp"
#include "common/view/view.hpp"
#include "records.pb.h"
#include "server/runtime/outbox.hpp"
#include "server/store/daily.hpp"

namespace snakepit::server {

// A connection that asks to play or watch.
struct Joiner {
  Subscriber subscriber;
  NamedPlayer player;
  PlayerKind kind = PlayerKind::Person;
  bool watch = false;
  std::string token;
  std::uint32_t request_id = 0;
  std::string address;
  bool take_over = false;
  std::string checked_key;          // The room's invite key, as of when the lobby checked the password.
  std::optional<NextRun> next_run;  // The daily run that they have come to start.
};

struct Connected {
  Subscriber subscriber;
  bool needs_keyframe = true;  // A new connection is sent the whole state before any delta.
  bool silent = false;         // Its heartbeats have stopped, and it has not timed out yet.
  std::uint32_t resync_request_id = 0;
  std::optional<std::uint32_t> permissions_sent;  // As Permissions::bits().
  RateLimiter state_changes;                      // Requests that make the room send its state to everyone.
  RateLimiter chat;
};

// The player has no connection, and the seat is kept.
struct Away {
  enum class Reason : std::uint8_t {
    Dropped,    // Lost the connection in mid-game. A room that resumes waits for this player.
    SavedGame,  // Quit in mid-game as the last player, and the room was suspended.
    Idle,       // Has no snake on the board, so the seat is released soon.
  };

  Reason reason = Reason::Idle;
  bool long_gone = false;  // The room has resumed after a long break, so a newcomer may take the seat.
  Time since;
};

struct HouseBot {};

// What the results of a match show beyond the game's own counters.
struct MatchRecord {
  int best = 0;
  Cause cause = Cause::None;  // Of the last death.
  Ground ground = Ground::Open;
  std::string killer;
};

using Presence = std::variant<Connected, Away, HouseBot>;

struct Member {
  // The fields that each tick reads come first.
  Presence presence;
  Steering steering;
  bool wants_respawn = false;
  bool in_game = false;  // A tick has had this member's join among its inputs.
  PlayerKind kind = PlayerKind::Person;
  SeatId seat = 0;

  TeamId team = 0;
  bool team_chosen = false;       // By the player or the host, so balancing leaves it alone.
  std::optional<SnakeLook> look;  // Nothing only until arrange_lineup().
  MatchRecord record;
  bool ready = false;
  std::string name;     // Unique in the room.
  PlayerId player = 0;  // 0 for a house bot.
  std::string token_digest;
  std::string address;  // Of its last connection. Not saved.

  Connected* connection() { return std::get_if<Connected>(&presence); }
  Away* absence() { return std::get_if<Away>(&presence); }
  bool connected() const { return std::holds_alternative<Connected>(presence); }
  bool silent() const { return connected() && std::get<Connected>(presence).silent; }
  // Its player is steering.
  bool heard() const { return connected() && !silent(); }
  bool away() const { return std::holds_alternative<Away>(presence); }
  bool away(Away::Reason reason) const { return away() && std::get<Away>(presence).reason == reason; }
  bool dropped() const { return away(Away::Reason::Dropped); }
  bool has_game_to_resume() const { return away() && !away(Away::Reason::Idle); }
  bool is_house_bot() const { return kind == PlayerKind::House; }
  bool ranks() const { return kind == PlayerKind::Person || kind == PlayerKind::Bot; }
};

struct Spectator {
  Connected connection;
  NamedPlayer player;  // With no id or name if it gave none.
  std::string address;
};

// Seats and connections come and go. What the owner has decided about a player stays here.
using Participant = saved::Participant;

struct Roster {
  std::vector<Member> members;            // In order of arrival.
  std::vector<Spectator> spectators;      // Not saved.
  std::vector<Participant> participants;  // Only in a room that has an owner.

  PlayerId owner = 0;  // Present or not. 0 in a quick match and in a standing room.
  bool owner_is_person = false;
  bool entry_locked = false;
  bool chat_off = false;
  std::vector<saved::Placing> leavers;  // From the round in play.
  // The players' two switches. They are independent, and both outlast a suspension.
  bool started = false;  // False while a match is held.
  bool paused = false;
  PlayerId paused_by = 0;

  // These are not saved.
  PlayerId acting_host = 0;
  std::optional<Time> owner_away_since;
  std::optional<Time> starts_at;  // When a held match with no host starts, however many are ready.

  Member* at(SeatId seat);
  const Member* at(SeatId seat) const { return const_cast<Roster*>(this)->at(seat); }
  Member* named(const std::string& name);
  Member* member_of(const Subscriber& subscriber);
  Spectator* spectator_of(const Subscriber& subscriber);
  Participant* participant(PlayerId player);
  const Participant* participant(PlayerId player) const {
    return const_cast<Roster*>(this)->participant(player);
  }
  bool is_muted(PlayerId player) const {
    const Participant* known = participant(player);
    return known != nullptr && known->muted();
  }
  // Has a connection here, in a seat or not.
  bool is_present(PlayerId player) const;
  // What this room calls the player: the name that the owner gave them, or else their own.
  std::string label_of(const NamedPlayer& player) const;
  // The name with a number, if another member has it.
  std::string unique_name(const std::string& name, const Member* self = nullptr) const;

  template <typename Predicate>
  int count(Predicate predicate) const {
    return static_cast<int>(std::count_if(members.begin(), members.end(), predicate));
  }
  int connected() const {
    return count([](const Member& m) { return m.connected(); });
  }
  bool one_person_alone() const {
    return connected() == 1 &&
           count([](const Member& m) { return m.connected() && m.kind == PlayerKind::Person; }) == 1;
  }
  int house_bots() const {
    return count([](const Member& m) { return m.kind == PlayerKind::House; });
  }
  int players() const { return static_cast<int>(members.size()) - house_bots(); }

  // Calls `action` with each member's and each spectator's Connected.
  template <typename Action>
  void for_each_connection(Action action) {
    for (Member& member : members) {
      if (Connected* connection = member.connection()) action(*connection);
    }
    for (Spectator& spectator : spectators) action(spectator.connection);
  }

  // Takes the lowest free seat, which must exist.
  Member& add(const std::string& name, PlayerKind kind);
};

}  // namespace snakepit::server
