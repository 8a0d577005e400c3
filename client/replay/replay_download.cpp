#include "client/replay/replay_download.hpp"

#include <fmt/format.h>

#include "common/protocol/replay_file.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

ReplayDownload::ReplayDownload(const pb::ReplayInfo& info)
    : id_(info.id()),
      file_name_(fmt::format("{}{}{}{}.snakepit",
                             file_name_part(local_time_text(info.ended_unix(), "%Y%m%d %H%M%S")),
                             file_name_part(info.mode()), file_name_part(info.player()), info.id())) {}

bool ReplayDownload::add(const pb::ReplayChunk& chunk) {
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
  return save_file(folder, file_name_, bytes_);
}

}  // namespace snakepit::client
