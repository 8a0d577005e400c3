// A store that many nodes share. It alone decides which node owns which room, on its own clock.
#pragma once

#include "server/store/store.hpp"

namespace snakepit::server {

// Identifies one lease of one node. Never 0, and never used again.
using Epoch = std::int64_t;

constexpr Duration kLease = Seconds(3);

struct NodeName {
  std::string id;
  std::string address;  // Where clients reach it.
};

struct Peer {
  Epoch epoch = 0;
  NodeName name;
  std::int64_t load = 0;
  bool leaving = false;
  Duration silent_for{0};  // Since its last heartbeat.
  std::string relay_key;   // Secret from all but the cluster's nodes.
};

struct Heartbeat {
  std::int64_t load = 0;
  bool leaving = false;                              // The node wants no more players or rooms.
  std::vector<std::pair<RoomId, Listing>> listings;  // Those that changed. Other nodes' rooms are ignored.
  bool revoke_expired_leases =
      false;  // End the leases that have had no heartbeat for kLease, which orphans their rooms.
};

struct HeartbeatReply {
  std::vector<Peer> nodes;  // All that hold a lease, this one too, by epoch.
  bool orphans = false;     // Some rooms wait to be adopted.
  std::vector<saved::AdminCommand>
      commands;  // Admin commands that other nodes received since the last heartbeat.
};

struct RoomLocation {
  Epoch owner = 0;  // 0 for an orphan.
  Listing listing;
};

// The orphans for which id / 2 % count == index.
struct Partition {
  int index = 0;
  int count = 1;
};

// The lease has been ended, and its rooms are no longer this node's.
class LeaseLost : public StoreError {
  using StoreError::StoreError;
};

// One connection, made again as needed. A call that throws StoreError may yet have taken effect, so a failed
// commit() is repeated, with the same Write and before any other; it then counts once. No call waits for more
// than a few seconds.
class ClusterStore : public Store, public RoomQueries {
 public:
  // Ends the lease that this object holds, if any, and takes a new one. Nothing if another node with this id
  // has sent a heartbeat within kLease.
  virtual std::optional<Epoch> acquire_lease(const NodeName& name) = 0;
  // This and commit() throw LeaseLost, and change nothing, once the lease has been ended.
  virtual HeartbeatReply renew_lease(const Heartbeat& heartbeat) = 0;
  virtual void release_lease() = 0;

  // The rest need no lease of this object's, so a second connection can run them without delaying commits.

  // Returns the rooms that `owner` has taken and not yet checkpointed. If there are none, it first takes up
  // to `most` orphans and a few MiB, running games first. Throws LeaseLost.
  virtual std::vector<StoredRoom> adopt(Epoch owner, Partition partition, int most) = 0;
  // Gives the listing's name to a new room of `owner`. False if the name is in use or, given a `query`, if
  // quick_match() would now find a room for it: of two nodes that try at once, one succeeds. Throws
  // LeaseLost.
  virtual bool reserve(Epoch owner, RoomId room, const Listing& listing,
                       const std::optional<MatchQuery>& query) = 0;
  // A parked room becomes an orphan, so that a node adopts it.
  virtual std::optional<RoomLocation> find(const std::string& room_name) = 0;
  // The room with the best match_score() among those that `asker` does not own.
  virtual std::optional<RoomLocation> quick_match(Epoch asker, const MatchQuery& query) = 0;
  // As Directory::list(), for all nodes.
  virtual pb::RoomList rooms(PlayerId player) = 0;
};

}  // namespace snakepit::server
