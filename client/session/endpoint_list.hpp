// The addresses that a client can dial: the one it was given and, in a cluster, the nodes it has learned.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "common/base/address.hpp"

namespace snakepit::client {

// Parses an address that a server sent. Empty if it cannot be dialled.
std::optional<Address> node_address(std::string_view text);

// The valid addresses of a server's node list, up to EndpointList::kMaxNodes.
std::vector<Address> node_addresses(const std::vector<std::string>& texts);

class EndpointList {
 public:
  static constexpr std::size_t kMaxNodes = 16;

  explicit EndpointList(Address first = {}) : first_(std::move(first)), current_(first_), queue_{first_} {}

  const Address& first() const { return first_; }
  const Address& current() const { return current_; }
  std::size_t size() const { return queue_.size(); }

  // Takes the node list of current(), which lists itself first. The seed shuffles new nodes, so that a dead
  // node's clients spread over the rest.
  void set_nodes(const std::vector<Address>& nodes, std::uint64_t seed);
  void set_current(Address node) { current_ = std::move(node); }
  // After a failure: moves current() to the back of the queue, and takes the front.
  void rotate();

 private:
  void move_to_back(const Address& address);

  Address first_;
  std::optional<Address> first_alias_;  // The advertised address of the node that last answered at first_.
  Address current_;
  std::vector<Address> queue_;  // Always includes first_.
};

}  // namespace snakepit::client
