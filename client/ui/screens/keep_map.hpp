// Saves the map of a room as a file.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

// Asks the server for the map.
Row keep_map_row(Context& ui);
// For ServerMessage.maps.
void save_kept_map(Context& ui, const std::string& answer);

}  // namespace snakepit::client
