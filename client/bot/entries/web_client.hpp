// Requests to one bot's web server over kept connections, each with a deadline for the whole exchange.
#pragma once

#include <memory>
#include <string>

#include "common/base/time.hpp"

namespace snakepit::client::bot::entries {

class WebClient {
 public:
  WebClient();
  ~WebClient();

  // Posts `json`, or gets if there is none, and follows redirects. Returns the body of a 200, else throws
  // std::runtime_error.
  std::string request(const std::string& url, const std::string& json, Time deadline);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace snakepit::client::bot::entries
