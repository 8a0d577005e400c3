// Takes this node's lease and renews it with heartbeats, which also publish the rooms' listings. All calls
// are on the lobby's thread unless noted.
#pragma once

#include <unordered_map>
#include <variant>

#include "server/cluster/lease_writer.hpp"
#include "server/cluster/peer_list.hpp"

namespace snakepit::server {

class LeaseObserver {
 public:
  virtual ~LeaseObserver() = default;

  // The load and whether the node is leaving, for the next heartbeat.
  virtual Heartbeat describe_node() const = 0;
  // The renewal has a reply.
  virtual void on_renewed(const Renewal& renewal) = 0;
  virtual void on_stall_changed(bool stalled) = 0;
  // No new lease is taken until `rooms_dropped` is called.
  virtual void on_lease_lost(Task rooms_dropped) = 0;
};

class LeaseKeeper {
 public:
  LeaseKeeper(NodeName name, LeaseWriter& writer, Executor& lobby, Metrics& metrics, LeaseObserver& observer)
      : name_(std::move(name)), writer_(writer), lobby_(lobby), metrics_(metrics), observer_(observer) {}

  // Before the threads run.
  void start();
  // Call it often: it sends the heartbeats and notices when they fail.
  void poll();
  // Brings the next heartbeat forward.
  void renew_within(Duration delay);
  void publish(RoomId room, const std::optional<Listing>& listing);
  // A node that is stopping takes no new lease and no more rooms.
  void begin_leaving() { leaving_ = true; }
  void release(Task done);

  // 0 with no lease.
  Epoch epoch() const;
  bool leaving() const { return leaving_; }
  PeerList& peers() { return peers_; }
  const NodeName& name() const { return name_; }

  // Any thread may call these two.
  bool valid(Time now) const { return now < expires_at_.load(); }
  // Runs the task on the lobby's thread, unless the lease with that epoch has ended by then.
  void post_if_lease_held(Epoch epoch, Task task);

 private:
  struct Acquiring {};
  struct Held {
    Epoch epoch;
  };
  struct DroppingRooms {};

  void send_heartbeat(Time now);
  void on_renewal(const Renewal& renewal, Time sent_at, const Heartbeat& heartbeat);
  void log_if_new(const Renewal& renewal);
  void give_up(const std::string& why);
  void set_stalled(bool stalled);

  NodeName name_;
  LeaseWriter& writer_;
  Executor& lobby_;
  Metrics& metrics_;
  LeaseObserver& observer_;

  std::variant<Acquiring, Held, DroppingRooms> state_;
  bool leaving_ = false;
  bool stalled_ = false;                   // As last told to the observer. A stall can outlast a lease.
  std::optional<Time> next_heartbeat_at_;  // Nothing while one is in flight.
  std::atomic<Time> expires_at_;           // By this node's clock, so sooner than by the store's.
  Time acknowledged_at_;                   // Send time of the last heartbeat that the store acknowledged.
  Time last_clean_heartbeat_at_;           // Send time of the last one acknowledged with no commit failing.
  Time connected_since_;                   // Every heartbeat since then has been acknowledged.
  std::string last_error_;
  std::unordered_map<RoomId, Listing> unpublished_;
  PeerList peers_;
};

}  // namespace snakepit::server
