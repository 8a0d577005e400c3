// Requests to one bot's web server over kept connections, each with a deadline for the whole exchange.
#pragma once

#include <memory>
#include <string>

#include "client/bot/entries/url.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit::client::bot {

class WebClient {
 public:
  WebClient();
  ~WebClient();

  // Posts `json`, or gets if there is none, and follows redirects. Returns the body of a 200, else throws
  // std::runtime_error.
  std::string request(Url url, std::string json, Time deadline);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace snakepit::client::bot
