#include "server/room/people/teams.hpp"

#include <utility>

namespace snakepit::server {
namespace {

// A change of team joins the game anew, which would end a life or forfeit a round.
bool may_change_team(const RoomData& room, const Member& member) {
  if (!room.roster.started || room.game.progress.phase != Phase::Playing) return true;
  if (room.in_round(member)) return false;
  return !room.has_snake(member) || member.is_house_bot();
}

void set_team(Member& member, TeamId team) {
  if (std::exchange(member.team, team) != team) member.in_game = false;
}

int team_size(const Roster& roster, TeamId team) {
  return roster.count([&](const Member& m) { return m.team == team; });
}

int team_players(const Roster& roster, TeamId team) {
  return roster.count([&](const Member& m) { return m.team == team && !m.is_house_bot(); });
}

// The first of the teams with the least `measure`.
template <typename Measure>
TeamId least_team(const RoomData& room, Measure measure) {
  TeamId least = 1;
  const auto teams = static_cast<TeamId>(room.config.rules.teams);
  for (TeamId team = 2; team <= teams; ++team) {
    if (measure(team) < measure(least)) least = team;
  }
  return least;
}

// Moves the latest arrivals from the largest team to the smallest, while those differ by two or more.
void even_out(RoomData& room, bool house_bots, int (*size_of)(const Roster&, TeamId)) {
  Roster& roster = room.roster;
  for (;;) {
    const TeamId smallest = least_team(room, [&](TeamId team) { return size_of(roster, team); });
    const auto movable = std::find_if(roster.members.rbegin(), roster.members.rend(), [&](const Member& m) {
      return m.is_house_bot() == house_bots && !m.team_chosen && may_change_team(room, m) &&
             size_of(roster, m.team) > size_of(roster, smallest) + 1;
    });
    if (movable == roster.members.rend()) return;
    set_team(*movable, smallest);
  }
}

}  // namespace

void arrange_teams(RoomData& room) {
  Roster& roster = room.roster;
  const int teams = room.config.rules.teams;
  for (Member& member : roster.members) {
    if (member.team <= teams) continue;
    member.team_chosen = false;
    set_team(member, 0);
  }
  if (teams == 0) return;
  for (Member& member : roster.members) {
    if (member.team != 0) continue;
    set_team(member, least_team(room, [&](TeamId team) {
               return std::pair(member.is_house_bot() ? 0 : team_players(roster, team),
                                team_size(roster, team));
             }));
  }
  if (!room.config.settings.choose_teams()) even_out(room, false, team_players);
  even_out(room, true, team_size);
}

std::optional<Error> choose_team(RoomData& room, Member& member, std::uint32_t team) {
  if (team < 1 || std::cmp_greater(team, room.config.rules.teams))
    return Error{pb::ERROR_CODE_BAD_SETTINGS, "This room has no such team."};
  if (team != member.team && !may_change_team(room, member))
    return Error{pb::ERROR_CODE_NOT_ALLOWED, "Teams can change only between lives and rounds."};
  set_team(member, static_cast<TeamId>(team));
  member.team_chosen = true;
  if (Participant* known = room.roster.participant(member.player)) known->set_team(team);
  return std::nullopt;
}

}  // namespace snakepit::server
