// Rewrites the stored rooms, replay segments and replays that have a hidden name, and then forgets the name.
// It reads on its own connection, and writes one row or replay at a time. After a restart it begins again.
#pragma once

#include "server/admin/admin_parts.hpp"

namespace snakepit::server::admin {

class NameSweep {
 public:
  explicit NameSweep(Parts& parts) : parts_(parts) {}

  // Tells this node's rooms of the names in the store that they have not heard of. Throws StoreError.
  void catch_up();
  // A short step. Returns how long to wait before the next. Throws StoreError or Failure.
  Duration step();

 private:
  enum class Stage : std::uint8_t { Idle, Belongings, Rooms, Segments, Replays };

  bool is_this_nodes_job();
  // Each of these takes the next few rows, and returns whether there were any.
  bool sweep_rooms();
  bool sweep_segments();
  bool sweep_replays();
  void sweep_replay(std::int64_t id, std::string file);

  Parts& parts_;
  std::vector<std::pair<std::int64_t, saved::HiddenName>> stored_;  // By id.
  std::vector<std::pair<std::int64_t, saved::HiddenName>> sweeping_;
  Stage stage_ = Stage::Idle;
  std::int64_t last_id_ = -1;
  std::int64_t last_tick_ = -1;
};

}  // namespace snakepit::server::admin
