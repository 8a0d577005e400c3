// Wires an App to the real network, profile and files.
#pragma once

#include "client/cli/profile.hpp"
#include "client/ui/options.hpp"

namespace snakepit::client {

class Loop;

// The loop must outlive the App.
Dial dial_on(Loop& loop);

AppOptions app_options(Dial dial, const Profile& profile = Profile());

}  // namespace snakepit::client
