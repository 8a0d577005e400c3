#include "client/app/local_server.hpp"

#include <fmt/format.h>

#include "client/cli/server_process.hpp"
#include "common/base/lan_address.hpp"
#include "common/base/user_folder.hpp"

namespace snakepit::client {
namespace {

LocalServer run_server(const std::string& listen, LocalServerOptions options) {
  std::vector<std::string> arguments{"--listen", listen, "--house-bots", "3"};
  arguments.push_back(options.stores
                          ? "--data=" + (user_folder("XDG_DATA_HOME", ".local/share") / "server").string()
                          : "--no-store");
  const char* public_url = std::getenv("SNAKEPIT_PUBLIC_URL");
  if (options.hosting && public_url != nullptr)
    arguments.insert(arguments.end(), {"--public-url", public_url});
  const auto process = std::make_shared<ServerProcess>(std::move(arguments));
  const std::string host = options.hosting && public_url == nullptr ? lan_address() : "";
  return {process->address(), host.empty() ? "" : fmt::format("http://{}:{}/", host, process->address().port),
          options.hosting, process};
}

LocalServer start_local_server(LocalServerOptions options) {
  if (!options.hosting) return run_server("127.0.0.1:0", options);
  // The usual port is the one that friends expect and firewalls are opened for, but it may be taken.
  try {
    return run_server(fmt::format("0.0.0.0:{}", Address{}.port), options);
  } catch (const std::runtime_error&) {
    return run_server("0.0.0.0:0", options);
  }
}

}  // namespace

StartServer local_server_starter() {
  std::error_code unreadable;
  return std::filesystem::exists(server_program(), unreadable) ? StartServer(start_local_server) : nullptr;
}

}  // namespace snakepit::client
