#include "server/room/people/looks.hpp"

#include <fmt/format.h>
#include "common/protocol/convert.hpp"

namespace snakepit::server {
namespace {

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

}  // namespace

void assign_looks(Roster& roster) {
  for (Member& member : roster.members) {
    if (member.look && !member.look->suits(member.team)) member.look.reset();
  }
  for (Member& member : roster.members) {
    if (!member.look) member.look = free_look(roster, member.team);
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
    if (!other.is_house_bot())
      return Error{pb::ERROR_CODE_NOT_ALLOWED, fmt::format("{} has that colour and pattern.", other.name)};
    other.look.reset();
  }
  member.look = wanted;
  return std::nullopt;
}

}  // namespace snakepit::server
