// The JSON of /v1. Fields may be added, and none is ever removed or changed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/protocol/basics.hpp"
#include "records.pb.h"
#include "server/net/http_message.hpp"

namespace snakepit::v1 {
class Leaderboard;
class League;
class RoomList;
}  // namespace snakepit::v1

namespace snakepit::server::http {

std::string rooms_json(const pb::RoomList& list);
std::string modes_json();
std::string leaderboard_json(const pb::Leaderboard& board);
std::string league_json(const pb::League& league);
std::string bans_json(const std::vector<saved::AdminCommand>& bans);
std::string changed_json(bool changed);
std::string code_json(const pb::Code& code);
Reply error_reply(int status, const std::string& sentence);

// Whether there is a POST /v1/admin/`verb`.
bool is_command(std::string_view verb);
// Parses its body. Throws Failure.
saved::AdminCommand read_command(std::string_view verb, const std::string& body);

}  // namespace snakepit::server::http
