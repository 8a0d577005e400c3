#include "server/cluster/peer_list.hpp"

#include <algorithm>

namespace snakepit::server {

void PeerList::update(Epoch own, std::vector<Peer> nodes) {
  own_ = own;
  nodes_ = std::move(nodes);
}

Peer* PeerList::find(Epoch epoch) {
  const auto found =
      std::find_if(nodes_.begin(), nodes_.end(), [&](const Peer& p) { return p.epoch == epoch; });
  return found == nodes_.end() ? nullptr : &*found;
}

bool PeerList::is_available(const Peer& peer) const {
  return peer.epoch != own_ && !peer.leaving && peer.silent_for < kSuspectAfter;
}

Peer* PeerList::lighter_than(std::int64_t own_load) {
  Peer* lightest = nullptr;
  for (Peer& peer : nodes_) {
    if (is_available(peer) && peer.load < (lightest != nullptr ? lightest->load : own_load)) lightest = &peer;
  }
  return lightest;
}

Partition PeerList::own_partition() const {
  Partition partition;
  for (const Peer& peer : nodes_) {
    if (!is_available(peer)) continue;
    ++partition.count;
    if (peer.epoch < own_) ++partition.index;
  }
  return partition;
}

// Each node lists first the nodes that joined after it, so that clients do not all fail over to the same few.
std::vector<std::string> PeerList::addresses(const std::string& own_address) const {
  constexpr std::size_t kMaxAddresses = 16;
  std::vector<std::string> addresses{own_address};
  for (const bool joined_later : {true, false}) {
    for (const Peer& peer : nodes_) {
      if (peer.epoch != own_ && (peer.epoch > own_) == joined_later && addresses.size() < kMaxAddresses)
        addresses.push_back(peer.name.address);
    }
  }
  return addresses;
}

}  // namespace snakepit::server
