#include "server/room/people/seats.hpp"

#include <fmt/format.h>
#include "common/base/crypto.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {
namespace {

// A saved game keeps a standing room from starting afresh with the config file's current settings.
constexpr Seconds kStandingGameLifetime = std::chrono::minutes(10);

// Until the end of the next day, at least.
constexpr Seconds kAttemptLifetime = std::chrono::days(2);
constexpr Seconds kPracticeLifetime = std::chrono::minutes(5);

Seconds saved_game_lifetime(PlayerKind kind) {
  if (kind == PlayerKind::Person) return kUnusedLifetime;
  return kind == PlayerKind::Bot ? std::chrono::minutes(60) : std::chrono::minutes(5);
}

// A newcomer would resume this person's own game, and the autopilot would play their snake to its end. A room
// that lasts comes back paused instead, and a room that several have played in is nobody's alone.
const Member* keeper_of_saved_game(const RoomData& room) {
  const Roster& roster = room.roster;
  const auto played = std::count_if(roster.participants.begin(), roster.participants.end(),
                                    std::mem_fn(&Participant::played));
  if (!room.lifecycle.is<Lifecycle::Suspended>() || room.kind == RoomKind::Standing || room.lasts ||
      played > 1)
    return nullptr;
  const auto found = std::find_if(roster.members.begin(), roster.members.end(), [&](const Member& m) {
    return m.kind == PlayerKind::Person && m.has_game_to_resume() && room.has_snake(m);
  });
  return found == roster.members.end() ? nullptr : &*found;
}

std::optional<Error> check_second_seat(const RoomData& room, const Joiner& joiner) {
  for (const Member& member : room.roster.members) {
    if (member.player != joiner.player.id) continue;
    if (member.kind == PlayerKind::Person && joiner.kind == PlayerKind::Person)
      return Error{pb::ERROR_CODE_SEAT_IN_USE,
                   fmt::format("You are playing in {} in another tab or on another device.", room.name)};
    if (room.roster.entry_locked || !room.config.settings.cup().empty())
      return Error{
          pb::ERROR_CODE_NOT_ALLOWED,
          fmt::format("{} has one seat for each player. Give your bot a name of its own.", room.name)};
  }
  return std::nullopt;
}

}  // namespace

Member* seat_kept_for(Roster& roster, const Joiner& joiner) {
  const std::string token_digest = digest(joiner.token);
  Member* without_token = nullptr;
  for (Member& member : roster.members) {
    const bool same_player = member.player == joiner.player.id;
    // A load player is a new player on each connection.
    if (member.token_digest == token_digest && (same_player || member.kind == PlayerKind::Load))
      return &member;
    const bool free = !member.heard() || (joiner.take_over && member.kind == PlayerKind::Person);
    if (free && same_player && member.kind == joiner.kind) without_token = &member;
  }
  return without_token;
}

std::optional<Error> check_new_seat(const RoomData& room, const Joiner& joiner) {
  if (std::optional<Error> error = check_second_seat(room, joiner)) return error;
  if (const Member* keeper = keeper_of_saved_game(room);
      keeper != nullptr && (joiner.player.id != room.roster.owner || joiner.player.id == keeper->player)) {
    return Error{pb::ERROR_CODE_ROOM_FULL,
                 fmt::format("{} holds {}'s saved game. Join once they are back, or choose another room.",
                             room.name, keeper->name)};
  }
  if (std::ssize(room.roster.members) < room.config.rules.seats || member_to_displace(room.roster) != nullptr)
    return std::nullopt;
  return Error{pb::ERROR_CODE_ROOM_FULL,
               fmt::format("{} is full. Watch it, or choose another room.", room.name)};
}

const Member* member_to_displace(const Roster& roster) {
  const auto last_where = [&](const auto& predicate) {
    const auto found = std::find_if(roster.members.rbegin(), roster.members.rend(), predicate);
    return found == roster.members.rend() ? nullptr : &*found;
  };
  if (const Member* bot = last_where(std::mem_fn(&Member::is_house_bot))) return bot;
  return last_where([&](const Member& m) {
    return m.away() && std::get<Away>(m.presence).long_gone && m.player != roster.owner;
  });
}

std::optional<Away::Reason> reason_to_keep_seat(const RoomData& room, const Member& member, LeaveReason how) {
  const Game& game = room.game;
  if (how == LeaveReason::Removed) return std::nullopt;
  if (room.attempt_in_progress()) return Away::Reason::SavedGame;
  if (room.kind == RoomKind::Daily && how != LeaveReason::Dropped) return std::nullopt;
  if (how == LeaveReason::Dropped) {
    // A person may only be reloading the page. A bot that drops before the first match would hold up the
    // rest.
    const bool before_first_match =
        !room.roster.started && game.progress.phase == Phase::Idle && !room.results;
    if (before_first_match && member.kind != PlayerKind::Person) return std::nullopt;
    return room.has_snake_in_play(member) ? Away::Reason::Dropped : Away::Reason::Idle;
  }
  const Snake& snake = game.snakes[member.seat];
  const bool begun = room.has_snake_in_play(member) &&
                     (snake.state == SnakeState::Alive || snake.total > 0 || game.progress.round > 1);
  const bool saves_game = member.kind == PlayerKind::Person && begun && room.roster.connected() == 0 &&
                          room.server_has_store && room.kind != RoomKind::Standing;
  return saves_game ? std::optional(Away::Reason::SavedGame) : std::nullopt;
}

std::optional<Error> check_seats_fit(const Roster& roster, const Rules& rules) {
  for (const Member& member : roster.members) {
    if (member.is_house_bot() || member.seat < rules.seats) continue;
    return Error{pb::ERROR_CODE_BAD_SETTINGS,
                 fmt::format("That would unseat {}: keep at least {} seats.", member.name, member.seat + 1)};
  }
  return std::nullopt;
}

Seconds suspended_lifetime(const RoomData& room) {
  if (room.lasts) return kUnusedLifetime;
  if (room.kind == RoomKind::Daily) return room.attempt_in_progress() ? kAttemptLifetime : kPracticeLifetime;
  Seconds lifetime{60};
  for (const Member& member : room.roster.members) {
    if (room.server_has_store && member.has_game_to_resume())
      lifetime = std::max(lifetime, saved_game_lifetime(member.kind));
  }
  return room.kind == RoomKind::Standing ? std::min(lifetime, kStandingGameLifetime) : lifetime;
}

}  // namespace snakepit::server
