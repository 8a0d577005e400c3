#include "server/room/people/house_bots.hpp"

namespace snakepit::server {
namespace {

constexpr std::array<std::string_view, 12> kHouseBotNames{"Adder", "Boa",    "Cobra", "Krait",
                                                          "Mamba", "Python", "Racer", "Taipan",
                                                          "Viper", "Garter", "Asp",   "Rattler"};

// Stored games of rules version 1 keep all their bots.
int bots_replaced_by_people(const RoomData& room) {
  if (room.config.settings.keep_bots() || room.config.rules.version == 1) return 0;
  return std::max(0, room.roster.count([](const Member& m) { return m.kind == PlayerKind::Person; }) - 1);
}

int wanted_house_bots(const RoomData& room) {
  if (room.config.settings.auto_bots() && room.kind == RoomKind::Quick) {
    constexpr int kPlayersWanted = 4;
    const bool has_person =
        room.roster.count([](const Member& m) { return m.kind == PlayerKind::Person; }) > 0;
    return has_person ? std::max(0, std::min(kPlayersWanted, room.config.rules.seats) - room.roster.players())
                      : 0;
  }
  return std::clamp(static_cast<int>(room.config.settings.house_bots()) - bots_replaced_by_people(room), 0,
                    room.config.rules.seats - room.roster.players());
}

}  // namespace

void add_house_bots(RoomData& room) {
  Roster& roster = room.roster;
  const int wanted = wanted_house_bots(room);
  for (std::size_t number = 0; roster.house_bots() < wanted; ++number) {
    const std::string name(kHouseBotNames[number % kHouseBotNames.size()]);
    if (roster.named(name) == nullptr || number >= kMaxSeats)
      roster.add(name, PlayerKind::House).presence = HouseBot{};
  }
}

int house_bots_setting_for(const RoomData& room, int bots) {
  return std::min(bots + bots_replaced_by_people(room), static_cast<int>(room.config.settings.house_bots()));
}

const Member* spare_house_bot(const RoomData& room) {
  if (room.roster.house_bots() <= wanted_house_bots(room)) return nullptr;
  const auto spare =
      std::find_if(room.roster.members.rbegin(), room.roster.members.rend(), [&](const Member& m) {
        return m.is_house_bot() && !(room.in_round(m) && room.game.snakes[m.seat].state == SnakeState::Alive);
      });
  return spare == room.roster.members.rend() ? nullptr : &*spare;
}

}  // namespace snakepit::server
