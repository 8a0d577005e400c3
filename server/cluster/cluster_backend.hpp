// One node's part in a cluster. Nodes never talk to each other: all that it knows of the rest is in the
// store. Calls are on the lobby's thread unless they say otherwise.
#pragma once

#include "server/cluster/lease_writer.hpp"
#include "server/lobby/matchmaker.hpp"
#include "server/lobby/name_registry.hpp"
#include "server/store/store_reader.hpp"

namespace snakepit::server {

// Two connections, so that questions never hold up a commit. The reader has a thread of its own.
struct Membership {
  NodeName name;
  ClusterStore* writer = nullptr;
  ClusterStore* reader = nullptr;
  Executor* reader_runner = nullptr;
};

class ClusterBackend {
 public:
  static constexpr Duration kPollPeriod = Millis(50);

  ClusterBackend(Server& node, const Membership& membership, Executor& store_runner,
                 StoreMetrics& store_metrics, LobbyMetrics& metrics);

  // cluster.cpp: the lease, and the rooms that come and go with it.
  // Before the runners run.
  void start();
  void poll(Time now);
  void publish(RoomId room, const std::optional<Listing>& listing);
  // A node that is stopping takes no more rooms, and resigns once its own are saved.
  void begin_leaving() { leaving_ = true; }
  void resign(Task done);

  // From any thread.
  bool holds_lease(Time now) const { return now < lease_ends_at_.load(); }
  // A node that cannot read the store plays on, but can take no player and no room.
  bool can_read() const;
  // Why a Hello should try another node.
  std::optional<Error> closed_door(Time now) const;
  std::vector<std::string> addresses() const;
  void write(Write write, Task committed) { lease_.write(std::move(write), std::move(committed)); }

  // cluster_routing.cpp: what is cluster-wide.
  void route(JoinRequest errand);
  // From any thread.
  void claim(Claim claim, Caller caller, std::function<void(Naming)> answer);
  void list(std::string player, Answer answer);

 private:
  // A Join whose room is between owners.
  struct Held {
    JoinRequest errand;
    Epoch owner = 0;
    Time since;
  };

  void retry_reader(Time now);
  void renew(Time now);
  void renewed(Renewal renewal, Time asked_at, const Heartbeat& beat);
  void learn(std::vector<Peer> nodes);
  void adopt_orphans();
  void settle_in(Recovery recovery);
  void give_up_rooms(const std::string& why);
  void set_stalled(bool stalled);
  std::int64_t load() const;
  bool dependable(const Peer& peer) const;

  void decide(JoinRequest errand, const std::optional<RoomLocation>& found);
  void open(JoinRequest errand, bool unless_open_elsewhere);
  void reserved(const std::string& key, Draft draft, std::optional<bool> ours);
  void redirect(const JoinRequest& errand, const Peer& peer);
  void hold(JoinRequest errand, Epoch owner);
  void retry_held(Time now, bool news);
  void turn_away(const JoinRequest& errand);
  Peer* peer(Epoch epoch);

  Server& node_;
  NodeName name_;
  ClusterStore& reader_;
  LeaseWriter lease_;
  LobbyMetrics& metrics_;

  Epoch epoch_ = 0;                  // 0 with no lease. An answer to another epoch is stale.
  std::atomic<Time> lease_ends_at_;  // By this node's clock, so sooner than by the store's.
  Time confirmed_at_;                // When the last beat that was answered set out.
  Time working_at_;                  // Likewise, of those that left no write stuck.
  Time in_touch_since_;
  Time renew_at_;
  Time retry_reader_at_;
  std::string last_error_;
  bool renewing_ = false;
  bool clearing_ = false;
  bool adopting_ = false;
  bool stalled_ = false;
  bool leaving_ = false;
  bool orphans_ = false;
  std::unordered_map<RoomId, Listing> unpublished_;

  std::vector<Peer> nodes_;
  mutable std::mutex addresses_mutex_;
  std::vector<std::string> addresses_;

  std::vector<Held> held_;
  std::vector<RoomId> doubtful_;  // Reservations that failed, and may have been made all the same.
  // By the room's name or the quick key: the Join that is reserving it, and then those that wait for that.
  std::map<std::string, std::vector<JoinRequest>> opening_;
};

}  // namespace snakepit::server
