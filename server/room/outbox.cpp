#include "server/room/outbox.hpp"

#include "common/protocol/framing.hpp"
#include "common/protocol/text.hpp"

namespace snakepit {

std::string error_frame(const Refusal& refusal, Aftermath aftermath) {
  pb::ServerMessage message;
  pb::Error& error = *message.mutable_error();
  error.set_code(refusal.code);
  error.set_message(printable(refusal.sentence));
  error.set_outside(aftermath == Aftermath::Outside);
  error.set_closing(aftermath == Aftermath::Closed);
  error.set_store_away(refusal.store_away);
  return frame(message);
}

}  // namespace snakepit
