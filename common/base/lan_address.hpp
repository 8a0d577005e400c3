// How others on the local network reach this machine.
#pragma once

#include <string>

namespace snakepit {

// The IPv4 address of the first network interface that is up, or empty.
std::string lan_address();

}  // namespace snakepit
