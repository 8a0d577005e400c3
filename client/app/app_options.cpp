#include "client/app/app_options.hpp"

#include "client/cli/credentials.hpp"
#include "client/net/connection.hpp"
#include "common/base/user_folder.hpp"

namespace snakepit::client {

Dial dial_on(Loop& loop) {
  return [&loop](const Destination& server, Session& session) {
    return std::make_shared<Connection>(loop, server, session);
  };
}

AppOptions app_options(Dial dial, const Profile& profile) {
  const char* login = std::getenv("USER");
  return {
      .dial = std::move(dial),
      .destination_of = destination_of,
      .secret = [profile] { return profile.secret_if_any(); },
      .setting = [profile](std::string_view key) { return profile.get(key); },
      .save_setting = [profile](std::string_view key, std::string_view value) { profile.set(key, value); },
      .replay_folder = user_folder("XDG_DATA_HOME", ".local/share") / "replays",
      .default_name = login != nullptr ? login : ""};
}

}  // namespace snakepit::client
