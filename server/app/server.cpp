#include "server/app/server.hpp"

#include "common/base/crypto.hpp"
#include "common/protocol/room_options.hpp"
#include "server/lobby/local_backend.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace snakepit::server {
namespace {

pb::Welcome welcome_of(const ServerOptions& options) {
  pb::Welcome welcome;
  welcome.set_version(kProtocolVersion);
  welcome.set_server_version(SNAKEPIT_VERSION);
  welcome.set_stores(options.writer != nullptr);
  welcome.set_link(options.link);
  for (const Mode& mode : modes()) {
    pb::ModeInfo& info = *welcome.add_modes();
    info.set_name(std::string(mode.name));
    info.set_summary(std::string(mode.summary));
    info.set_rounds(mode.rules.play == Play::Rounds);
  }
  for (const auto& map : options.defaults.maps) welcome.add_maps(map.first);
  describe_room_options(welcome);
  for (const char* capability : {"request-ids", "name-proof", "teams", "warps", "chat", "lobby", "shouts"})
    welcome.add_capabilities(capability);
  return welcome;
}

StoreKind store_kind_of(const ServerOptions& options) {
  if (options.cluster) return StoreKind::Cluster;
  return options.writer != nullptr ? StoreKind::Local : StoreKind::None;
}

template <typename Queries>
Queries* reader_of(const ServerOptions& options) {
  if (options.cluster) return options.cluster->reader;
  return options.reader;
}

}  // namespace

Server::Server(ServerOptions options, const Executors& executors)
    : options_(std::move(options)),
      metrics_(executors.ticks.size()),
      budget_{std::int64_t{options_.policy.limits.room_memory_mb} << 20, metrics_.lobby.room_bytes},
      room_context_{options_.defaults, store_kind_of(options_), &budget_, 0, &hidden_names_},
      admission_(options_.policy, metrics_.rejections),
      writer_(options_.writer, executors.writer, metrics_.store),
      reader_(reader_of<StoreQueries>(options_), executors.reader, metrics_.rejections),
      shards_(executors.ticks),
      memory_players_(options_.writer == nullptr ? open_memory_players() : nullptr),
      writers_queue_(nullptr, executors.writer, metrics_.rejections),
      accounts_(player_store(), player_store_queue(), admission_, executors.writer),
      maps_({shards_, admission_, executors.map_builder, player_store(), player_store_queue()},
            options_.defaults, mix(options_.seed + 1)),
      matchmaker_({shards_, admission_, reader_, reader_of<RoomQueries>(options_), maps_, metrics_.lobby},
                  options_.policy.standing_rooms, room_context_, options_.seed),
      administration_(shards_, matchmaker_, accounts_, admission_.bans(), writer_, hidden_names_),
      backend_(make_backend(executors.writer)) {
  shards_.start({admission_, accounts_, *backend_, shards_, maps_, metrics_, welcome_of(options_),
                 options_.link_for_loopback, start_leagues(executors.writer)},
                room_context_, matchmaker_);
  backend_->start();
}

// Rooms stop first, so their last ticks are queued on every thread before any connection closes. In a cluster
// the rooms are free by then too, so clients find them at the next node.
void Server::stop(Task done) {
  stopping_ = true;
  shards_.lobby_executor().post([this, done = std::move(done)] {
    backend_->stop([this, done] { shards_.disconnect_all(shutting_down(), done); });
  });
}

// SQLite takes one writer. A node signs players in on its second connection, where they delay no commit.
PlayerStore& Server::player_store() {
  if (options_.cluster) return *options_.cluster->reader;
  return options_.writer != nullptr ? *options_.writer : *memory_players_;
}

Leagues* Server::start_leagues(Executor& writer_executor) {
  if (!options_.leagues) return nullptr;
  const LeagueOptions& given = *options_.leagues;
  using Connection = LeagueStore::Connection;
  const Connection writer =
      options_.cluster ? Connection{*given.connection} : Connection{player_store(), &writer_executor};
  const LeagueStore store(given.connection != nullptr ? Connection{*given.connection} : writer, writer);
  room_bots_.emplace(shards_, admission_, given.launch);
  return &leagues_.emplace(
      Leagues::Parts{*given.thread, store, *given.pool, admission_, &*room_bots_,
                     std::bind_front(&MapLibrary::text_of_named, &maps_), !options_.cluster},
      secret_seed());
}

std::unique_ptr<Backend> Server::make_backend(Executor& writer_executor) {
  if (options_.cluster) {
    const ClusterBackend::Parts parts{shards_, matchmaker_,     admission_, administration_,
                                      reader_, writer_executor, metrics_,   relay_keys_};
    return std::make_unique<ClusterBackend>(parts, *options_.cluster, options_.defaults, mix(options_.seed));
  }
  const LocalBackend::Parts parts{shards_, matchmaker_, admission_, reader_, writer_};
  return std::make_unique<LocalBackend>(parts, options_.writer, options_.reader, options_.defaults);
}

}  // namespace snakepit::server
