// The Backend of a cluster's node. Nodes coordinate only through the store that they share.
#pragma once

#include "server/cluster/router.hpp"
#include "server/lobby/administration.hpp"
#include "server/session/relay_keys.hpp"

namespace snakepit::server {

// Two connections to the store, so that queries never delay a commit.
struct ClusterNode {
  NodeName name;
  ClusterStore* writer = nullptr;
  ClusterStore* reader = nullptr;
};

class ClusterBackend final : public Backend, LeaseObserver {
 public:
  struct Parts {
    Shards& shards;
    Matchmaker& matchmaker;
    Admission& admission;
    Administration& administration;
    StoreReader& reader;
    Executor& writer_executor;
    Metrics& metrics;
    RelayKeys& relay_keys;
  };

  ClusterBackend(const Parts& parts, const ClusterNode& node, const RoomDefaults& defaults,
                 std::uint64_t seed);

  std::optional<Error> check_available(Time now) const override;
  void join(JoinRequest request) override { parts_.matchmaker.join(std::move(request)); }
  void query(const pb::ClientMessage& request, PlayerId player, QueryCallback done) override;

  void commit(Write write, CommitCallback done) override;
  bool may_broadcast(Time now) const override { return lease_.valid(now); }
  void update_listing(RoomId room, std::optional<Listing> listing) override;

  void park(RoomId room) override { parts_.matchmaker.park(room, *this); }

  void start() override;
  void stop(Task done) override;
  bool ready(Time now) const override { return lease_.valid(now) && can_read(); }

 private:
  Heartbeat describe_node() const override;
  void on_renewed(const Renewal& renewal) override;
  void on_stall_changed(bool stalled) override;
  void on_lease_lost(Task rooms_dropped) override;

  void announce_nodes(const std::vector<Peer>& nodes);
  void on_adopted(std::vector<SuspendedRoom> rooms);
  void schedule_poll();
  void probe_reader();
  bool can_read() const;
  Error reject_unreachable() const;

  Parts parts_;
  Executor& lobby_;
  ClusterReader reader_;
  LeaseWriter writer_;
  LeaseKeeper lease_;
  Adopter adopter_;
  Router router_;
  std::unique_ptr<Timer> poll_timer_;
  Time next_reader_probe_;
  std::vector<std::string> announced_nodes_;
};

}  // namespace snakepit::server
