// Closes connections gracefully, but lets only the latest few linger, so that a flood cannot use up the
// descriptors.
#pragma once

#include <deque>

#include "server/net/tcp_transport.hpp"

namespace snakepit::server {

class LingeringClose {
 public:
  void close(const std::shared_ptr<TcpTransport>& transport) {
    constexpr std::size_t kMaxLingering = 64;
    transport->close();
    lingering_.push_back(transport);
    if (lingering_.size() <= kMaxLingering) return;
    if (const auto oldest = lingering_.front().lock()) oldest->abort();
    lingering_.pop_front();
  }

 private:
  std::deque<std::weak_ptr<TcpTransport>> lingering_;
};

}  // namespace snakepit::server
