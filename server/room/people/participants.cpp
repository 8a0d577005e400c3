#include "server/room/people/participants.hpp"

#include "server/store/hidden_names.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxParticipants = 512;

// Forgets the earliest of those who matter least. The owner and those who have a seat are never forgotten.
bool forget_one(Roster& roster) {
  const auto weight = [](const Participant& p) {
    return p.kicked() || p.muted() || !p.alias().empty() ? 2 : p.played() ? 1 : 0;
  };
  for (const int least : {0, 1, 2}) {
    const auto found =
        std::find_if(roster.participants.begin(), roster.participants.end(), [&](const Participant& p) {
          const auto seated = [&](const Member& m) { return m.player == p.player(); };
          return weight(p) == least && p.player() != roster.owner && roster.count(seated) == 0 &&
                 (least == 0 || !roster.is_present(p.player()));
        });
    if (found == roster.participants.end()) continue;
    roster.participants.erase(found);
    return true;
  }
  return false;
}

}  // namespace

void note_arrival(RoomData& room, const Joiner& joiner) {
  Roster& roster = room.roster;
  if (room.kind == RoomKind::Hosted && joiner.player.id != 0) {
    // A room that a nameless spectator made goes to its first player.
    if (roster.owner == 0 && !joiner.watch) {
      roster.owner = joiner.player.id;
      roster.owner_is_person = joiner.kind == PlayerKind::Person;
    }
    Participant* known = roster.participant(joiner.player.id);
    if (known == nullptr && (roster.participants.size() < kMaxParticipants || forget_one(roster))) {
      known = &roster.participants.emplace_back();
      known->set_player(joiner.player.id);
    }
    if (known != nullptr) {
      known->set_invited(true);
      known->set_played(known->played() || !joiner.watch);
      known->set_admitted(known->admitted() || !joiner.watch);
    }
  }
  relabel(room, joiner.player);
}

void relabel(RoomData& room, const NamedPlayer& player) {
  if (player.id == 0) return;
  Roster& roster = room.roster;
  if (Participant* known = roster.participant(player.id)) known->set_name(player.name);
  const std::string label = roster.label_of(player);
  for (Member& member : roster.members) {
    if (member.player == player.id) member.name = roster.unique_name(label, &member);
  }
  for (Spectator& spectator : roster.spectators) {
    if (spectator.player.id == player.id) spectator.player.name = player.name;
  }
  for (pb::CupStanding& standing : *room.cup.mutable_players()) {
    if (standing.player() == player.id) standing.set_name(label);
  }
  if (!room.results) return;
  for (pb::PlayerResult& row : *room.results->mutable_players()) {
    if (row.player() == player.id) row.set_name(label);
  }
}

bool hide_in_room(const saved::HiddenName& hidden, RoomData& room) {
  Roster& roster = room.roster;
  const bool changed = hide_labels(hidden, [&](const LabelVisitor& visit) {
    for (Member& member : roster.members) {
      visit(member.player, member.name);
      visit(0, member.record.killer);
    }
    for (Spectator& spectator : roster.spectators) visit(spectator.player.id, spectator.player.name);
    for (Participant& known : roster.participants) visit_labels(known, visit);
    visit_labels(room.cup, visit);
    if (room.results) visit_labels(*room.results, visit);
  });
  for (Member& member : roster.members) {
    if (member.player != hidden.player()) continue;
    member.name = roster.unique_name(member.name, &member);
    // An erased player must get no score, and a load player gets none.
    if (hidden.erased()) member.kind = PlayerKind::Load;
  }
  const auto is_erased = [&](const saved::Placing& p) {
    return hidden.erased() && p.player() == hidden.player();
  };
  const bool had_left = std::erase_if(roster.leavers, is_erased) > 0;
  return hide_in_title(hidden, room.config.map_name) || changed || had_left;
}

}  // namespace snakepit::server
