// What only a running node knows: its health, its last hour, and who is connected to it.
#pragma once

#include <deque>
#include <nlohmann/json.hpp>
#include <set>

#include "server/admin/admin_parts.hpp"

namespace snakepit::server::admin {

using Json = nlohmann::ordered_json;

inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

class Nodes {
 public:
  explicit Nodes(Parts& parts) : parts_(parts) {}

  // Call it every second.
  void tend();
  // Another node has asked. Any thread may call it.
  void on_asked(const std::string& topic);

  // One object for each node. That of a node that gave no answer has only `id` and `answering`.
  Json statuses() { return gather(kStatus); }
  // The same, each with a list of `players`.
  Json online() { return gather(kPlayers); }

 private:
  static constexpr const char* kStatus = "status";
  static constexpr const char* kPlayers = "players";
  using Buckets = std::array<std::int64_t, Histogram::kBounds.size() + 1>;

  void sample();
  Json describe(std::string_view topic);
  Json own_status() const;
  Json own_players();
  void answer_other_nodes();
  Json gather(const char* topic);
  Json ask_other_nodes(const char* topic);

  Parts& parts_;
  const Time started_ = Clock::now();
  std::deque<Json> history_;
  std::int64_t sampled_at_ = 0;
  Buckets lateness_before_{};
  std::int64_t refusals_before_ = 0;
  std::mutex mutex_;
  std::set<std::string> asked_;  // Topics, under the mutex.
};

}  // namespace snakepit::server::admin
