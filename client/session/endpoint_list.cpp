#include "client/session/endpoint_list.hpp"

#include <algorithm>
#include <stdexcept>

#include "common/grid/random.hpp"

namespace snakepit::client {

std::optional<Address> node_address(std::string_view text) {
  constexpr std::size_t kMaxBytes = 260;
  if (text.size() > kMaxBytes || text.starts_with(':')) return std::nullopt;
  try {
    const Address address = parse_address(text);
    return address.port == 0 ? std::nullopt : std::optional(address);
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

std::vector<Address> node_addresses(const std::vector<std::string>& texts) {
  std::vector<Address> nodes;
  for (const std::string& text : texts) {
    if (nodes.size() == EndpointList::kMaxNodes) break;
    if (const auto node = node_address(text)) nodes.push_back(*node);
  }
  return nodes;
}

void EndpointList::set_nodes(const std::vector<Address>& nodes, std::uint64_t seed) {
  if (nodes.empty()) return;
  if (current_ == first_) first_alias_ = nodes.front();
  const auto among = [](const std::vector<Address>& list, const Address& address) {
    return std::find(list.begin(), list.end(), address) != list.end();
  };
  std::erase_if(queue_, [&](const Address& known) { return known != first_ && !among(nodes, known); });
  Random random{seed};
  const int start = queue_.front() == first_ ? 1 : 0;
  int added = 0;
  for (const Address& node : nodes) {
    if (!among(queue_, node)) queue_.insert(queue_.begin() + start + random.between(0, added++), node);
  }
}

void EndpointList::rotate() {
  // The first address and its alias are probably one machine, so both have failed.
  if (first_alias_ && current_ == first_) move_to_back(*first_alias_);
  if (current_ == first_alias_) move_to_back(first_);
  move_to_back(current_);
  current_ = queue_.front();
}

void EndpointList::move_to_back(const Address& address) {
  const auto found = std::find(queue_.begin(), queue_.end(), address);
  if (found != queue_.end()) std::rotate(found, found + 1, queue_.end());
}

}  // namespace snakepit::client
