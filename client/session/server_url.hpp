// A server as people give it: HOST:PORT, or a link such as https://pit.example/snake/r/den#key=KEY.
#pragma once

#include "client/session/destination.hpp"
#include "common/protocol/basics.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

struct ServerUrl {
  Address address;
  bool tls = false;                     // The scheme is https or wss.
  std::optional<std::string> web_path;  // As in Destination.
  std::string room;
  std::string invite_key;
  bool watch = false;
  std::string map;  // The id of a shared map.
  bool daily = false;
  std::uint64_t ghost = 0;  // The replay of a daily run to race.

  bool leads_to_a_room() const { return !room.empty() || !map.empty() || daily; }
};

// Takes http, https, ws and wss. Throws std::invalid_argument with a line that says what to type.
ServerUrl parse_server_url(std::string_view text);

// Adds the link's room, if it has one, to a Join that names none. Likewise for its map, which is played as a
// maze by default.
void add_room_of(const ServerUrl& url, pb::Join& join);

// What parse_server_url() turns back into this server.
std::string to_string(const Destination& server);
// HOST:PORT, less the port if it is the default of http or https.
std::string http_authority(const Destination& server);

// A page of the web client, whose `root` is as Welcome.link. Empty if the server has no web client.
std::string page_link(const Destination& server, const std::string& root, const std::string& path);
std::string room_path(const pb::Join& room);
// The link that leads others into a room. Empty if the server has no web client.
std::string room_link(const Destination& server, const pb::Welcome& welcome, const pb::Join& room);

}  // namespace snakepit::client
