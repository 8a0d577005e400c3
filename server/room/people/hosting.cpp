#include "server/room/people/hosting.hpp"

#include "server/room/people/authorize.hpp"

namespace snakepit::server {
namespace {

// Once one player is ready in a room with no host, the others have this long.
constexpr Duration kLongestWaitForReady = Seconds(30);

bool holds_up_start(const RoomData& room, const Member& member) {
  if (member.ready || member.is_house_bot()) return false;
  if (member.away() && std::get<Away>(member.presence).long_gone) return false;
  return member.connected() || member.kind == PlayerKind::Person ||
         (member.dropped() && room.kind == RoomKind::Hosted);
}

}  // namespace

std::optional<Time> choose_acting_host(RoomData& room, Time now) {
  Roster& roster = room.roster;
  roster.acting_host = 0;
  if (roster.owner == 0 || roster.is_present(roster.owner)) {
    roster.owner_away_since.reset();
    return std::nullopt;
  }
  if (!roster.owner_away_since) roster.owner_away_since = now;
  if (const Time due = *roster.owner_away_since + kActingHostDelay; now < due) return due;
  const auto longest_seated =
      std::find_if(roster.members.begin(), roster.members.end(), [&](const Member& m) {
        return m.connected() && m.kind == PlayerKind::Person && !roster.is_muted(m.player);
      });
  if (longest_seated != roster.members.end()) roster.acting_host = longest_seated->player;
  return std::nullopt;
}

std::optional<Time> start_if_ready(RoomData& room, Time now) {
  Roster& roster = room.roster;
  const std::optional<Time> was_due = std::exchange(roster.starts_at, std::nullopt);
  // In a person's room, one of those who are ready must be someone who could have sent Start.
  const auto consents = [&](const Member& m) {
    return m.connected() && m.ready &&
           (!roster.owner_is_person || !authorize(room, {m.player, &m}, Action::Start));
  };
  if (roster.started || room.kind == RoomKind::Daily || roster.count(consents) == 0) return std::nullopt;
  const bool has_host = roster.acting_host != 0 || (roster.owner != 0 && roster.is_present(roster.owner));
  roster.started = roster.count([&](const Member& m) { return holds_up_start(room, m); }) == 0 ||
                   (!has_host && was_due && *was_due <= now);
  if (!roster.started && !has_host) roster.starts_at = was_due.value_or(now + kLongestWaitForReady);
  return roster.starts_at;
}

}  // namespace snakepit::server
