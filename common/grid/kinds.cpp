#include "common/grid/kinds.hpp"

namespace snakepit {

std::string_view name_of(Direction direction) {
  switch (direction) {
    case Direction::Up: return "up";
    case Direction::Right: return "right";
    case Direction::Down: return "down";
    case Direction::Left: return "left";
  }
  return "unknown";
}

std::string_view name_of(Ground ground) {
  switch (ground) {
    case Ground::Open: return "open";
    case Ground::Wall: return "wall";
    case Ground::Hazard: return "hazard";
    case Ground::Rock: return "rock";
    case Ground::Stump: return "stump";
    case Ground::Boulder: return "boulder";
    case Ground::Chasm: return "chasm";
    case Ground::Skin: return "skin";
    case Ground::Warp: return "warp";
  }
  return "unknown";
}

std::string_view name_of(Item item) {
  switch (item) {
    case Item::None: return "none";
    case Item::Fruit: return "fruit";
    case Item::Gem: return "gem";
    case Item::Poison: return "poison";
    case Item::Flute: return "flute";
    case Item::Rune: return "rune";
  }
  return "unknown";
}

std::string_view name_of(Cause cause) {
  switch (cause) {
    case Cause::None: return "none";
    case Cause::Wall: return "wall";
    case Cause::Self: return "self";
    case Cause::Snake: return "snake";
    case Cause::Head: return "head";
    case Cause::Starved: return "starved";
    case Cause::Hazard: return "hazard";
    case Cause::Left: return "left";
    case Cause::Filled: return "filled";
  }
  return "unknown";
}

std::string_view name_of(SnakeState state) {
  switch (state) {
    case SnakeState::Absent: return "absent";
    case SnakeState::Waiting: return "waiting";
    case SnakeState::Starting: return "starting";
    case SnakeState::Alive: return "alive";
    case SnakeState::Dead: return "dead";
  }
  return "unknown";
}

std::string_view name_of(Phase phase) {
  switch (phase) {
    case Phase::Idle: return "idle";
    case Phase::Countdown: return "countdown";
    case Phase::Playing: return "playing";
    case Phase::RoundOver: return "round_over";
    case Phase::MatchOver: return "match_over";
  }
  return "unknown";
}

std::optional<Direction> direction_named(std::string_view name) {
  for (const Direction direction : kDirections) {
    if (name_of(direction) == name) return direction;
  }
  return std::nullopt;
}

}  // namespace snakepit
