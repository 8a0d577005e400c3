// The cluster's nodes, as of the last heartbeat.
#pragma once

#include "server/store/cluster_store.hpp"

namespace snakepit::server {

// A node that has been silent this long gets no new rooms, and nobody is redirected to it.
constexpr Duration kSuspectAfter = Seconds(1);

class PeerList {
 public:
  void update(Epoch own, std::vector<Peer> nodes);

  // Null if no node holds that lease.
  Peer* find(Epoch epoch);
  // Whether it is another node, and can take players.
  bool is_available(const Peer& peer) const;
  // The available node with the lowest load, if that is below `own_load`.
  Peer* lighter_than(std::int64_t own_load);
  // The orphans that this node should adopt.
  Partition own_partition() const;
  // For Welcome.nodes.
  std::vector<std::string> addresses(const std::string& own_address) const;

 private:
  Epoch own_ = 0;
  std::vector<Peer> nodes_;
};

}  // namespace snakepit::server
