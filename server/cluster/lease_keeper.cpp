#include "server/cluster/lease_keeper.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kHeartbeatPeriod = Millis(250);
constexpr Duration kDisconnectedAfter = Seconds(2);
// A node cannot tell a database that is down from one that only it cannot reach. In the second case other
// nodes have taken over its rooms, so it must send its clients to them.
constexpr Duration kGiveUpAfter = Seconds(5);

}  // namespace

void LeaseKeeper::start() {
  const Time now = lobby_.now();
  next_heartbeat_at_ = now;
  on_renewal(writer_.acquire_now(name_), now, {});
}

void LeaseKeeper::poll() {
  const Time now = lobby_.now();
  if (epoch() != 0 && now - last_clean_heartbeat_at_ >= kGiveUpAfter)
    give_up(metrics_.healthy(now) ? "the store has taken nothing for 5 seconds" : "a tick thread is stuck");
  if (epoch() != 0 && now - last_clean_heartbeat_at_ >= kSuspectAfter) set_stalled(true);
  if (next_heartbeat_at_ && now >= *next_heartbeat_at_) send_heartbeat(now);
}

void LeaseKeeper::renew_within(Duration delay) {
  if (next_heartbeat_at_) next_heartbeat_at_ = std::min(*next_heartbeat_at_, lobby_.now() + delay);
}

void LeaseKeeper::publish(RoomId room, const std::optional<Listing>& listing) {
  if (listing) {
    unpublished_[room] = *listing;
  } else {
    unpublished_.erase(room);
  }
}

void LeaseKeeper::release(Task done) {
  expires_at_ = Time{};
  // With no lease the store is unreachable, so do not wait for it.
  if (epoch() == 0) return done();
  state_ = Acquiring{};
  writer_.release([this, done = std::move(done)] { lobby_.post(done); });
}

Epoch LeaseKeeper::epoch() const {
  const Held* held = std::get_if<Held>(&state_);
  return held != nullptr ? held->epoch : 0;
}

void LeaseKeeper::post_if_lease_held(Epoch epoch, Task task) {
  lobby_.post([this, epoch, task = std::move(task)] {
    if (epoch == this->epoch()) task();
  });
}

void LeaseKeeper::send_heartbeat(Time now) {
  if (std::holds_alternative<DroppingRooms>(state_) || (leaving_ && epoch() == 0)) return;
  // Let the lease expire, so that other nodes can take over a stuck tick thread's rooms.
  if (!metrics_.healthy(now)) return;
  next_heartbeat_at_.reset();
  Heartbeat heartbeat = observer_.describe_node();
  // After a database outage every lease looks expired, so the other nodes get a whole lease period to renew.
  heartbeat.revoke_expired_leases =
      now - acknowledged_at_ < kDisconnectedAfter && now - connected_since_ >= kLease;
  for (auto& change : std::exchange(unpublished_, {}))
    heartbeat.listings.emplace_back(change.first, std::move(change.second));
  const auto done = [this, now, heartbeat, sent_under = epoch()](Renewal renewal) {
    lobby_.post([this, now, heartbeat, sent_under, renewal = std::move(renewal)] {
      next_heartbeat_at_ = now + kHeartbeatPeriod;
      if (sent_under == epoch()) on_renewal(renewal, now, heartbeat);
    });
  };
  epoch() == 0 ? writer_.acquire(name_, done) : writer_.renew(heartbeat, done);
}

void LeaseKeeper::on_renewal(const Renewal& renewal, Time sent_at, const Heartbeat& heartbeat) {
  if (epoch() != 0 && renewal.epoch == 0) return give_up("another node has ended the lease");
  log_if_new(renewal);
  const Time now = lobby_.now();
  if (!renewal.reply || now - acknowledged_at_ >= kLease) connected_since_ = now;
  if (!renewal.reply) return unpublished_.insert(heartbeat.listings.begin(), heartbeat.listings.end());

  if (epoch() == 0)
    spdlog::info("joined the cluster as {}, at {}", printable(name_.id), printable(name_.address));
  state_ = Held{renewal.epoch};
  acknowledged_at_ = sent_at;
  peers_.update(renewal.epoch, renewal.reply->nodes);
  if (renewal.error.empty()) {
    last_clean_heartbeat_at_ = sent_at;
    set_stalled(false);
  }
  observer_.on_renewed(renewal);
  // Last, so that no client is let in before the observer has loaded the bans.
  expires_at_ = sent_at + kLease;
}

void LeaseKeeper::log_if_new(const Renewal& renewal) {
  if (std::exchange(last_error_, renewal.error) == renewal.error || renewal.error.empty()) return;
  const char* action = epoch() == 0 ? "take a lease" : renewal.reply ? "commit" : "renew the lease";
  spdlog::warn("cannot {}: {}", action, printable(renewal.error));
}

void LeaseKeeper::give_up(const std::string& why) {
  spdlog::error("giving up every room, to be restored from the store: {}", why);
  metrics_.lobby.leases_lost.add();
  state_ = DroppingRooms{};
  expires_at_ = Time{};
  observer_.on_lease_lost([this] {
    unpublished_.clear();
    state_ = Acquiring{};
  });
}

void LeaseKeeper::set_stalled(bool stalled) {
  if (std::exchange(stalled_, stalled) == stalled) return;
  spdlog::log(stalled ? spdlog::level::warn : spdlog::level::info,
              stalled ? "the store is not answering; rooms wait for it" : "the store answers again");
  observer_.on_stall_changed(stalled);
}

}  // namespace snakepit::server
