// A store that many nodes share. It alone decides who holds which room, on its own clock.
#pragma once

#include "server/store/listing.hpp"
#include "server/store/store.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server {

// NameRegistry one lease of one node. Never 0, and never used again.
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
  Duration silent_for{0};  // Since its last beat.
};

struct Heartbeat {
  std::int64_t load = 0;
  bool leaving = false;                              // It wants no players or rooms sent to it.
  std::vector<std::pair<RoomId, Listing>> listings;  // Those that changed. One that is not ours is ignored.
  bool reap = false;  // End the leases that have had no beat for kLease, which orphans their rooms.
};

struct HeartbeatReply {
  std::vector<Peer> nodes;           // All that hold a lease, this one too, by epoch.
  bool orphans = false;              // adopt() has something for someone.
  std::vector<saved::Order> orders;  // Given to other nodes since the last beat.
};

struct RoomLocation {
  Epoch owner = 0;  // 0 for an orphan.
  Listing listing;
};

// The orphans whose id / 2 leaves `index` when divided by `of`.
struct Share {
  int index = 0;
  int of = 1;
};

// The lease has been ended, and its rooms are no longer this node's.
class LeaseLost : public StoreError {
  using StoreError::StoreError;
};

// One connection, made again as needed. A call that throws StoreError may yet have taken effect, so a failed
// commit() is repeated, with the same Write and before any other; it then counts once. No call waits for more
// than a few seconds.
class ClusterStore : public Store {
 public:
  // Ends the lease that this object holds, if any, and takes a new one. Nothing if another node with this id
  // has had a beat within kLease.
  virtual std::optional<Epoch> enlist(const NodeName& name) = 0;
  // This and commit() throw LeaseLost, and change nothing, once the lease has been ended.
  virtual HeartbeatReply beat(const Heartbeat& beat) = 0;
  // Ends the lease.
  virtual void resign() = 0;

  // The rest need no lease of this object's, so a second connection can ask them without holding up commits.

  // Returns the rooms that `owner` has taken and not yet checkpointed. If there are none, it first takes up
  // to `most` orphans and a few MiB, those that were in play first. Throws LeaseLost.
  virtual std::vector<StoredRoom> adopt(Epoch owner, Share share, int most) = 0;
  // Gives the listing's name to a new room of `owner`. False if the name is in use or, given a `wish`, if
  // quick_match() would now grant it: of two nodes that try at once, one succeeds. Throws LeaseLost.
  virtual bool reserve(Epoch owner, RoomId room, const Listing& listing,
                       const std::optional<MatchQuery>& wish) = 0;
  virtual std::optional<RoomLocation> find(const std::string& room_name) = 0;
  // The best room that `asker` does not hold, in the order of Directory::quick_match().
  virtual std::optional<RoomLocation> quick_match(Epoch asker, const MatchQuery& wish) = 0;
  // As Directory::list(), for all nodes.
  virtual pb::RoomList rooms(const std::string& player) = 0;

  virtual std::optional<Claim> owner_of(const std::string& player_name) = 0;
  // Returns the claim that stands, which is another if it came first.
  virtual Claim claim(const Claim& claim) = 0;
};

}  // namespace snakepit::server
