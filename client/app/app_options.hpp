// Wires an App to the real network, profile and files.
#pragma once

#include "client/cli/profile.hpp"
#include "client/ui/options.hpp"

namespace snakepit::client {

class Loop;

// The loop must outlive the App.
Dial dial_on(Loop& loop);

AppOptions app_options(Dial dial, const Profile& profile = Profile());

// For --kiosk: no profile, no files and no other server. `secret` is empty for a guest. `ssh_connection` is
// sshd's SSH_CONNECTION, whose client address is passed on to the server; it may be empty.
AppOptions kiosk_options(const Dial& dial, const std::string& secret, const std::string& ssh_connection);

}  // namespace snakepit::client
