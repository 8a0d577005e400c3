#include "server/room/people/lineup.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/protocol/convert.hpp"

namespace snakepit::server {
namespace {

bool is_house_bot(const Member& member) { return member.kind == PlayerKind::House; }

bool in_round(const RoomData& room, const Member& member) {
  const Phase phase = room.game.progress.phase;
  return member.in_game && room.game.entrants.has(member.seat) &&
         (phase == Phase::Countdown || phase == Phase::Playing);
}

// A change of team joins the game anew, which would end a life or forfeit a round.
bool may_change_team(const RoomData& room, const Member& member) {
  if (!room.roster.started || room.game.progress.phase != Phase::Playing) return true;
  if (in_round(room, member)) return false;
  return !room.has_snake(member) || is_house_bot(member);
}

void set_team(Member& member, TeamId team) {
  if (std::exchange(member.team, team) != team) member.in_game = false;
}

int team_size(const Roster& roster, TeamId team) {
  return roster.count([&](const Member& m) { return m.team == team; });
}

int team_players(const Roster& roster, TeamId team) {
  return roster.count([&](const Member& m) { return m.team == team && !is_house_bot(m); });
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
      return is_house_bot(m) == house_bots && !m.team_chosen && may_change_team(room, m) &&
             size_of(roster, m.team) > size_of(roster, smallest) + 1;
    });
    if (movable == roster.members.rend()) return;
    set_team(*movable, smallest);
  }
}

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
               return std::pair(is_house_bot(member) ? 0 : team_players(roster, team),
                                team_size(roster, team));
             }));
  }
  if (!room.config.settings.choose_teams()) even_out(room, false, team_players);
  even_out(room, true, team_size);
}

// The first free look among the least used colours. A team of more than 32 has to repeat some.
SnakeLook free_look(const Roster& roster, TeamId team) {
  std::array<int, kSnakeColours.size()> colour_uses{};
  std::array<std::array<int, kSnakePatterns.size()>, kSnakeColours.size()> look_uses{};
  for (const Member& member : roster.members) {
    if (!member.look) continue;
    ++colour_uses[member.look->colour];
    ++look_uses[member.look->colour][member.look->pattern];
  }
  const auto cost = [&](SnakeLook look) {
    return std::tuple(!look.suits(team), look_uses[look.colour][look.pattern], colour_uses[look.colour]);
  };
  SnakeLook best = numbered_look(0);
  for (std::size_t number = 1; number < kSnakeColours.size() * kSnakePatterns.size(); ++number) {
    if (cost(numbered_look(number)) < cost(best)) best = numbered_look(number);
  }
  return best;
}

int bots_replaced_by_people(const RoomData& room) {
  if (room.config.settings.keep_bots() || room.config.rules.version == 1) return 0;
  return std::max(0, room.roster.count([](const Member& m) { return m.kind == PlayerKind::Person; }) - 1);
}

}  // namespace

int wanted_house_bots(const RoomData& room) {
  return std::clamp(static_cast<int>(room.config.settings.house_bots()) - bots_replaced_by_people(room), 0,
                    room.config.rules.seats - room.roster.players());
}

int house_bots_setting_for(const RoomData& room, int bots) {
  return std::min(bots + bots_replaced_by_people(room), static_cast<int>(room.config.settings.house_bots()));
}

const Member* spare_house_bot(const RoomData& room) {
  if (room.roster.house_bots() <= wanted_house_bots(room)) return nullptr;
  const auto spare =
      std::find_if(room.roster.members.rbegin(), room.roster.members.rend(), [&](const Member& m) {
        return is_house_bot(m) && !(in_round(room, m) && room.game.snakes[m.seat].state == SnakeState::Alive);
      });
  return spare == room.roster.members.rend() ? nullptr : &*spare;
}

void arrange_lineup(RoomData& room) {
  arrange_teams(room);
  for (Member& member : room.roster.members) {
    if (member.look && !member.look->suits(member.team)) member.look.reset();
  }
  for (Member& member : room.roster.members) {
    if (!member.look) member.look = free_look(room.roster, member.team);
  }
}

std::optional<Error> choose_look(RoomData& room, Member& member, const pb::Look& look) {
  const SnakeLook wanted = from_wire(look);
  if (wanted.colour != look.colour() || wanted.pattern != look.pattern())
    return Error{pb::ERROR_CODE_BAD_SETTINGS, "There is no such colour or pattern."};
  if (!wanted.suits(member.team))
    return Error{pb::ERROR_CODE_NOT_ALLOWED, "That colour belongs to another team."};
  for (Member& other : room.roster.members) {
    if (&other == &member || other.look != wanted) continue;
    if (!is_house_bot(other))
      return Error{pb::ERROR_CODE_NOT_ALLOWED, fmt::format("{} has that colour and pattern.", other.name)};
    other.look.reset();
  }
  member.look = wanted;
  return std::nullopt;
}

std::optional<Error> choose_team(RoomData& room, Member& member, std::uint32_t team) {
  if (team < 1 || std::cmp_greater(team, room.config.rules.teams))
    return Error{pb::ERROR_CODE_BAD_SETTINGS, "This room has no such team."};
  if (team != member.team && !may_change_team(room, member))
    return Error{pb::ERROR_CODE_NOT_ALLOWED, "Teams can change only between lives and rounds."};
  set_team(member, static_cast<TeamId>(team));
  member.team_chosen = true;
  return std::nullopt;
}

}  // namespace snakepit::server
