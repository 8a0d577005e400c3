// A server's error, with the flag that would fix it: a bot cannot prompt for a password.
#pragma once

#include "client/session/session.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {

inline std::string with_flag_hint(const Session& ended) {
  const bool password = ended.problem_code() == pb::ERROR_CODE_WRONG_PASSWORD;
  const char* flag =
      ended.identity().load_token.empty() ? " Check --password." : " Check --load-token and --password.";
  return ended.problem() + (password ? flag : "");
}

inline std::string with_flag_hint(const pb::Error& join_refused) {
  const bool password = join_refused.code() == pb::ERROR_CODE_WRONG_PASSWORD;
  return printable(join_refused.message()) + (password ? " Check --room-password." : "");
}

}  // namespace snakepit::client
