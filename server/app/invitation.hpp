// The link at which players open the web client, and the invitation that the server prints as it starts.
#pragma once

#include "server/config/config.hpp"

namespace snakepit::server {

// The link that other devices can open: --public-url, or one with this machine's address. Empty if the server
// listens only on loopback, or cannot know its address, as in a container.
std::string shareable_link(const Config& config, const Address& bound);

// Lines for standard output, with a QR code if there is a link to share.
std::string invitation(const Config& config, const Address& bound);

}  // namespace snakepit::server
