// Requests to one web server, each with a deadline for the whole exchange.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/protocol/basics.hpp"

namespace httplib {
class Client;
}

namespace snakepit::client::bot {

struct Url {
  bool secure = false;
  std::string authority;  // The host, and the port if there is one.
  std::string path;       // With no slash at its end.
};

// Throws std::invalid_argument with a line that says what to type.
Url parse_url(std::string_view text);
std::string to_string(const Url& url);

class WebClient {
 public:
  explicit WebClient(Url url);
  ~WebClient();

  // Posts `json`, or gets if there is none. Returns the body of a 200, else throws std::runtime_error.
  std::string request(std::string_view path, std::string json, Time deadline);

 private:
  Url url_;
  std::unique_ptr<httplib::Client> client_;
};

}  // namespace snakepit::client::bot
