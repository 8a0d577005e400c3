#include "client/ui/chat_log.hpp"

#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

constexpr std::size_t kMaxChatLines = 50;

// Empty for an emote that this release does not know.
std::string_view emote_text(pb::Emote emote) {
  constexpr std::array<std::string_view, 5> kTexts{"", "Hello!", "Nice!", "Oops!", "Good game!"};
  const auto index = static_cast<std::size_t>(emote);
  return index < kTexts.size() ? kTexts[index] : "";
}

}  // namespace

void ChatLog::add(const pb::Said& said, Time now) {
  const bool emote = said.say().has_emote();
  ChatLine line{.name = cell_text(said.name()),
                .text = emote ? std::string(emote_text(said.say().emote()))
                              : printable(said.say().text().substr(0, kMaxChatBytes)),
                .emote = emote};
  if (line.text.empty()) return;
  if (said.has_seat() && said.seat() < kMaxSeats) line.seat = static_cast<SeatId>(said.seat());
  lines_.emplace_front(std::move(line), now);
  if (lines_.size() > kMaxChatLines) lines_.pop_back();
}

std::vector<ChatLine> ChatLog::lines(const HiddenChat& hidden, Time now) const {
  std::vector<ChatLine> shown;
  for (const auto& [line, at] : lines_) {
    if (!hidden.hides(line.name)) shown.emplace_back(line).age = now - at;
  }
  return shown;
}

}  // namespace snakepit::client
