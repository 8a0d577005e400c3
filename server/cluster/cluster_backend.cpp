// The lease, and the rooms that come and go with it.
#include "server/cluster/cluster_backend.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"
#include "server/app/server.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kBeatPeriod = Millis(250);
// A node that has been silent this long gets no new rooms, and nobody is sent to it.
constexpr Duration kSuspectAfter = Seconds(1);
constexpr Duration kOutOfTouchAfter = Seconds(2);
// A node cannot tell a database that is down from one that only it cannot reach. In the second case its rooms
// are playing on elsewhere, so its clients must go and look.
constexpr Duration kGiveUpAfter = Seconds(5);
constexpr int kMostAdoptedAtOnce = 1000;
constexpr std::size_t kMostAddressesTold = 16;

Error database_away() {
  return {pb::ERROR_CODE_UNAVAILABLE,
          "The server has lost touch with its database. Play resumes when that is back.", true};
}

}  // namespace

ClusterBackend::ClusterBackend(Server& node, const Membership& membership, Executor& store_runner,
                               StoreMetrics& store_metrics, LobbyMetrics& metrics)
    : node_(node),
      name_(membership.name),
      reader_(*membership.reader),
      lease_(*membership.writer, store_runner, store_metrics),
      metrics_(metrics) {}

void ClusterBackend::start() {
  const Time now = node_.lobby_now();
  renewed(lease_.enlist_now(name_), now, {});
}

void ClusterBackend::poll(Time now) {
  if (epoch_ != 0 && now - working_at_ >= kGiveUpAfter)
    give_up_rooms(node_.healthy(now) ? "the store has taken nothing for 5 seconds"
                                     : "a tick thread is stuck");
  if (epoch_ != 0 && now - working_at_ >= kSuspectAfter) set_stalled(true);
  if (now >= renew_at_) renew(now);
  if (now >= retry_reader_at_ && node_.library().failures_in_a_row() > 0) retry_reader(now);
  retry_held(now, false);
}

void ClusterBackend::publish(RoomId room, const std::optional<Listing>& listing) {
  if (listing) {
    unpublished_[room] = *listing;
  } else {
    unpublished_.erase(room);
  }
}

void ClusterBackend::resign(Task done) {
  lease_ends_at_ = Time{};
  // With no lease the store is away, and there is no sense in waiting for it.
  if (std::exchange(epoch_, 0) == 0) return done();
  lease_.resign([this, done = std::move(done)] { node_.in_lobby(done); });
}

// One failure may be no more than a slow question or a connection that had gone stale.
bool ClusterBackend::can_read() const { return node_.library().failures_in_a_row() < 2; }

std::optional<Error> ClusterBackend::closed_door(Time now) const {
  if (holds_lease(now) && !node_.library().swamped()) return std::nullopt;
  if (holds_lease(now))
    return node_.gate().refuse(RejectReason::StoreBusy, pb::ERROR_CODE_UNAVAILABLE,
                               "The server is busy. Try again in a moment.");
  node_.gate().count(RejectReason::StoreAway);
  return database_away();
}

std::vector<std::string> ClusterBackend::addresses() const {
  const std::lock_guard lock(addresses_mutex_);
  return addresses_;
}

void ClusterBackend::turn_away(const JoinRequest& errand) {
  node_.gate().count(RejectReason::StoreAway);
  node_.lobby().refuse(errand, leaving_ ? Error{pb::ERROR_CODE_SHUTTING_DOWN, "The server is shutting down."}
                                        : database_away());
}

// Nobody is sent to a node that cannot read, so nothing else would show that it can again.
void ClusterBackend::retry_reader(Time now) {
  retry_reader_at_ = Time::max();
  node_.library().consult(
      [this] { reader_.find(""); },
      [this, now](bool) { node_.in_lobby([this, now] { retry_reader_at_ = now + kBeatPeriod; }); });
}

void ClusterBackend::renew(Time now) {
  if (renewing_ || clearing_ || (leaving_ && epoch_ == 0)) return;
  // A stuck tick thread's rooms can move only if the lease ends.
  if (!node_.healthy(now)) return;
  renewing_ = true;
  renew_at_ = now + kBeatPeriod;
  // After the database has been away every lease looks dead, so the others get a whole one to renew theirs.
  Heartbeat beat{.load = load(),
                 .leaving = leaving_ || !can_read(),
                 .reap = now - confirmed_at_ < kOutOfTouchAfter && now - in_touch_since_ >= kLease};
  for (auto& change : std::exchange(unpublished_, {}))
    beat.listings.emplace_back(change.first, std::move(change.second));
  const auto answer = [this, now, beat, asked_under = epoch_](Renewal renewal) {
    node_.in_lobby([this, now, beat, asked_under, renewal = std::move(renewal)]() mutable {
      renewing_ = false;
      if (asked_under == epoch_) renewed(std::move(renewal), now, beat);
    });
  };
  epoch_ == 0 ? lease_.enlist(name_, answer) : lease_.renew(beat, answer);
}

void ClusterBackend::renewed(Renewal renewal, Time asked_at, const Heartbeat& beat) {
  if (epoch_ != 0 && renewal.epoch == 0) return give_up_rooms("another node has ended the lease");
  if (std::exchange(last_error_, renewal.error) != renewal.error && !renewal.error.empty()) {
    spdlog::warn("cannot {}: {}",
                 epoch_ == 0     ? "take a lease"
                 : renewal.pulse ? "commit"
                                 : "renew the lease",
                 printable(renewal.error));
  }
  const Time now = node_.lobby_now();
  if (!renewal.pulse || now - confirmed_at_ >= kLease) in_touch_since_ = now;
  if (!renewal.pulse) {
    unpublished_.insert(beat.listings.begin(), beat.listings.end());
    return;
  }
  confirmed_at_ = asked_at;
  if (renewal.bans) node_.gate().replace_bans(*renewal.bans);
  const bool joins = std::exchange(epoch_, renewal.epoch) == 0;
  learn(std::move(renewal.pulse->nodes));
  lease_ends_at_ = asked_at + kLease;
  if (joins) spdlog::info("joined the cluster as {}, at {}", printable(name_.id), printable(name_.address));
  if (renewal.error.empty()) {
    working_at_ = asked_at;
    set_stalled(false);
  }
  for (const saved::Order& order : renewal.pulse->orders) node_.carry_out(order, [](bool) {});
  orphans_ = renewal.pulse->orphans;
  if (orphans_) adopt_orphans();
  retry_held(now, true);
}

void ClusterBackend::learn(std::vector<Peer> nodes) {
  nodes_ = std::move(nodes);
  // Each node names those that follow it, so that its clients do not all turn to the same few.
  std::vector<std::string> addresses{name_.address};
  for (const bool after_us : {true, false}) {
    for (const Peer& other : nodes_) {
      if (other.epoch != epoch_ && (other.epoch > epoch_) == after_us &&
          addresses.size() < kMostAddressesTold)
        addresses.push_back(other.name.address);
    }
  }
  const std::lock_guard lock(addresses_mutex_);
  addresses_ = std::move(addresses);
}

void ClusterBackend::adopt_orphans() {
  if (leaving_ || std::exchange(adopting_, true)) return;
  Share share;
  for (const Peer& other : nodes_) {
    if (!dependable(other)) continue;
    ++share.of;
    if (other.epoch < epoch_) ++share.index;
  }
  const auto recovery = std::make_shared<Recovery>();
  const auto read = [this, recovery, share, epoch = epoch_] {
    *recovery = take_over(reader_.adopt(epoch, share, kMostAdoptedAtOnce), node_.house());
    for (const DamagedRoom& room : recovery->damaged) {
      spdlog::error("room {} is set aside: {}", room.id, room.why);
      reader_.quarantine(room.id, room.why);
    }
  };
  node_.library().consult(read, [this, recovery, epoch = epoch_](bool worked) {
    node_.in_lobby([this, recovery, epoch, worked] {
      if (epoch != epoch_) return;
      adopting_ = worked && !recovery->write.empty();
      if (adopting_) settle_in(std::move(*recovery));
    });
  });
}

// The rooms play only once their checkpoints are this lease's, since their journal goes on under it.
void ClusterBackend::settle_in(Recovery recovery) {
  const auto rooms = std::make_shared<std::vector<SuspendedRoom>>(std::move(recovery.rooms));
  lease_.write(std::move(recovery.write), [this, rooms, epoch = epoch_] {
    node_.in_lobby([this, rooms, epoch] {
      if (epoch != epoch_) return;
      adopting_ = false;
      for (SuspendedRoom& room : *rooms) {
        publish(room.id, room.listing);
        node_.lobby().park(std::move(room));
      }
      metrics_.rooms_adopted.add(std::ssize(*rooms));
      spdlog::info("took over {} rooms", rooms->size());
      const Time now = node_.lobby_now();
      retry_held(now, false);
      renew(now);
    });
  });
}

void ClusterBackend::give_up_rooms(const std::string& why) {
  spdlog::error("giving up every room, to be restored from the store: {}", why);
  metrics_.leases_lost.add();
  epoch_ = 0;
  lease_ends_at_ = Time{};
  adopting_ = false;
  clearing_ = true;
  held_.clear();
  opening_.clear();
  doubtful_.clear();
  node_.abandon(database_away(), [this] {
    node_.lobby().directory().clear();
    unpublished_.clear();
    clearing_ = false;
  });
}

void ClusterBackend::set_stalled(bool stalled) {
  if (std::exchange(stalled_, stalled) == stalled) return;
  spdlog::log(stalled ? spdlog::level::warn : spdlog::level::info,
              stalled ? "the store is not answering; rooms wait for it" : "the store answers again");
  node_.tell_of_stall(stalled);
}

std::int64_t ClusterBackend::load() const {
  return metrics_.rooms.get() + metrics_.players.get() + metrics_.spectators.get() + 2 * std::ssize(opening_);
}

// Of the other nodes.
bool ClusterBackend::dependable(const Peer& peer) const {
  return peer.epoch != epoch_ && !peer.leaving && peer.silent_for < kSuspectAfter;
}

}  // namespace snakepit::server
