// What --http serves: health, metrics, rooms, leaderboards and the administrator's orders.
#pragma once

#include <memory>

#include "common/base/address.hpp"
#include "server/http/metrics.hpp"

namespace snakepit::server::http {

class Site {
 public:
  // Takes the port, and answers nothing yet. Throws with a line that says what to do.
  Site(const Address& address, const std::string& admin_token, Facts facts);
  // Waits a few seconds at most. The node's threads should still run, so that requests in hand are answered.
  ~Site();

  // The node must outlive this.
  void open(Server& node);

 private:
  class Routes;
  std::unique_ptr<Routes> routes_;
};

}  // namespace snakepit::server::http
