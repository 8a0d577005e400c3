#include "client/ui/second_player.hpp"

#include <fmt/format.h>

#include "client/ui/menu.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

constexpr int kMaxGuestNumber = 9;

// "Sam (guest)", "Sam (guest 2)" or, for a guest who gave no name, "Ada P2".
std::string guest_name(const std::string& given, const std::string& first, int number) {
  const std::string suffix = given.empty() ? fmt::format(" P{}", number + 1)
                             : number == 1 ? " (guest)"
                                           : fmt::format(" (guest {})", number);
  std::string name;
  for (int columns = kPlayerNameLimit.columns; columns >= 0; --columns) {
    name = std::string(trim_spaces(clip_to_columns(given.empty() ? first : given, columns))) + suffix;
    if (name != first && check_name(name, kPlayerNameLimit).problem.empty()) break;
  }
  return name;
}

}  // namespace

SecondPlayer::SecondPlayer(const AppOptions& options, Destination server, const Session& first,
                           std::string name)
    : options_(options), server_(std::move(server)), first_(first), name_(std::move(name)) {
  connect();
}

void SecondPlayer::update() {
  const bool taken = session_->link() == Link::Ended && session_->problem_code() == pb::ERROR_CODE_NAME_TAKEN;
  if (taken && number_ < kMaxGuestNumber) connect();
}

void SecondPlayer::connect() {
  Identity identity = first_.identity();
  identity.name = guest_name(name_, identity.name, ++number_);
  identity.player = 0;
  identity.made_up = true;
  refusal_.clear();
  connection_.reset();
  session_ = std::make_unique<Session>(identity, SessionOptions{.now = options_.now, .heartbeats = true});
  session_->on_message = [this](const pb::ServerMessage& message, const Arrival& /*arrival*/) {
    if (!message.has_error()) return;
    refusal_ = error_text(message.error().message());
    outside_ |= message.error().outside();
  };
  pb::Join request = first_.room_request();
  request.clear_token();
  session_->join(request);
  connection_ = options_.dial(server_, *session_);
}

}  // namespace snakepit::client
