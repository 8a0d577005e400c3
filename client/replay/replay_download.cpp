#include "client/replay/replay_download.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>
#include <fstream>

#include "common/base/text.hpp"
#include "common/protocol/replay_file.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {
namespace {

// Lower-case letters and digits, with one dash for each run of anything else, and one at the end.
std::string file_name_part(std::string_view text) {
  std::string part;
  for (const char c : ascii_lower(text.substr(0, 32)) + '-') {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      part += c;
    } else if (!part.empty() && part.back() != '-') {
      part += '-';
    }
  }
  return part;
}

}  // namespace

ReplayDownload::ReplayDownload(const pb::ReplayInfo& info)
    : id_(info.id()),
      file_name_(fmt::format("{}{}{}{}.snakepit",
                             file_name_part(local_time_text(info.ended_unix(), "%Y%m%d %H%M%S")),
                             file_name_part(info.mode()), file_name_part(info.player()), info.id())) {}

bool ReplayDownload::take(const pb::ReplayChunk& chunk) {
  if (chunk.id() != id_ || chunk.offset() != bytes_.size()) return false;
  if (chunk.total() > kMaxReplayBytes) {
    throw std::runtime_error(fmt::format("That replay is over the limit of {} MiB.", kMaxReplayBytes >> 20));
  }
  if (chunk.data().empty() || bytes_.size() + chunk.data().size() > chunk.total()) {
    throw std::runtime_error("The server sent a broken replay.");
  }
  total_ = chunk.total();
  bytes_ += chunk.data();
  return true;
}

pb::ClientMessage ReplayDownload::next_request() const {
  pb::ClientMessage message;
  message.mutable_get_replay()->set_id(id_);
  message.mutable_get_replay()->set_offset(bytes_.size());
  return message;
}

std::filesystem::path ReplayDownload::save(const std::filesystem::path& folder) const {
  std::filesystem::path file = folder / file_name_;
  // A full disk must not spoil a copy that was saved before.
  const std::filesystem::path part = folder / (file_name_ + ".part");
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) {
    std::ofstream stream(part, std::ios::binary);
    stream << bytes_;
    stream.close();
    if (!stream) error.assign(errno, std::generic_category());
  }
  if (!error) std::filesystem::rename(part, file, error);
  if (!error) return file;
  const std::string cause = error.message();
  std::filesystem::remove(part, error);
  throw std::runtime_error(fmt::format("Cannot save into {}: {}.", printable(folder.string()), cause));
}

std::string local_time_text(std::int64_t unix_seconds, const char* format) {
  const std::time_t time = unix_seconds;
  std::tm parts{};
  std::array<char, 64> text{};
  if (unix_seconds <= 0 || localtime_r(&time, &parts) == nullptr) return {};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace snakepit::client
