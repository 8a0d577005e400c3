// The settings that decide who gets in and how much they may use.
#pragma once

#include <string>
#include <vector>

#include "common/protocol/basics.hpp"
#include "server/session/word_list.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::server {

// Each is at least 1, and holds for one node.
struct Limits {
  int connections = 19'000;
  int rooms = 20'000;             // Not counting suspended ones.
  int room_memory_mb = 1024;      // For rooms in use, and as much again for suspended ones.
  int requests_per_second = 100;  // For each connection.

  // For each address, or IPv6 /64. Loopback and holders of the load token are exempt. Six classes of 35 may
  // share one, each pupil with two tabs and a room of house bots.
  int connections_per_address = 512;
  int new_names_per_hour = 600;
  int new_rooms_per_minute = 480;
  int download_mb_per_minute = 128;
  int room_work_per_address =
      12'000;  // Of the rooms in use that it made or resumed, as room_work() counts it.
};

// Always listed, with no host. Whoever joins it gets these settings.
struct StandingRoom {
  std::string name;  // As check_name() leaves it.
  pb::RoomSettings settings;
  std::string password;
};

struct Policy {
  Limits limits;
  std::string password;    // Empty for none.
  std::string load_token;  // Empty for none.
  std::vector<StandingRoom> standing_rooms;
  // The hosts that clients may have dialled, in lower case. Empty if the server does not know them.
  std::vector<std::string> public_names;
  WordList refused_words;
};

}  // namespace snakepit::server
