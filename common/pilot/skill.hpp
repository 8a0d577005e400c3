// How well a house bot of each level plays.
#pragma once

#include "common/pilot/pilot.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit {

struct Skill {
  int blunders_in_1000;  // Goes straight on, whatever is there.
  int wander_percent;
  int greedy_percent;  // The rest of the time it is a survivor.
  int course_columns;  // About how far it runs on a scrolling course, so that a person can win.
};

inline Skill skill_of(pb::BotLevel level) {
  if (level == pb::BOT_LEVEL_EASY) return {25, 45, 55, 70};
  if (level == pb::BOT_LEVEL_HARD) return {0, 0, 0, 500};
  return {4, 20, 30, 180};
}

// The strategy for one move, or nothing for a blunder.
inline std::optional<Strategy> pick_strategy(Skill skill, Random& random) {
  if (random.below(1000) < skill.blunders_in_1000) return std::nullopt;
  const int roll = random.below(100);
  if (roll < skill.wander_percent) return Strategy::Wander;
  return roll < skill.wander_percent + skill.greedy_percent ? Strategy::Greedy : Strategy::Survivor;
}

}  // namespace snakepit
