#include "server/room/saving/format_1.hpp"

#include <algorithm>
#include "server/room/state/room_keys.hpp"

namespace snakepit::server {
namespace {

PlayerId id_of(const std::string& name) { return name.empty() ? 0 : player_id_from(name); }

saved::Participant& participant_named(saved::Roster& roster, const std::string& name) {
  for (saved::Participant& known : *roster.mutable_participants()) {
    if (known.name() == name) return known;
  }
  saved::Participant& added = *roster.add_participants();
  added.set_player(id_of(name));
  added.set_name(name);
  return added;
}

void upgrade_moderation(saved::Roster& roster) {
  const saved::Format1Moderation& old = roster.format_1_moderation();
  roster.set_entry_locked(old.entry_locked());
  roster.set_chat_off(old.chat_off());
  for (const auto* kicked : {&roster.format_1_banned(), &roster.format_1_banned_by_acting_host()}) {
    for (const std::string& name : *kicked) participant_named(roster, name).set_kicked(true);
  }
  for (const std::string& name : old.admitted()) participant_named(roster, name).set_admitted(true);
  for (const std::string& name : old.muted()) participant_named(roster, name).set_muted(true);
  for (const auto& rename : old.renames())
    participant_named(roster, rename.player()).set_alias(rename.name());
  for (const auto& block : old.blocks()) {
    saved::Participant& known = participant_named(roster, block.player());
    if (known.kicked()) known.set_blocked_address(block.address());
  }
}

void upgrade_roster(saved::Roster& roster) {
  // If the upgraded checkpoint could not be written, the journal goes on in today's format.
  const auto has_id = [](const saved::Member& member) { return member.player() != 0; };
  if (roster.owner() != 0 || std::any_of(roster.members().begin(), roster.members().end(), has_id)) return;
  const std::string& host = roster.format_1_host();
  roster.set_owner(id_of(host));
  // A host with no seat is taken for a person, unless the name is one that the server gave to a load player.
  roster.set_owner_is_person(!host.empty() && !host.starts_with("load-"));
  if (!host.empty()) participant_named(roster, host);
  for (saved::Member& member : *roster.mutable_members()) {
    const std::string& name = member.format_1_player();
    member.set_player(id_of(name));
    if (host.empty() || name.empty()) continue;
    if (name == host) roster.set_owner_is_person(member.kind() == pb::PLAYER_KIND_PERSON);
    saved::Participant& known = participant_named(roster, name);
    known.set_played(true);
    known.set_admitted(true);
    known.set_invited(true);
    if (member.team_chosen()) known.set_team(member.team());
  }
  for (saved::Placing& placing : *roster.mutable_leavers())
    placing.set_player(id_of(placing.format_1_player()));
  upgrade_moderation(roster);
}

// The player that a row of results or cup points means by its name in the room.
PlayerId player_labelled(const saved::Roster& roster, const std::string& label) {
  for (const saved::Member& member : roster.members()) {
    if (member.name() == label) return member.player();
  }
  for (const saved::Participant& known : roster.participants()) {
    if (known.alias() == label) return known.player();
  }
  return id_of(label);
}

void upgrade_results(saved::Checkpoint& checkpoint) {
  auto& standings = *checkpoint.mutable_cup()->mutable_players();
  std::sort(standings.pointer_begin(), standings.pointer_end(),
            [](const auto* a, const auto* b) { return a->points() > b->points(); });
  for (pb::CupStanding& row : standings) {
    row.set_player(player_labelled(checkpoint.roster(), row.name()));
    row.set_place(1 + std::count_if(standings.begin(), standings.end(),
                                    [&](const auto& other) { return other.points() > row.points(); }));
  }
  if (!checkpoint.has_results()) return;
  pb::Results& results = *checkpoint.mutable_results();
  if (results.cup_games() != 0) *results.mutable_cup_modes() = checkpoint.settings().cup();
  for (pb::PlayerResult& row : *results.mutable_players()) {
    if (row.kind() != pb::PLAYER_KIND_HOUSE) row.set_player(player_labelled(checkpoint.roster(), row.name()));
    for (pb::CupStanding& standing : standings) {
      if (standing.name() != row.name()) continue;
      standing.set_kind(row.kind());
      *standing.mutable_look() = row.look();
      standing.set_team(row.team());
    }
  }
}

}  // namespace

void upgrade_format_1(saved::Checkpoint& checkpoint, std::vector<saved::Entry>& journal) {
  if (checkpoint.format() != 1) return;
  checkpoint.set_format(2);
  upgrade_roster(*checkpoint.mutable_roster());
  for (saved::Entry& entry : journal) {
    if (entry.has_roster()) upgrade_roster(*entry.mutable_roster());
  }
  upgrade_results(checkpoint);
  const bool is_private = !checkpoint.password_digest().empty();
  checkpoint.set_invite_key(invite_key_from_password(checkpoint.password_digest()));
  checkpoint.set_ranked(checkpoint.ranked() && !is_private);
  checkpoint.set_lasts(checkpoint.roster().owner_is_person() &&
                       (is_private || checkpoint.settings().hold() || !checkpoint.settings().cup().empty()));
}

}  // namespace snakepit::server
