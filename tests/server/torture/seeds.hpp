// CI runs the first few seeds, and scripts/torture sets SNAKEPIT_TORTURE_SEED to run fresh ones.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

namespace snakepit::server {

inline std::vector<std::uint64_t> torture_seeds(std::uint64_t fixed) {
  if (const char* seed = std::getenv("SNAKEPIT_TORTURE_SEED")) return {std::stoull(seed)};
  std::vector<std::uint64_t> seeds;
  for (std::uint64_t seed = 1; seed <= fixed; ++seed) seeds.push_back(seed);
  return seeds;
}

}  // namespace snakepit::server
