#include "client/ui/second_player.hpp"

#include "client/ui/menu.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

Identity second_identity(Identity identity) {
  const std::string first = identity.name;
  for (int columns = kPlayerNameLimit.columns; columns >= 0; --columns) {
    identity.name = std::string(trim_spaces(clip_to_columns(first, columns))) + " P2";
    if (identity.name != first && check_name(identity.name, kPlayerNameLimit).problem.empty()) break;
  }
  return identity;
}

}  // namespace

SecondPlayer::SecondPlayer(const AppOptions& options, const Destination& server, const Session& first)
    : session_(second_identity(first.identity()), {.now = options.now}) {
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
