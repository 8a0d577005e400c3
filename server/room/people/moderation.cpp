#include "server/room/people/moderation.hpp"

#include <fmt/format.h>
#include "common/base/look_alikes.hpp"
#include "common/base/text.hpp"
#include "server/room/people/participants.hpp"
#include "server/room/people/teams.hpp"
#include "server/room/state/room_keys.hpp"

namespace snakepit::server {
namespace {

bool has_seat(const Roster& roster, const Participant& participant) {
  return roster.count([&](const Member& m) { return m.player == participant.player(); }) > 0;
}

// In a cup, those who have played stay in too, though they may be away between games.
void set_lock(RoomData& room, bool locked) {
  Roster& roster = room.roster;
  if (std::exchange(roster.entry_locked, locked) || !locked) return;
  for (Participant& known : roster.participants) {
    const auto is_theirs = [&](const pb::CupStanding& row) { return row.player() == known.player(); };
    known.set_admitted(has_seat(roster, known) ||
                       std::any_of(room.cup.players().begin(), room.cup.players().end(), is_theirs));
  }
}

std::optional<Error> set_password(RoomData& room, const std::string& password) {
  if (password.size() > kMaxPasswordBytes)
    return Error{pb::ERROR_CODE_BAD_SETTINGS,
                 fmt::format("A room's password takes at most {} bytes.", kMaxPasswordBytes)};
  // The replay segment that is open now may yet get one more tick.
  if (!room.publishes_results()) room.private_until = room.game.tick + 2;
  room.password_digest = hash_room_password(room.name, password);
  room.invite_key = new_invite_key(room.password_digest);
  room.config.ranked &= room.publishes_results();
  for (Participant& known : room.roster.participants) known.set_invited(has_seat(room.roster, known));
  return std::nullopt;
}

std::optional<Error> unkick(Roster& roster, const std::string& name) {
  for (Participant& known : roster.participants) {
    if (!known.kicked() || (known.name() != name && known.alias() != name)) continue;
    known.set_kicked(false);
    known.clear_blocked_address();
    known.set_admitted(true);
    return std::nullopt;
  }
  return Error{pb::ERROR_CODE_NOT_ALLOWED, "Nobody of that name was kicked."};
}

std::optional<Error> give_alias(RoomData& room, Member& member, const pb::Moderate& request) {
  const CheckedName checked = check_name(request.rename(), kPlayerNameLimit);
  if (!checked.problem.empty()) return Error{pb::ERROR_CODE_BAD_SETTINGS, "The name " + checked.problem};
  if (mixes_scripts(checked.name)) return Error{pb::ERROR_CODE_BAD_SETTINGS, kMixedScriptsMessage};
  const std::string key = name_key(checked.name);
  if (room.roster.count([&](const Member& m) { return &m != &member && name_key(m.name) == key; }) > 0)
    return Error{pb::ERROR_CODE_BAD_SETTINGS, "Someone in this room has that name."};
  if (request.name_owner() != 0 && request.name_owner() != member.player)
    return Error{pb::ERROR_CODE_BAD_SETTINGS,
                 fmt::format("The name {} belongs to another player on this server.", checked.name)};
  if (Participant* known = room.roster.participant(member.player)) {
    known->set_alias(checked.name == known->name() ? "" : checked.name);
    relabel(room, {member.player, known->name()});
    return std::nullopt;
  }
  for (pb::CupStanding& row : *room.cup.mutable_players()) {
    if (row.player() == 0 && row.name() == member.name) row.set_name(checked.name);
  }
  member.name = checked.name;
  return std::nullopt;
}

std::optional<Error> moderate_member(RoomData& room, Member& member, const pb::Moderate& request) {
  if (request.has_rename()) return give_alias(room, member, request);
  if (request.has_team()) return choose_team(room, member, request.team());
  Participant* known = room.roster.participant(member.player);
  if (known == nullptr)
    return Error{pb::ERROR_CODE_NOT_ALLOWED, fmt::format("{} is a house bot.", member.name)};
  if (request.has_mute()) {
    known->set_muted(request.mute());
  } else if (room.lasts && member.kind != PlayerKind::Person) {
    return Error{pb::ERROR_CODE_NOT_ALLOWED, "Only a person can own this room."};
  } else {
    room.roster.owner = member.player;
    room.roster.owner_is_person = member.kind == PlayerKind::Person;
    room.roster.owner_away_since.reset();
  }
  return std::nullopt;
}

}  // namespace

void note_kick(Roster& roster, const NamedPlayer& player, const std::string& address_to_block) {
  Participant* known = roster.participant(player.id);
  if (known == nullptr) {
    known = &roster.participants.emplace_back();
    known->set_player(player.id);
    known->set_name(player.name);
  }
  known->set_kicked(true);
  if (!address_to_block.empty()) known->set_blocked_address(address_to_block);
}

std::optional<Error> moderate(RoomData& room, const pb::Moderate& request) {
  switch (request.action_case()) {
    case pb::Moderate::kLock: set_lock(room, request.lock()); break;
    case pb::Moderate::kPassword: return set_password(room, request.password());
    case pb::Moderate::kChat: room.roster.chat_off = !request.chat(); break;
    case pb::Moderate::kUnkick: return unkick(room.roster, request.unkick());
    case pb::Moderate::kHandOver:
    case pb::Moderate::kRename:
    case pb::Moderate::kMute:
    case pb::Moderate::kTeam:
      if (Member* member = room.roster.named(request.member()))
        return moderate_member(room, *member, request);
      return Error{pb::ERROR_CODE_NOT_ALLOWED, "That player has left."};
    case pb::Moderate::ACTION_NOT_SET: return unknown_request();
  }
  return std::nullopt;
}

}  // namespace snakepit::server
