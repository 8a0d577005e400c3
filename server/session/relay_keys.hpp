// The keys with which a cluster's nodes relay browsers to each other. A node's key is a random number that it
// keeps in the store, so only the other nodes know it. On a single host there are none. Any thread may call
// it.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "common/base/crypto.hpp"

namespace snakepit::server {

class RelayKeys {
 public:
  using ByAddress = std::map<std::string, std::string>;

  void update(std::string own, ByAddress others) {
    const std::lock_guard lock(mutex_);
    own_ = std::move(own);
    others_ = std::move(others);
  }

  // Nothing unless another node advertises exactly this address.
  std::optional<std::string> key_of(const std::string& address) const {
    const std::lock_guard lock(mutex_);
    const auto found = others_.find(address);
    return found == others_.end() ? std::nullopt : std::optional(found->second);
  }

  bool is_own(std::string_view key) const {
    const std::lock_guard lock(mutex_);
    return !own_.empty() && same_secret(key, own_);
  }

 private:
  mutable std::mutex mutex_;
  std::string own_;
  ByAddress others_;
};

}  // namespace snakepit::server
