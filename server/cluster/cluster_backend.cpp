#include "server/cluster/cluster_backend.hpp"

#include <spdlog/spdlog.h>

namespace snakepit::server {
namespace {

constexpr Duration kPollPeriod = Millis(50);
constexpr Duration kReaderProbePeriod = Millis(250);

}  // namespace

ClusterBackend::ClusterBackend(const Parts& parts, const ClusterNode& node, const RoomDefaults& defaults,
                               std::uint64_t seed)
    : parts_(parts),
      lobby_(parts.shards.lobby_executor()),
      reader_{*node.reader, parts.reader},
      writer_(*node.writer, parts.writer_executor, parts.metrics.store),
      lease_(node.name, writer_, lobby_, parts.metrics, *this),
      adopter_(lease_, reader_, writer_, defaults,
               [this](std::vector<SuspendedRoom> rooms) { on_adopted(std::move(rooms)); }),
      router_(parts.matchmaker, lease_, reader_, writer_, lobby_, parts.metrics, seed),
      poll_timer_(lobby_.make_timer()) {
  parts_.matchmaker.set_router([this](ParsedJoin& request) { return router_.route(request); });
}

std::optional<Error> ClusterBackend::check_available(Time now) const {
  if (!lease_.valid(now)) return reject_unreachable();
  if (!reader_.queue.overloaded()) return std::nullopt;
  return parts_.metrics.rejections.reject(RejectReason::StoreBusy, pb::ERROR_CODE_UNAVAILABLE,
                                          "The server is busy. Try again in a moment.");
}

void ClusterBackend::query(const pb::ClientMessage& request, PlayerId player, QueryCallback done) {
  if (!request.has_list_rooms()) return reader_.queue.query(request, player, std::move(done));
  const auto list = [this, player] {
    return parts_.matchmaker.standing_rooms().complete(reader_.store.rooms(player));
  };
  reader_.queue.query(list, std::move(done));
}

void ClusterBackend::commit(Write write, CommitCallback done) {
  writer_.commit(std::move(write), [done = std::move(done)] { done(true); });
}

void ClusterBackend::update_listing(RoomId room, std::optional<Listing> listing) {
  lobby_.post([this, room, listing = std::move(listing)]() mutable {
    lease_.publish(room, listing);
    parts_.matchmaker.directory().update(room, std::move(listing));
  });
}

void ClusterBackend::start() {
  on_stall_changed(false);
  lease_.start();
  schedule_poll();
}

void ClusterBackend::stop(Task done) {
  lease_.begin_leaving();
  parts_.shards.stop_rooms([this, done = std::move(done)] { lease_.release(done); });
}

Heartbeat ClusterBackend::describe_node() const {
  return {.load = router_.load(), .leaving = lease_.leaving() || !can_read()};
}

void ClusterBackend::on_renewed(const Renewal& renewal) {
  if (renewal.bans) parts_.admission.bans().replace(*renewal.bans);
  announce_nodes(renewal.reply->nodes);
  for (const saved::AdminCommand& command : renewal.reply->commands)
    parts_.administration.apply(command, [](bool) {});
  if (renewal.reply->orphans) adopter_.adopt();
  router_.retry_held_after_heartbeat(renewal.reply->orphans, adopter_.busy());
}

void ClusterBackend::on_stall_changed(bool stalled) {
  parts_.shards.for_each([stalled](Shard& shard) { shard.sessions().set_stalled(stalled); });
}

// Each thread disconnects its clients without waiting for the others, since one of those may be stuck. The
// second pass closes the connections that arrived meanwhile.
void ClusterBackend::on_lease_lost(Task rooms_dropped) {
  router_.clear();
  const auto drop_rooms = [](Shard& shard) {
    shard.rooms().abandon();
    shard.disconnect_all(store_unreachable());
  };
  parts_.shards.for_each(drop_rooms, [this, rooms_dropped = std::move(rooms_dropped)] {
    parts_.shards.disconnect_all(store_unreachable(), [this, rooms_dropped] {
      parts_.matchmaker.directory().clear();
      rooms_dropped();
    });
  });
}

void ClusterBackend::announce_nodes(const std::vector<Peer>& nodes) {
  std::string own_key;
  RelayKeys::ByAddress other_keys;
  for (const Peer& node : nodes)
    (node.epoch == lease_.epoch() ? own_key : other_keys[node.name.address]) = node.relay_key;
  parts_.relay_keys.update(std::move(own_key), std::move(other_keys));

  std::vector<std::string> addresses = lease_.peers().addresses(lease_.name().address);
  if (addresses == announced_nodes_) return;
  announced_nodes_ = addresses;
  parts_.shards.for_each(
      [addresses = std::move(addresses)](Shard& shard) { shard.sessions().set_nodes(addresses); });
}

void ClusterBackend::on_adopted(std::vector<SuspendedRoom> rooms) {
  for (SuspendedRoom& room : rooms) {
    lease_.publish(room.id, room.listing);
    parts_.matchmaker.add_suspended(std::move(room));
  }
  parts_.metrics.lobby.rooms_adopted.add(std::ssize(rooms));
  spdlog::info("took over {} room{}", rooms.size(), rooms.size() == 1 ? "" : "s");
  router_.retry_held();
  lease_.renew_within(Duration::zero());
  lease_.poll();
}

void ClusterBackend::schedule_poll() {
  poll_timer_->set(lobby_.now() + kPollPeriod, [this] {
    lease_.poll();
    if (reader_.queue.failures_in_a_row() > 0 && lobby_.now() >= next_reader_probe_) probe_reader();
    router_.retry_held();
    schedule_poll();
  });
}

// A node that cannot read is unready, so it gets no queries that would show that it has recovered.
void ClusterBackend::probe_reader() {
  next_reader_probe_ = Time::max();
  reader_.queue.lookup([this] { return reader_.store.find(""); },
                       [this, next = lobby_.now() + kReaderProbePeriod](const auto&) {
                         lobby_.post([this, next] { next_reader_probe_ = next; });
                       });
}

// A node that cannot read keeps its rooms running, but takes no new players or rooms. One failure may be only
// a slow query or a stale connection.
bool ClusterBackend::can_read() const { return reader_.queue.failures_in_a_row() < 2; }

Error ClusterBackend::reject_unreachable() const {
  parts_.metrics.rejections.add(RejectReason::StoreAway);
  return store_unreachable();
}

}  // namespace snakepit::server
