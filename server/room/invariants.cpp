#include "server/room/invariants.hpp"

#include <numeric>
#include "server/runtime/invariant.hpp"

namespace snakepit::server {
namespace {

void check_member(const RoomData& room, const Member& member) {
  const Roster& roster = room.roster;
  const auto sharing = [&](const auto& same) {
    return roster.count([&](const Member& m) { return &m != &member && same(m); });
  };
  invariant(member.seat < room.config.rules.seats, "a seat exists");
  invariant(sharing([&](const Member& m) { return m.seat == member.seat || m.name == member.name; }) == 0,
            "seats and names are unique");
  invariant((member.player == 0) == member.is_house_bot(), "only a house bot has no player");
  invariant(member.team <= room.config.rules.teams, "a team exists");
  const Participant* known = roster.participant(member.player);
  invariant(known == nullptr || !known->kicked(), "a kicked player has no seat");
  invariant(member.player != roster.acting_host || member.player == 0 || !roster.is_muted(member.player),
            "an acting host is not muted");
}

}  // namespace

void check_invariants(const RoomData& room) {
  const Roster& roster = room.roster;
  for (const Member& member : roster.members) check_member(room, member);
  for (const Spectator& spectator : roster.spectators) {
    const Participant* known = roster.participant(spectator.player.id);
    invariant(known == nullptr || !known->kicked(), "a kicked player does not watch");
  }
  invariant(room.kind == RoomKind::Hosted || (roster.owner == 0 && !room.lasts),
            "only a room made by name has an owner");
  invariant(
      roster.acting_host == 0 || room.lifecycle.is<Lifecycle::Closed>() || !roster.is_present(roster.owner),
      "nobody acts for an owner who is present");
  invariant(room.schedule.due().has_value() == (room.activity() == Activity::Running),
            "only a running room ticks");
  invariant(room.publishes_results() || !room.config.ranked, "a private room does not rank");
  invariant(room.password_digest.empty() == room.invite_key.empty(), "only a private room has a key");
  for (const pb::CupStanding& standing : room.cup.players()) {
    const auto add = [](std::uint32_t sum, const pb::CupGame& game) { return sum + game.points(); };
    // A cup that was stored in format 1 has points with no games.
    invariant(std::accumulate(standing.games().begin(), standing.games().end(), 0U, add) <= standing.points(),
              "cup points cover the games");
  }
}

}  // namespace snakepit::server
