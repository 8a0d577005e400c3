// Where a client dials next: the address that it was given and, in a cluster, the nodes it has heard of.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/base/address.hpp"

namespace snakepit::client {

// An address as a server tells it. Empty if nobody could dial it.
std::optional<Address> node_address(std::string_view text);

class Itinerary {
 public:
  static constexpr std::size_t kMaxNodes = 16;

  explicit Itinerary(Address first = {}) : first_(std::move(first)), current_(first_), queue_{first_} {}

  const Address& first() const { return first_; }
  const Address& current() const { return current_; }
  std::size_t size() const { return queue_.size(); }

  // From the node at current(), which names itself first. The seed spreads a dead node's clients over the
  // rest.
  void learn(const std::vector<Address>& nodes, std::uint64_t seed);
  void go_to(Address node) { current_ = std::move(node); }
  // current() has failed, so it waits until all the others have had a turn.
  void move_on();

 private:
  void put_last(const Address& address);

  Address first_;
  std::optional<Address> behind_first_;  // The node that last answered there, by its own name.
  Address current_;
  std::vector<Address> queue_;  // Never without first_.
};

}  // namespace snakepit::client
