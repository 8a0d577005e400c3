#include "server/admin/nodes.hpp"

#include <spdlog/spdlog.h>

#include <numeric>
#include <thread>

#include "common/base/text.hpp"

namespace snakepit::server::admin {
namespace {

constexpr std::int64_t kSampleSeconds = 10;
constexpr std::size_t kSamplesKept = 3600 / kSampleSeconds;
// A node hears of a question at its next heartbeat.
constexpr Millis kWaitForNodes{1500};
constexpr Millis kNodePollPeriod{50};

struct Connection {
  std::string name;
  std::string address;
  RoomId room;
};

// The bound that 99% of the ticks were within.
double lateness_ms(std::span<const std::int64_t> buckets) {
  const std::int64_t ticks = std::accumulate(buckets.begin(), buckets.end(), std::int64_t{0});
  if (ticks == 0) return 0;
  std::size_t bucket = 0;
  for (std::int64_t within = buckets[0]; within * 100 < ticks * 99;) within += buckets[++bucket];
  const Micros bound = Histogram::kBounds[std::min(bucket, Histogram::kBounds.size() - 1)];
  return std::chrono::duration<double, std::milli>(bound).count();
}

}  // namespace

void Nodes::tend() {
  const std::int64_t period = unix_seconds(WallClock::now()) / kSampleSeconds * kSampleSeconds;
  if (std::exchange(sampled_at_, period) == period) return;
  sample();
  if (!parts_.clustered()) return;
  bool has_old = false;
  parts_.store.read([&](Sql& sql, WallClock::time_point) {
    has_old = sql.run("SELECT 1 FROM node_reports WHERE reported_us < clock_us() - 30000000").next();
  });
  const auto drop_old = [](Sql& sql, WallClock::time_point) {
    sql.run("DELETE FROM node_reports WHERE reported_us < clock_us() - 30000000");
  };
  if (has_old) parts_.store.write(drop_old, Flush::WithNextCommit);
}

void Nodes::on_asked(const std::string& topic) {
  const std::lock_guard lock(mutex_);
  if (!asked_.insert(topic).second) return;
  parts_.thread.post([this] {
    try {
      answer_other_nodes();
    } catch (const std::runtime_error& error) {
      spdlog::debug("cannot describe this node to another: {}", printable(error.what()));
    }
  });
}

void Nodes::sample() {
  Buckets lateness{};
  for (std::size_t i = 0; i < lateness.size(); ++i) {
    for (const ShardMetrics& shard : parts_.metrics.shards)
      lateness[i] += shard.tick_lateness.buckets[i].get();
    lateness[i] -= std::exchange(lateness_before_[i], lateness[i]);
  }
  std::int64_t refusals = 0;
  for (std::size_t cause = 0; cause < kRejectReasonNames.size(); ++cause)
    refusals += parts_.metrics.rejections.count(static_cast<RejectReason>(cause));
  history_.push_back({{"time", sampled_at_},
                      {"players", parts_.metrics.lobby.players.get()},
                      {"rooms", parts_.metrics.lobby.rooms.get()},
                      {"lateness_ms", lateness_ms(lateness)},
                      {"refusals", refusals - refusals_before_}});
  refusals_before_ = refusals;
  if (history_.size() > kSamplesKept) history_.pop_front();
}

Json Nodes::describe(std::string_view topic) {
  Json node{{"id", parts_.node_id}, {"answering", true}};
  node.update(topic == kPlayers ? Json{{"players", own_players()}} : own_status());
  return node;
}

Json Nodes::own_status() const {
  const Metrics& metrics = parts_.metrics;
  const Limits& limits = parts_.admission.limits();
  bool failing = metrics.store.upkeep_failing;
  for (const ShardMetrics& shard : metrics.shards) failing |= shard.store_failing;
  Json refusals = Json::object();
  for (std::size_t cause = 0; cause < kRejectReasonNames.size(); ++cause) {
    if (const std::int64_t count = metrics.rejections.count(static_cast<RejectReason>(cause)); count > 0)
      refusals[kRejectReasonNames[cause]] = count;
  }
  return {{"version", SNAKEPIT_VERSION},
          {"uptime_seconds", std::chrono::duration_cast<Seconds>(Clock::now() - started_).count()},
          {"healthy", metrics.healthy(Clock::now())},
          {"ready", parts_.ready()},
          {"store_failing", failing},
          {"players", metrics.lobby.players.get()},
          {"spectators", metrics.lobby.spectators.get()},
          {"rooms", metrics.lobby.rooms.get()},
          {"connections", parts_.admission.connections()},
          {"room_memory_bytes", metrics.lobby.room_bytes.get()},
          {"limits",
           {{"connections", limits.connections},
            {"rooms", limits.rooms},
            {"room_memory_bytes", std::int64_t{limits.room_memory_mb} << 20},
            {"connections_per_address", limits.connections_per_address},
            {"new_names_per_hour", limits.new_names_per_hour},
            {"new_rooms_per_minute", limits.new_rooms_per_minute}}},
          {"refusals", refusals},
          {"history", history_}};
}

// Tick threads only copy. All else is done here.
Json Nodes::own_players() {
  struct Found {
    std::mutex mutex;
    std::vector<Connection> connections;
    std::vector<std::pair<RoomId, std::string>> rooms;
  };
  const auto found = std::make_shared<Found>();
  const auto list_connections = [found](Shard& shard) {
    const std::lock_guard lock(found->mutex);
    shard.sessions().for_each([&](const ClientSession& session) {
      if (!session.name().empty())
        found->connections.push_back(
            {session.name(), session.address().key, session.room() != nullptr ? session.room()->room : 0});
    });
  };
  await<bool>([&](const auto& done) {
    parts_.shards.for_each(list_connections, [found, done, &directory = parts_.directory] {
      for (const auto& [id, room] : directory.all()) {
        if (room.in_use()) found->rooms.emplace_back(id, room.listing.summary.name());
      }
      done(true);
    });
  });
  const std::unordered_map<RoomId, std::string> rooms(found->rooms.begin(), found->rooms.end());
  Json players = Json::array();
  for (const Connection& each : found->connections) {
    const auto room = rooms.find(each.room);
    players.push_back({{"name", each.name},
                       {"room", room != rooms.end() ? Json(room->second) : Json()},
                       {"address", each.address}});
  }
  return players;
}

void Nodes::answer_other_nodes() {
  std::set<std::string> topics;
  {
    const std::lock_guard lock(mutex_);
    topics.swap(asked_);
  }
  for (const std::string& topic : topics) {
    const auto put = [&, body = text_of(describe(topic))](Sql& sql, WallClock::time_point) {
      sql.run(
          "INSERT INTO node_reports VALUES (?1, ?2, clock_us(), ?3) "
          "ON CONFLICT (node, topic) DO UPDATE SET reported_us = clock_us(), body = ?3",
          parts_.node_id, topic, body);
    };
    parts_.store.write(put, Flush::WithNextCommit);
  }
}

Json Nodes::gather(const char* topic) {
  Json nodes = Json::array({describe(topic)});
  try {
    for (Json& other : parts_.clustered() ? ask_other_nodes(topic) : Json::array())
      nodes.push_back(std::move(other));
  } catch (const std::runtime_error&) {
    // Without the database there is only this node to tell of, and its status says that the store is failing.
    if (std::string_view(topic) != kStatus) throw;
  }
  return nodes;
}

Json Nodes::ask_other_nodes(const char* topic) {
  std::int64_t asked_us = 0;
  parts_.store.read([&](Sql& sql, WallClock::time_point) { asked_us = sql.number("SELECT clock_us()"); });
  run_command(parts_, make_command(saved::AdminCommand::KIND_DESCRIBE_NODE, topic));
  for (const Time give_up = Clock::now() + kWaitForNodes;; std::this_thread::sleep_for(kNodePollPeriod)) {
    // Another node may be waiting for this one in the same way.
    answer_other_nodes();
    Json others = Json::array();
    bool all_answered = true;
    parts_.store.read([&](Sql& sql, WallClock::time_point) {
      for (Rows rows = sql.run("SELECT id, body FROM nodes LEFT JOIN node_reports ON node = id AND topic = ? "
                               "AND reported_us >= ? WHERE id <> ? ORDER BY id",
                               std::string_view(topic), asked_us, parts_.node_id);
           rows.next();) {
        Json said = Json::parse(rows.bytes(1), nullptr, false);
        all_answered &= said.is_object();
        others.push_back(said.is_object() ? std::move(said)
                                          : Json{{"id", rows.bytes(0)}, {"answering", false}});
      }
    });
    if (all_answered || Clock::now() >= give_up) return others;
  }
}

}  // namespace snakepit::server::admin
