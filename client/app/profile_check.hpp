// Finds the keys of profile.toml that no client reads.
#pragma once

#include <vector>

#include "client/cli/profile.hpp"

namespace snakepit::client {

// A line on each. They are no error, since a later release may have written them.
std::vector<std::string> unknown_profile_keys(const Profile& profile);

}  // namespace snakepit::client
