// What a program hands to its App: what to do first, and access to the network, the profile and files.
#pragma once

#include <filesystem>
#include <functional>

#include "client/session/server_url.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit::client {

class Session;

using ReadSetting = std::function<std::string(std::string_view key)>;
using WriteSetting = std::function<void(std::string_view key, std::string_view value)>;

struct KioskLimits {
  Seconds idle{600};
  Seconds total{7200};
};

// The default is the title screen of the last server.
struct Launch {
  std::optional<ServerUrl> server;
  std::string name;
  std::string room;
  bool watch = false;
  bool daily = false;
  std::shared_ptr<const pb::RoomSettings> settings;  // Null if no flag set one.
  std::optional<std::filesystem::path> replay;
  Access access;
  std::optional<KioskLimits> kiosk;
  std::string answer;  // To --help or --version: print it and do nothing else.

  bool joins() const {
    return !room.empty() || watch || daily || settings != nullptr || (server && server->leads_to_a_room());
  }
};

// Connects a session to a server, for as long as the result lives.
using Dial = std::function<std::shared_ptr<void>(const Destination&, Session&)>;

struct LocalServerOptions {
  bool hosting = false;  // It listens on every address, and not only on loopback.
  bool stores = true;
};

// A server that this program has started.
struct LocalServer {
  Address address;
  std::string link;  // Of its web client, as others reach it. If empty, Welcome's is used.
  bool hosting = false;
  std::shared_ptr<void> process;  // It runs for as long as this lives.
};
using StartServer = std::function<LocalServer(LocalServerOptions)>;

// The functions report a failure by throwing an exception with one line for the user.
struct AppOptions {
  Dial dial;
  // Loads the certificate authorities that `Access` names.
  std::function<Destination(const ServerUrl&, const Access&)> destination_of;
  // An empty one makes the player a guest, whose names last for this run.
  std::function<std::string()> secret;
  // Settings that last between runs. An unset one is empty.
  ReadSetting setting;
  WriteSetting save_setting;
  std::filesystem::path replay_folder;   // If empty, replays are played and not saved.
  std::filesystem::path results_folder;  // If empty, results cannot be saved.
  std::filesystem::path map_folder;      // Likewise for a room's map.
  StartServer start_server;              // If null, Play alone and Host a game are not offered.
  std::string default_name;
  // Whether a failed first connection or join, or a server that stays lost, ends the program. Otherwise the
  // address or title screen shows the cause.
  bool exit_on_failure = true;
  bool can_change_server = true;
  bool offers_second_player = false;  // The front end calls App::press_second().
  bool draws_ghosts = false;
  std::function<Time()> now = Clock::now;
};

struct Exit {
  int status = 0;
  std::string line;  // To print after the screen is restored. It may be empty.
};

}  // namespace snakepit::client
