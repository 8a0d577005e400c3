#include "server/runtime/outbox.hpp"

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"

namespace snakepit::server {

std::string error_frame(const Error& refusal, ErrorEffect aftermath) {
  pb::ServerMessage message;
  pb::Error& error = *message.mutable_error();
  error.set_code(refusal.code);
  error.set_message(printable(refusal.message));
  error.set_outside(aftermath == ErrorEffect::Outside);
  error.set_closing(aftermath == ErrorEffect::Closed);
  error.set_store_away(refusal.store_away);
  return frame(message);
}

}  // namespace snakepit::server
