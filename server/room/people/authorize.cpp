#include "server/room/people/authorize.hpp"

#include <fmt/format.h>

namespace snakepit::server {
namespace {

using Verdict = std::optional<Error>;
constexpr std::nullopt_t kAllowed = std::nullopt;

Error not_allowed(std::string sentence) { return {pb::ERROR_CODE_NOT_ALLOWED, std::move(sentence)}; }

Error only_watching() { return not_allowed("You are only watching. Join the room to play."); }

Error only_the_host(const RoomData& room, Role role) {
  if (room.kind != RoomKind::Hosted)
    return not_allowed("This room has no host. Make a room of your own for that.");
  return not_allowed(fmt::format("Only the host, {}, can do that{}.",
                                 room.roster.label_of({room.roster.owner}),
                                 role == Role::ActingHost ? ", and they are away" : ""));
}

Verdict may_enter(const RoomData& room, const Requester& who, Action action) {
  if (room.config.daily && who.player != room.config.daily->player()) {
    if (room.is_hidden()) return not_allowed("That run of the daily course is not open to others.");
    if (action == Action::Join)
      return Error{pb::ERROR_CODE_ROOM_FULL,
                   fmt::format("{} is a run of the daily course. You can only watch it.", room.name)};
  }
  const Roster& roster = room.roster;
  const Participant* known = roster.participant(who.player);
  if (known != nullptr && known->kicked())
    return Error{pb::ERROR_CODE_KICKED, fmt::format("The host of {} has kicked you.", room.name)};
  if (action == Action::Join && roster.entry_locked && who.seat == nullptr &&
      (known == nullptr || !known->admitted()))
    return Error{pb::ERROR_CODE_ROOM_LOCKED,
                 fmt::format("{} is locked. Ask its host to unlock it.", room.name)};
  const auto blocks = [&](const Participant& p) {
    return !who.address.empty() && p.blocked_address() == who.address;
  };
  if (known != nullptr || std::none_of(roster.participants.begin(), roster.participants.end(), blocks))
    return kAllowed;
  return Error{pb::ERROR_CODE_KICKED,
               fmt::format("The host of {} has kicked someone at your address. Ask the host to undo that.",
                           room.name)};
}

Verdict may_chat(const RoomData& room, const Requester& who, Role role) {
  if (!room.chat_on()) return not_allowed("Chat is off here.");
  if (role == Role::Owner) return kAllowed;
  if (who.seat == nullptr) return only_watching();
  return room.roster.is_muted(who.player) ? Verdict(not_allowed("The host has muted you.")) : kAllowed;
}

// A person who plays alone controls the pause. In a room that lasts, the others must have no seats either.
bool plays_alone(const RoomData& room, const Requester& who) {
  return who.seat != nullptr && room.roster.one_person_alone() && (!room.lasts || room.roster.players() == 1);
}

Verdict may_pause(const RoomData& room, const Requester& who, Role role, Action action) {
  const Roster& roster = room.roster;
  if (role != Role::Guest) return kAllowed;
  if (action == Action::Pause) {
    if (who.seat != nullptr && roster.one_person_alone()) return kAllowed;
    return not_allowed("Only the host can pause while others are playing.");
  }
  if (who.seat != nullptr && roster.paused_by == who.player) return kAllowed;
  const bool owners_pause = roster.paused_by == roster.owner && roster.is_present(roster.owner);
  return plays_alone(room, who) && !(roster.owner != 0 && owners_pause) ? kAllowed
                                                                        : Verdict(only_the_host(room, role));
}

bool has_effect(const RoomData& room, Action action) {
  switch (action) {
    case Action::Start: return !room.roster.started;
    case Action::Pause: return room.roster.started && !room.roster.paused;
    case Action::Resume: return room.roster.paused;
    case Action::EndMatch: return room.match_in_play();
    case Action::ChooseTeam: return room.config.rules.teams != 0;
    default: return true;
  }
}

}  // namespace

Role role_of(const Roster& roster, PlayerId player) {
  if (player == 0) return Role::Guest;
  return player == roster.owner ? Role::Owner : player == roster.acting_host ? Role::ActingHost : Role::Guest;
}

std::optional<Error> authorize(const RoomData& room, const Requester& who, Action action) {
  const Role role = role_of(room.roster, who.player);
  // An acting host may do what discards no results.
  const auto for_hosts = [&](bool acting_host_too) {
    const bool allowed = role == Role::Owner || (role == Role::ActingHost && acting_host_too);
    return allowed ? kAllowed : Verdict(only_the_host(room, role));
  };
  switch (action) {
    case Action::Follow: return kAllowed;
    case Action::Join:
    case Action::Watch: return role == Role::Owner ? kAllowed : may_enter(room, who, action);
    case Action::Play: return who.seat != nullptr ? kAllowed : Verdict(only_watching());
    case Action::Chat: return may_chat(room, who, role);
    case Action::ChooseTeam:
      if (who.seat == nullptr) return only_watching();
      if (room.config.settings.choose_teams() || role == Role::Owner) return kAllowed;
      return not_allowed("Players do not choose their teams here.");
    case Action::Start: return for_hosts(!room.cup_finished());
    case Action::Pause:
    case Action::Resume: return may_pause(room, who, role, action);
    case Action::Configure:
    case Action::EndMatch:
    case Action::Moderate:
    case Action::Close: break;
  }
  return for_hosts(false);
}

Permissions::Permissions(const RoomData& room, const Requester& who)
    : role_(role_of(room.roster, who.player)) {
  if (who.seat == nullptr && role_ == Role::Guest)
    return;  // Thousands may be watching, and they can do nothing.
  for (int number = pb::ACTION_PLAY; number <= pb::Action_MAX; ++number) {
    const auto action = static_cast<Action>(number);
    if (has_effect(room, action) && !authorize(room, who, action)) actions_ |= 1U << number;
  }
}

void Permissions::write(pb::Permissions& out) const {
  out.set_role(static_cast<pb::Role>(role_));
  for (int number = pb::ACTION_PLAY; number <= pb::Action_MAX; ++number) {
    if ((actions_ >> number & 1) != 0) out.add_actions(static_cast<pb::Action>(number));
  }
}

}  // namespace snakepit::server
