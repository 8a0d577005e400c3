// Whether a Join has what a private room asks for.
#pragma once

#include "server/lobby/parsed_join.hpp"
#include "server/session/admission.hpp"

namespace snakepit::server {

// Passes a player who has been let in before, the key of a link, the room's code, or its password.
std::optional<Error> check_room_password(const ParsedJoin& request, const Listing& room, Admission& admission,
                                         Time now);

}  // namespace snakepit::server
