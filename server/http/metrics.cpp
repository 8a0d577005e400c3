#include "server/http/metrics.hpp"

#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <cmath>
#include <ctime>
#include <fstream>

namespace snakepit::server::http {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricType;
using FloatSeconds = std::chrono::duration<double>;

class Scrape {
 public:
  ClientMetric& gauge(const char* name, double value, const char* help) {
    return family(name, help, MetricType::Gauge).emplace_back(ClientMetric{.gauge = {value}});
  }

  void counter(const char* name, double value, const char* help) {
    family(name, help, MetricType::Counter).push_back({.counter = {value}});
  }

  // The parts are added up.
  void histogram(const char* name, const std::vector<const Histogram*>& parts, const char* help) {
    ClientMetric::Histogram sum;
    for (std::size_t i = 0; i <= Histogram::kBounds.size(); ++i) {
      for (const Histogram* part : parts) sum.sample_count += part->buckets[i].get();
      const bool bounded = i < Histogram::kBounds.size();
      sum.bucket.push_back(
          {sum.sample_count, bounded ? FloatSeconds(Histogram::kBounds[i]).count() : HUGE_VAL});
    }
    for (const Histogram* part : parts) sum.sample_sum += FloatSeconds(Micros(part->sum_us.get())).count();
    family(name, help, MetricType::Histogram).push_back({.histogram = sum});
  }

  std::vector<ClientMetric>& family(const char* name, const char* help, MetricType type) {
    return families_.emplace_back(prometheus::MetricFamily{name, help, type}).metric;
  }

  std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

void add_state(Scrape& scrape, const ServerStatus& status) {
  scrape.gauge("snakepit_build_info", 1, "The release, and this node's id in a cluster.").label = {
      {"version", SNAKEPIT_VERSION}, {"node_id", status.node_id}};
  scrape.gauge("snakepit_healthy", status.metrics.healthy(Clock::now()), "1 while /healthz passes.");
  scrape.gauge("snakepit_ready", status.ready(), "1 while /readyz passes.");
  if (const auto expiry = status.certificate_expiry()) {
    scrape.gauge("snakepit_certificate_expiry_seconds", FloatSeconds(expiry->time_since_epoch()).count(),
                 "When the TLS certificate in use expires, in Unix time.");
  }
}

void add_admission(Scrape& scrape, const Admission& admission, const Rejections& rejections) {
  scrape.gauge("snakepit_connections", admission.connections(), "Game connections.");
  scrape.gauge("snakepit_connections_limit", admission.limits().connections,
               "The most game connections allowed.");
  auto& refusals =
      scrape.family("snakepit_refusals_total", "Connections and requests turned away.", MetricType::Counter);
  for (std::size_t cause = 0; cause < kRejectReasonNames.size(); ++cause) {
    refusals.push_back(
        {.label = {{"cause", kRejectReasonNames[cause]}},
         .counter = {static_cast<double>(rejections.count(static_cast<RejectReason>(cause)))}});
  }
}

void add_lobby(Scrape& scrape, const LobbyMetrics& lobby, const Limits& limits) {
  scrape.gauge("snakepit_players", lobby.players.get(), "Players seated in rooms that are not suspended.");
  scrape.gauge("snakepit_spectators", lobby.spectators.get(), "Spectators.");
  scrape.gauge("snakepit_rooms", lobby.rooms.get(), "Rooms that are not suspended.");
  scrape.gauge("snakepit_rooms_limit", limits.rooms, "The most rooms allowed.");
  scrape.gauge("snakepit_suspended_rooms", lobby.suspended_rooms.get(),
               "Rooms that wait for a player to return.");
  scrape.gauge("snakepit_room_memory_bytes", lobby.room_bytes.get(),
               "Memory of rooms that are not suspended.");
  scrape.gauge("snakepit_room_memory_limit_bytes", std::int64_t{limits.room_memory_mb} << 20,
               "The most memory allowed to rooms.");
  scrape.counter("snakepit_rooms_adopted_total", lobby.rooms_adopted.get(), "Rooms taken over in a cluster.");
  scrape.counter("snakepit_redirects_total", lobby.redirects.get(), "Joins sent on to another node.");
  scrape.counter("snakepit_leases_lost_total", lobby.leases_lost.get(),
                 "Times that this node lost its lease.");
}

void add_threads(Scrape& scrape, const std::vector<ShardMetrics>& shards, const StoreMetrics& store) {
  std::vector<const Histogram*> lateness;
  std::int64_t skipped = 0;
  std::int64_t sent = 0;
  std::int64_t received = 0;
  bool failing = store.upkeep_failing;
  for (const ShardMetrics& metrics : shards) {
    lateness.push_back(&metrics.tick_lateness);
    skipped += metrics.ticks_skipped.get();
    sent += metrics.bytes_sent.get();
    received += metrics.bytes_received.get();
    failing |= metrics.store_failing;
  }
  scrape.histogram("snakepit_tick_lateness_seconds", lateness,
                   "From when a tick was due until it was committed and handed over to be sent.");
  scrape.counter("snakepit_ticks_skipped_total", skipped, "Ticks dropped after a stall.");
  scrape.counter("snakepit_sent_bytes_total", sent, "Game bytes sent.");
  scrape.counter("snakepit_received_bytes_total", received, "Game bytes received.");
  scrape.gauge("snakepit_store_failing", failing, "1 while ticks cannot be written to the store.");
}

void add_store(Scrape& scrape, const StoreMetrics& store) {
  scrape.histogram("snakepit_commit_seconds", {&store.commit_time}, "How long the store took over a commit.");
  scrape.counter("snakepit_commits_failed_total", store.commits_failed.get(),
                 "Commits that the store refused.");
}

void add_usage(Scrape& scrape, const admin::StoreUsage& usage) {
  scrape.gauge("snakepit_store_bytes", usage.bytes, "The size of the store's files, or of the database.");
  scrape.gauge("snakepit_replay_bytes", usage.replay_bytes, "The size of the stored replays.");
  if (!usage.disk) return;
  scrape.gauge("snakepit_disk_free_bytes", usage.disk->available, "Free space where the store is.");
  scrape.gauge("snakepit_disk_bytes", usage.disk->capacity, "The size of the store's file system.");
}

void add_process(Scrape& scrape, const ServerStatus& status) {
  scrape.gauge("process_start_time_seconds", FloatSeconds(status.started.time_since_epoch()).count(),
               "When the server started, in Unix time.");
  scrape.counter("process_cpu_seconds_total", static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
                 "User and system CPU time.");
  std::int64_t mapped_pages = 0;
  std::int64_t resident_pages = 0;
  if (std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages)
    scrape.gauge("process_resident_memory_bytes", resident_pages * sysconf(_SC_PAGESIZE), "Resident memory.");
}

}  // namespace

std::string metrics_text(const ServerStatus& status) {
  Scrape scrape;
  add_state(scrape, status);
  add_admission(scrape, status.admission, status.metrics.rejections);
  add_lobby(scrape, status.metrics.lobby, status.admission.limits());
  add_threads(scrape, status.metrics.shards, status.metrics.store);
  add_store(scrape, status.metrics.store);
  if (const auto usage = status.store_usage()) add_usage(scrape, *usage);
  add_process(scrape, status);
  return scrape.text();
}

}  // namespace snakepit::server::http
