// All that a host can set, from a TOML file, SNAKEPIT_* variables and flags, in rising priority.
#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "common/base/address.hpp"
#include "common/base/user_folder.hpp"
#include "common/protocol/basics.hpp"
#include "server/config/log.hpp"
#include "server/room/state/room_config.hpp"
#include "server/session/client_address.hpp"
#include "server/session/policy.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace snakepit::server {

// One for each core, up to 4.
int default_league_jobs();

struct Config {
  Address listen;
  int threads = 1;
  bool no_web = false;
  std::string public_url;  // Empty, or ending in a slash.
  std::vector<std::string> public_names;
  std::vector<IpNetwork> trusted_proxies;
  std::filesystem::path maps;
  RoomDefaults defaults{.auto_bots = true};  // With the maps of that folder.
  Policy policy;
  int league_jobs = default_league_jobs();
  std::filesystem::path tls_cert;  // Both or neither.
  std::filesystem::path tls_key;
  std::string tls_origins;  // Where the two were set, to append to an error about their files.

  std::filesystem::path data = user_folder("XDG_STATE_HOME", ".local/state");
  bool no_store = false;
  std::string store;  // A PostgreSQL URL, or empty. Show it only through without_secrets().
  Durability durability = Durability::Power;
  int replay_days = static_cast<int>(Retention{}.replay_age.count());
  int replay_mb = static_cast<int>(Retention{}.replay_bytes >> 20);

  std::string node_id;               // Empty for the default.
  std::optional<Address> advertise;  // Port 0 stands for the port that is bound.
  std::optional<Address> http;
  std::string admin_token;
  LogLevel log_level = LogLevel::Info;
  LogFormat log_format = LogFormat::Text;

  std::vector<std::string> warnings;  // For the log, once there is one.
  std::vector<std::string> summary;   // A line for each setting that was given, and where. No secrets.

  Retention retention() const { return {std::chrono::days(replay_days), std::int64_t{replay_mb} << 20}; }
};

using NamedTexts = std::map<std::string, std::string>;

struct Sources {
  NamedTexts flags;  // By name, less the dashes in front. "config" names the file.
  NamedTexts variables;
};

// An offline command reads only its own settings, so it needs no access to the other secrets.
enum class Purpose { Serving, StoreOnly, HttpOnly };

// Throws std::invalid_argument with one line that says where the mistake is and what to write.
Config load_config(const Sources& sources, Purpose purpose);

// This process's SNAKEPIT_* variables.
NamedTexts snakepit_variables();

// A store's URL less its user, password and parameters.
std::string without_secrets(std::string_view url);

}  // namespace snakepit::server
