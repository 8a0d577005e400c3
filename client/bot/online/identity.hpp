// A bot's name and secret on a server.
#pragma once

#include "client/session/session.hpp"

namespace snakepit::client::bot::online {

// A name that the server will take: as much of `base` as leaves room for `suffix`.
std::string bot_name(std::string_view base, std::string_view suffix);

// The profile's secret or, if none can be saved, one for this run.
std::string bot_secret();

Identity bot_identity(const std::string& name, const std::string& secret);

// Makes default names unique to this user, since a name belongs to its first user.
std::string owner_suffix(std::string_view secret);
// The end of the name if it has the form of one, or else nothing.
std::string_view owner_suffix_in(std::string_view name);

}  // namespace snakepit::client::bot::online
