// How a request to the leagues is answered.
#pragma once

#include <stdexcept>

#include "server/store/store_reader.hpp"
#include "snakepit/v1/league.pb.h"

namespace snakepit::server {

// A plain std::invalid_argument stands for ERROR_CODE_BAD_SETTINGS.
class Refusal : public std::invalid_argument {
 public:
  Refusal(pb::ErrorCode code, const std::string& sentence) : std::invalid_argument(sentence), code_(code) {}
  explicit Refusal(const Error& error) : Refusal(error.code, error.message) {}

  pb::ErrorCode code() const { return code_; }

 private:
  pb::ErrorCode code_;
};

pb::ServerMessage message_of(const pb::LeagueReply& reply);

// Runs `body`, and answers with an Error if it throws std::invalid_argument or StoreError.
void answer_refusals(const QueryCallback& done, const Task& body);

}  // namespace snakepit::server
