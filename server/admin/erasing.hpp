// Erases and renames players. Each throws Failure or StoreError.
#pragma once

#include "server/admin/admin_parts.hpp"

namespace snakepit::server::admin {

// These two return nothing if nobody has the name. Once they have returned, clients are no longer sent it,
// and NameSweep takes it out of the store.
std::optional<saved::HiddenName> erase_player(Parts& parts, const std::string& name);
std::optional<saved::HiddenName> rename_player(Parts& parts, const std::string& name,
                                               const std::string& new_name);

// All that an erased player has in the store, in transactions that are small enough to delay no tick.
void erase_belongings(Parts& parts, const saved::HiddenName& erased);

}  // namespace snakepit::server::admin
