#include "server/app/server.hpp"

#include "common/protocol/room_options.hpp"
#include "server/lobby/local_backend.hpp"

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

CommitPolicy commit_policy_of(const ServerOptions& options) {
  if (options.cluster) return CommitPolicy::WaitForLease;
  return options.writer != nullptr ? CommitPolicy::PlayOnUnsaved : CommitPolicy::NoStore;
}

}  // namespace

Server::Server(ServerOptions options, const Executors& executors)
    : options_(std::move(options)),
      metrics_(executors.ticks.size()),
      budget_{std::int64_t{options_.policy.limits.room_memory_mb} << 20, metrics_.lobby.room_bytes},
      room_context_{options_.defaults, commit_policy_of(options_), &budget_},
      admission_(options_.policy, metrics_.rejections),
      writer_(options_.writer, executors.writer, metrics_.store),
      reader_(options_.reader, executors.reader, metrics_.rejections),
      shards_(executors.ticks),
      names_(writer_),
      matchmaker_(shards_, admission_, options_.policy.standing_rooms, room_context_, executors.map_builder,
                  metrics_.lobby, options_.seed),
      administration_(shards_, matchmaker_, names_, admission_.bans(), writer_),
      backend_(make_backend(executors.writer)) {
  shards_.start({admission_, *backend_, shards_, metrics_, welcome_of(options_), options_.link_for_loopback},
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

std::unique_ptr<Backend> Server::make_backend(Executor& writer_executor) {
  if (options_.cluster) {
    const ClusterBackend::Parts parts{shards_, matchmaker_,     admission_, administration_,
                                      reader_, writer_executor, metrics_,   relay_keys_};
    return std::make_unique<ClusterBackend>(parts, *options_.cluster, options_.defaults, mix(options_.seed));
  }
  const LocalBackend::Parts parts{shards_, matchmaker_, admission_, names_, reader_, writer_};
  return std::make_unique<LocalBackend>(parts, options_.writer, options_.defaults);
}

}  // namespace snakepit::server
