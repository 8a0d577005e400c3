#include "server/room/people/room_policy.hpp"

#include <fmt/format.h>

#include "server/room/people/moderation.hpp"

namespace snakepit::server {
namespace {

// A saved game keeps a standing room from starting afresh with the config file's current settings.
constexpr Seconds kStandingGameLifetime = std::chrono::minutes(10);

Error not_allowed(std::string sentence) { return {pb::ERROR_CODE_NOT_ALLOWED, std::move(sentence)}; }

Seconds saved_game_lifetime(PlayerKind kind) {
  if (kind == PlayerKind::Person) return std::chrono::days(30);
  return kind == PlayerKind::Bot ? std::chrono::minutes(60) : std::chrono::minutes(5);
}

// A newcomer would resume the game, and the autopilot would play this person's snake to its end.
const Member* owner_of_saved_game(const RoomData& room) {
  if (!room.lifecycle.is<Lifecycle::Suspended>() || room.kind == RoomKind::Standing) return nullptr;
  const auto found =
      std::find_if(room.roster.members.begin(), room.roster.members.end(), [&](const Member& m) {
        return m.kind == PlayerKind::Person && m.has_game_to_resume() && room.has_snake(m);
      });
  return found == room.roster.members.end() ? nullptr : &*found;
}

}  // namespace

std::optional<Error> check_join(RoomData& room, const Joiner& joiner) {
  if (room.roster.is_banned(joiner.player))
    return Error{pb::ERROR_CODE_KICKED, fmt::format("The host of {} has kicked you.", room.name)};
  if (joiner.watch || room.roster.seat_kept_for(joiner) != nullptr) return std::nullopt;
  if (std::optional<Error> error = check_entry(room.roster, room.name, joiner)) return error;
  if (const Member* owner = owner_of_saved_game(room);
      owner != nullptr && (joiner.player != room.roster.host || joiner.player == owner->player)) {
    return Error{pb::ERROR_CODE_ROOM_FULL,
                 fmt::format("{} holds {}'s saved game. Join once they are back, or choose another room.",
                             room.name, owner->player)};
  }
  if (room.roster.players() < room.config.rules.seats) return std::nullopt;
  return Error{pb::ERROR_CODE_ROOM_FULL,
               fmt::format("{} is full. Watch it, or choose another room.", room.name)};
}

std::optional<Error> check_request(const RoomData& room, const std::string& player, const Member* member,
                                   const pb::ClientMessage& request) {
  if (request.has_resync()) return std::nullopt;
  const bool hosts = !player.empty() && player == room.acting_host();
  if (request.has_respawn() || request.has_ready() || request.has_look() || request.has_choose_team() ||
      request.has_shout() || (request.has_say() && !hosts)) {
    if (member == nullptr) return not_allowed("You are only watching. Join the room to play.");
    if (request.has_choose_team() && !room.config.settings.choose_teams() && !hosts)
      return not_allowed("Players do not choose their teams here.");
    return std::nullopt;
  }
  if (hosts) return std::nullopt;
  if (request.has_pause()) {
    if (member != nullptr && room.roster.one_person_alone()) return std::nullopt;
    return not_allowed("Only the host can pause while others are playing.");
  }
  if (room.kind != RoomKind::Hosted)
    return not_allowed("This room has no host. Make a room of your own for that.");
  return not_allowed(
      fmt::format("Only the host, {}, can do that.", name_in_room(room.roster, room.acting_host())));
}

std::optional<Error> check_new_config(const RoomData& room, const RoomConfig& config) {
  for (const Member& member : room.roster.members) {
    if (member.kind == PlayerKind::House || member.seat < config.rules.seats) continue;
    return Error{pb::ERROR_CODE_BAD_SETTINGS,
                 fmt::format("That would unseat {}: keep at least {} seats.", member.name, member.seat + 1)};
  }
  return std::nullopt;
}

std::optional<Away::Reason> reason_to_keep_seat(const RoomData& room, const Member& member, LeaveReason how,
                                                bool has_store) {
  const Game& game = room.game;
  if (how == LeaveReason::Removed) return std::nullopt;
  if (how == LeaveReason::Dropped) {
    // Before the first match there is nothing to keep a seat for, and an absent player would hold up the
    // rest.
    if (!room.roster.started && game.progress.phase == Phase::Idle && !room.results) return std::nullopt;
    return room.has_snake(member) ? Away::Reason::Dropped : Away::Reason::Idle;
  }
  const Snake& snake = game.snakes[member.seat];
  const bool begun = room.has_snake(member) &&
                     (snake.state == SnakeState::Alive || snake.total > 0 || game.progress.round > 1);
  const bool saves_game = member.kind == PlayerKind::Person && begun && room.roster.connected() == 0 &&
                          has_store && room.kind != RoomKind::Standing;
  return saves_game ? std::optional(Away::Reason::SavedGame) : std::nullopt;
}

Seconds suspended_lifetime(const RoomData& room, bool has_store) {
  Seconds lifetime{60};
  for (const Member& member : room.roster.members) {
    if (has_store && member.has_game_to_resume())
      lifetime = std::max(lifetime, saved_game_lifetime(member.kind));
  }
  return room.kind == RoomKind::Standing ? std::min(lifetime, kStandingGameLifetime) : lifetime;
}

bool all_ready(const RoomData& room) {
  // Players who dropped are only waited for where a host can start without them.
  const bool hosted = room.kind == RoomKind::Hosted;
  return room.roster.connected() > 0 && room.roster.count([&](const Member& m) {
    return (m.connected() || (m.dropped() && hosted)) && !m.ready;
  }) == 0;
}

}  // namespace snakepit::server
