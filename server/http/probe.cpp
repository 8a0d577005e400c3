#include "server/http/probe.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include "common/protocol/basics.hpp"

namespace snakepit::server::http {

void probe(Address address, const std::string& path) {
  constexpr Seconds kPatience{2};
  if (address.host == "0.0.0.0") address.host = "127.0.0.1";
  if (address.host == "::") address.host = "::1";
  httplib::Client client(address.host, address.port);
  client.set_connection_timeout(kPatience);
  client.set_read_timeout(kPatience);
  const httplib::Result result = client.Get(path);
  if (!result) {
    throw std::runtime_error(fmt::format(
        "nothing answers HTTP on {}. Give the server and the probe the same --http.", to_string(address)));
  }
  if (result->status != 200) {
    const std::string line = result->body.substr(0, std::min<std::size_t>(result->body.find('\n'), 200));
    throw std::runtime_error(fmt::format("{} answers {}: {}", path, result->status, line));
  }
}

}  // namespace snakepit::server::http
