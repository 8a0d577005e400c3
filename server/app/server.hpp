// Wires the server's parts together, starts them and stops them. It has no sockets or threads of its own.
#pragma once

#include "server/cluster/cluster_backend.hpp"
#include "server/league/leagues.hpp"

namespace snakepit::server {

struct LeagueOptions {
  Executor* thread = nullptr;
  JobPool* pool = nullptr;       // Destroy it before the server.
  Tables* connection = nullptr;  // That thread's own. On SQLite it only reads. Null with --no-store.
  worker::Launch launch;
};

struct ServerOptions {
  RoomDefaults defaults;
  Policy policy;
  std::uint64_t seed = 0;
  Store* writer = nullptr;        // Null with --no-store.
  LocalReader* reader = nullptr;  // Null in a cluster too.
  std::optional<ClusterNode> cluster;
  std::string link;  // For Welcome.
  std::string link_for_loopback;
  std::optional<LeagueOptions> leagues;
};

struct Executors {
  std::vector<Executor*> ticks;
  Executor& writer;
  Executor& reader;
  Executor& map_builder;  // Parses and generates maps.
};

class Server {
 public:
  // Restores what the store holds, so call it before the executors run. Throws StoreError.
  Server(ServerOptions options, const Executors& executors);

  // Any thread may call the rest.
  // Saves every room, tells every client, and then calls `done` on the lobby's thread.
  void stop(Task done);
  bool ready(Time now) const { return !stopping_ && metrics_.healthy(now) && backend_->ready(now); }

  Metrics& metrics() { return metrics_; }
  Admission& admission() { return admission_; }
  Shards& shards() { return shards_; }
  Backend& backend() { return *backend_; }
  Administration& administration() { return administration_; }
  Leagues& leagues() { return leagues_.value(); }
  MapLibrary& maps() { return maps_; }
  const RelayKeys& relay_keys() const { return relay_keys_; }
  StoreReader& reader() { return reader_; }
  Directory& directory() { return matchmaker_.directory(); }  // For the lobby's thread.
  HiddenNames& hidden_names() { return hidden_names_; }
  PlayerStore& player_store();

 private:
  StoreReader& player_store_queue() { return options_.cluster ? reader_ : writers_queue_; }
  std::unique_ptr<Backend> make_backend(Executor& writer_executor);
  Leagues* start_leagues(Executor& writer_executor);

  ServerOptions options_;
  std::atomic<bool> stopping_ = false;
  Metrics metrics_;
  MemoryBudget budget_;
  HiddenNames hidden_names_;
  RoomContext room_context_;
  Admission admission_;
  StoreWriter writer_;
  StoreReader reader_;
  RelayKeys relay_keys_;
  Shards shards_;
  std::unique_ptr<PlayerStore> memory_players_;  // With --no-store.
  StoreReader writers_queue_;
  Accounts accounts_;
  MapLibrary maps_;
  Matchmaker matchmaker_;
  Administration administration_;
  std::unique_ptr<Backend> backend_;
  std::optional<RoomBots> room_bots_;
  std::optional<Leagues> leagues_;
};

}  // namespace snakepit::server
