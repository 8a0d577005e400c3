#include "server/room/people/moderation.hpp"

#include <fmt/format.h>

#include "common/base/text.hpp"
#include "server/room/people/lineup.hpp"

namespace snakepit::server {
namespace {

using saved::Moderation;

constexpr int kMaxRemembered = 256;

template <typename List, typename Predicate>
void erase_where(List& list, Predicate predicate) {
  list.erase(std::remove_if(list.begin(), list.end(), predicate), list.end());
}

// A full list forgets its oldest entry.
template <typename List>
auto& add_bounded(List& list) {
  if (list.size() == kMaxRemembered) list.erase(list.begin());
  return *list.Add();
}

template <typename List>
bool lists(const List& list, const std::string& player) {
  return std::find(list.begin(), list.end(), player) != list.end();
}

void admit_everyone_present(Roster& roster) {
  for (const Member& member : roster.members) note_admitted(roster, member.player);
}

void set_lock(Roster& roster, bool locked) {
  if (roster.moderation.entry_locked() == locked) return;
  roster.moderation.set_entry_locked(locked);
  roster.moderation.clear_admitted();
  admit_everyone_present(roster);
}

std::optional<Error> set_password(RoomData& room, const std::string& password) {
  if (password.size() > kMaxPasswordBytes)
    return Error{pb::ERROR_CODE_BAD_SETTINGS,
                 fmt::format("A room's password takes at most {} bytes.", kMaxPasswordBytes)};
  room.password_digest = hash_room_password(room.name, password);
  room.config.ranked &= room.publishes_results();
  return std::nullopt;
}

void unkick(Roster& roster, const std::string& player) {
  std::erase(roster.banned, player);
  std::erase(roster.banned_by_acting_host, player);
  erase_where(*roster.moderation.mutable_blocks(),
              [&](const Moderation::Block& b) { return b.player() == player; });
  note_admitted(roster, player);
}

std::optional<Error> rename(RoomData& room, Member& member, const std::string& wanted) {
  const CheckedName checked = check_name(wanted, kPlayerNameLimit);
  if (!checked.problem.empty()) return Error{pb::ERROR_CODE_BAD_SETTINGS, "The name " + checked.problem};
  const std::string key = name_key(checked.name);
  if (room.roster.count([&](const Member& m) { return &m != &member && name_key(m.name) == key; }) > 0)
    return Error{pb::ERROR_CODE_BAD_SETTINGS, "Someone in this room has that name."};
  for (saved::Cup::Points& points : *room.cup.mutable_players()) {
    if (points.member() == member.name) points.set_member(checked.name);
  }
  member.name = checked.name;
  if (member.player.empty()) return std::nullopt;
  auto& renames = *room.roster.moderation.mutable_renames();
  erase_where(renames, [&](const Moderation::Rename& r) { return r.player() == member.player; });
  Moderation::Rename& kept = add_bounded(renames);
  kept.set_player(member.player);
  kept.set_name(checked.name);
  return std::nullopt;
}

std::optional<Error> moderate_member(RoomData& room, Member& member, const pb::Moderate& request) {
  if (request.has_rename()) return rename(room, member, request.rename());
  if (request.has_team()) return choose_team(room, member, request.team());
  if (member.kind == PlayerKind::House)
    return Error{pb::ERROR_CODE_NOT_ALLOWED, fmt::format("{} is a house bot.", member.name)};
  if (request.has_hand_over()) {
    room.roster.host = member.player;
    return std::nullopt;
  }
  auto& muted = *room.roster.moderation.mutable_muted();
  erase_where(muted, [&](const std::string& player) { return player == member.player; });
  if (request.mute()) add_bounded(muted) = member.player;
  return std::nullopt;
}

}  // namespace

std::optional<Error> check_entry(const Roster& roster, const std::string& room_name, const Joiner& joiner) {
  const Moderation& moderation = roster.moderation;
  if (joiner.player == roster.host || lists(moderation.admitted(), joiner.player)) return std::nullopt;
  if (moderation.entry_locked())
    return Error{pb::ERROR_CODE_ROOM_LOCKED,
                 fmt::format("{} is locked. Ask its host to unlock it.", room_name)};
  for (const Moderation::Block& block : moderation.blocks()) {
    if (block.address() != joiner.address || !roster.is_banned(block.player())) continue;
    return Error{pb::ERROR_CODE_KICKED,
                 fmt::format("The host of {} has kicked someone at your address. Ask the host to undo that.",
                             room_name)};
  }
  return std::nullopt;
}

void note_admitted(Roster& roster, const std::string& player) {
  Moderation& moderation = roster.moderation;
  const bool restricted = moderation.entry_locked() || !moderation.blocks().empty();
  if (restricted && !player.empty() && !lists(moderation.admitted(), player))
    add_bounded(*moderation.mutable_admitted()) = player;
}

void block_address(Roster& roster, const Member& member) {
  if (member.address.empty()) return;
  Moderation::Block& block = add_bounded(*roster.moderation.mutable_blocks());
  block.set_player(member.player);
  block.set_address(member.address);
  admit_everyone_present(roster);
}

std::string name_in_room(const Roster& roster, const std::string& player) {
  for (const Moderation::Rename& renamed : roster.moderation.renames()) {
    if (renamed.player() == player) return renamed.name();
  }
  return player;
}

bool is_muted(const Roster& roster, const std::string& player) {
  return lists(roster.moderation.muted(), player);
}

std::optional<Error> moderate(RoomData& room, const std::string& sender, const pb::Moderate& request) {
  Roster& roster = room.roster;
  // A stand-in could use these to shut the host out, or to undo the host's bans for good.
  const bool lifts_hosts_ban = request.has_unkick() && lists(roster.banned, request.unkick());
  if ((request.has_hand_over() || request.has_password() || lifts_hosts_ban) && sender != roster.host)
    return Error{pb::ERROR_CODE_NOT_ALLOWED, fmt::format("Only the host, {}, can do that, and they are away.",
                                                         name_in_room(roster, roster.host))};
  switch (request.action_case()) {
    case pb::Moderate::kLock: set_lock(roster, request.lock()); break;
    case pb::Moderate::kPassword: return set_password(room, request.password());
    case pb::Moderate::kChat: roster.moderation.set_chat_off(!request.chat()); break;
    case pb::Moderate::kUnkick:
      if (!roster.is_banned(request.unkick()))
        return Error{pb::ERROR_CODE_NOT_ALLOWED, "Nobody of that name was kicked."};
      unkick(roster, request.unkick());
      break;
    case pb::Moderate::kHandOver:
    case pb::Moderate::kRename:
    case pb::Moderate::kMute:
    case pb::Moderate::kTeam:
      if (Member* member = roster.named(request.member())) return moderate_member(room, *member, request);
      return Error{pb::ERROR_CODE_NOT_ALLOWED, "That player has left."};
    case pb::Moderate::ACTION_NOT_SET:
      return Error{pb::ERROR_CODE_UNKNOWN_REQUEST, "This server is too old for that request."};
  }
  return std::nullopt;
}

}  // namespace snakepit::server
