#include "common/protocol/framing.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message_lite.h>

#include <tuple>

namespace snakepit {

void append_frame(std::string& out, const google::protobuf::MessageLite& message) {
  using Stream = google::protobuf::io::CodedOutputStream;
  const auto size = static_cast<std::uint32_t>(message.ByteSizeLong());
  const std::size_t start = out.size();
  out.resize(start + Stream::VarintSize32(size) + size);
  auto* target = reinterpret_cast<std::uint8_t*>(out.data() + start);
  std::ignore = message.SerializeWithCachedSizesToArray(Stream::WriteVarint32ToArray(size, target));
}

std::string frame(const google::protobuf::MessageLite& message) {
  std::string out;
  append_frame(out, message);
  return out;
}

bool parse(std::string_view payload, google::protobuf::MessageLite& message) {
#if GOOGLE_PROTOBUF_VERSION < 4022000
  // Otherwise each string of bad UTF-8 from a peer prints a line, in the log or across the game's screen.
  [[maybe_unused]] static const auto previous = google::protobuf::SetLogHandler(nullptr);
#endif
  return message.ParseFromArray(payload.data(), static_cast<int>(payload.size()));
}

Framing take_frame(std::string_view& bytes, std::size_t max_bytes, std::string_view& payload) {
  constexpr std::size_t kMaxPrefixBytes = 4;
  std::size_t size = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const auto byte = static_cast<std::uint8_t>(bytes[i]);
    size |= std::size_t{byte & 0x7fU} << (7 * i);
    if (size > max_bytes || i == kMaxPrefixBytes) return Framing::TooLarge;
    if ((byte & 0x80U) != 0) continue;
    if (bytes.size() - i - 1 < size) break;
    payload = bytes.substr(i + 1, size);
    bytes.remove_prefix(i + 1 + size);
    return Framing::Whole;
  }
  return Framing::Partial;
}

void FrameReader::feed(std::string_view bytes) { unread_ = kept_.empty() ? bytes : kept_.append(bytes); }

Framing FrameReader::next(std::size_t max_bytes, std::string_view& payload) {
  const Framing result = take_frame(unread_, max_bytes, payload);
  if (result == Framing::Partial) {
    // The swap gives back the memory of a large frame; a frame that is still arriving is not copied again.
    if (unread_.size() != kept_.size()) std::string(unread_).swap(kept_);
    unread_ = kept_;
  }
  return result;
}

}  // namespace snakepit
