// Assembles a replay from its chunks, and saves it under a sanitised file name.
#pragma once

#include <filesystem>
#include <string>

#include "client/replay/saved_file.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit::v1 {
class ReplayChunk;
class ReplayInfo;
}  // namespace snakepit::v1

namespace snakepit::client {

class ReplayDownload {
 public:
  explicit ReplayDownload(const pb::ReplayInfo& info);

  // Ignores a chunk that it did not ask for. Throws std::runtime_error if the replay can never be whole.
  bool add(const pb::ReplayChunk& chunk);
  pb::ClientMessage next_request() const;
  bool whole() const { return total_ > 0 && bytes_.size() == total_; }
  const std::string& bytes() const { return bytes_; }
  int percent() const { return total_ == 0 ? 0 : static_cast<int>(bytes_.size() * 100 / total_); }

  // Returns the file's path. Throws std::runtime_error with one line.
  std::filesystem::path save(const std::filesystem::path& folder) const;

 private:
  std::uint64_t id_;
  std::string file_name_;
  std::uint64_t total_ = 0;
  std::string bytes_;
};

}  // namespace snakepit::client
