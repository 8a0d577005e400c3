// Between the grid's types and their wire forms.
#pragma once

#include <span>
#include <string>

#include "common/grid/kinds.hpp"
#include "common/grid/snake_look.hpp"
#include "common/protocol/basics.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit {

constexpr pb::Direction to_wire(Direction d) { return static_cast<pb::Direction>(static_cast<int>(d) + 1); }

constexpr std::optional<Direction> from_wire(pb::Direction d) {
  if (d < pb::DIRECTION_UP || d > pb::DIRECTION_LEFT) return std::nullopt;
  return static_cast<Direction>(d - 1);
}

// Appends direction number `index`, two bits each.
inline void pack(std::string& packed, std::size_t index, Direction d) {
  if (index % 4 == 0) packed.push_back('\0');
  packed.back() = static_cast<char>(packed.back() | static_cast<int>(d) << (index % 4 * 2));
}

inline Direction unpack(const std::string& packed, std::size_t index) {
  return static_cast<Direction>(static_cast<std::uint8_t>(packed[index / 4]) >> (index % 4 * 2) & 3);
}

constexpr std::size_t packed_bytes(std::size_t directions) { return (directions + 3) / 4; }

void to_wire(SeatId seat, const Status& status, pb::Status& out);
void to_wire(const Progress& progress, pb::Progress& out);
void to_wire(const PlacedItem& item, pb::Item& out);
void to_wire(const Death& death, pb::Death& out);
void to_wire(const Warp& warp, pb::Warp& out);
void to_wire(SnakeLook look, pb::Look& out);

// Numbers too large for an int are clamped, so that arithmetic on them stays defined.
Status from_wire(const pb::Status& status);
Progress from_wire(const pb::Progress& progress);
PlacedItem from_wire(const pb::Item& item);
Death from_wire(const pb::Death& death);
Warp from_wire(const pb::Warp& warp);
SnakeLook from_wire(const pb::Look& look);
// 0 if there is no such team.
TeamId team_from_wire(std::uint32_t team);
int small_int(std::uint32_t value);

}  // namespace snakepit
