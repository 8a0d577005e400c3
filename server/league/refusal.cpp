#include "server/league/refusal.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"

namespace snakepit::server {

pb::ServerMessage message_of(const pb::LeagueReply& reply) {
  pb::ServerMessage message;
  message.set_league(reply.SerializeAsString());
  return message;
}

void answer_refusals(const QueryCallback& done, const Task& body) {
  try {
    body();
  } catch (const Refusal& refusal) {
    done(error_message({refusal.code(), printable(refusal.what())}));
  } catch (const std::invalid_argument& error) {
    done(error_message({pb::ERROR_CODE_BAD_SETTINGS, printable(error.what())}));
  } catch (const StoreError& error) {
    spdlog::debug("a league request failed: {}", printable(error.what()));
    done(error_message(
        {pb::ERROR_CODE_UNAVAILABLE, "The server cannot use its store just now. Try again soon."}));
  }
}

}  // namespace snakepit::server
