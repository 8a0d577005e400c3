#include "server/runtime/outbox.hpp"

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"

namespace snakepit::server {

std::string error_frame(const Error& error, ErrorEffect effect, std::uint32_t request_id) {
  pb::ServerMessage message;
  message.set_request_id(request_id);
  pb::Error& wire = *message.mutable_error();
  wire.set_code(error.code);
  wire.set_message(printable(error.message));
  wire.set_outside(effect == ErrorEffect::Outside);
  wire.set_closing(effect == ErrorEffect::Closed);
  wire.set_store_away(error.store_away);
  return frame(message);
}

}  // namespace snakepit::server
