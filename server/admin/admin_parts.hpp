// What the operator's routes work with. They run on the admin thread, which may wait for any other.
#pragma once

#include <filesystem>
#include <future>

#include "server/league/league_store.hpp"
#include "server/lobby/administration.hpp"
#include "server/net/http_message.hpp"

namespace snakepit::server::admin {

using http::Failure;

struct Parts {
  Executor& thread;
  // It reads on a connection of its own. Its writes take the leagues' lock, which some of them need.
  LeagueStore store;
  StoreKind store_kind;
  std::filesystem::path folder;  // Of a local store.
  Retention retention;
  Shards& shards;
  Directory& directory;
  Administration& administration;
  Admission& admission;
  HiddenNames& hidden_names;
  const Metrics& metrics;
  std::function<bool()> ready;
  std::string node_id;     // Empty on a single host.
  std::string public_url;  // May be empty.
  std::uint16_t game_port = 0;
  bool game_uses_tls = false;
  bool serves_http = false;

  bool clustered() const { return store_kind == StoreKind::Cluster; }
};

// Calls `start` with a callback, and returns what another thread passes to that. Throws Failure if it is
// late.
template <typename Value, typename Start>
Value await(Start start) {
  constexpr Seconds kPatience{3};
  const auto promise = std::make_shared<std::promise<Value>>();
  std::future<Value> future = promise->get_future();
  start([promise](Value value) { promise->set_value(std::move(value)); });
  if (future.wait_for(kPatience) != std::future_status::ready)
    throw Failure(504, "A tick thread or the store did not answer in time.");
  return future.get();
}

// On every node. Throws Failure.
inline void run_command(Parts& parts, const saved::AdminCommand& command) {
  const auto start = [&](const auto& done) { parts.administration.run(command, done); };
  if (await<AdminResult>(start) == AdminResult::StoreFailed)
    throw Failure(503, "The store failed. Send the command again later.");
}

inline saved::AdminCommand make_command(saved::AdminCommand::Kind kind, const std::string& subject) {
  saved::AdminCommand command;
  command.set_kind(kind);
  command.set_subject(subject);
  return command;
}

}  // namespace snakepit::server::admin
