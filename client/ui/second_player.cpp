#include "client/ui/second_player.hpp"

#include "client/ui/menu.hpp"

namespace snakepit::client {

SecondPlayer::SecondPlayer(const AppOptions& options, const Destination& server, const Session& first)
    : session_(first.identity(), {.now = options.now}) {
  session_.on_message = [this](const pb::ServerMessage& message, const Arrival& /*arrival*/) {
    if (!message.has_error()) return;
    refusal_ = error_text(message.error().message());
    outside_ |= message.error().outside();
  };
  pb::Join request = first.room_request();
  request.clear_token();
  session_.join(request);
  connection_ = options.dial(server, session_);
}

}  // namespace snakepit::client
