// Tracks which journal rows are still needed, and reads rooms back from the journal.
#pragma once

#include <unordered_map>

#include "server/store/sql/sql.hpp"

namespace snakepit::server {

class JournalNeeds {
 public:
  void committed(const Write& write, std::int64_t seq);
  void need(RoomId room, std::int64_t seq) { first_rows_.try_emplace(room, seq); }
  void forget(RoomId room) { first_rows_.erase(room); }

  // The first row that any room needs, or `next_seq` if there is none.
  std::int64_t first(std::int64_t next_seq) const;

 private:
  // For each room with entries after its checkpoint, the first row that holds one.
  std::unordered_map<RoomId, std::int64_t> first_rows_;
};

// The columns of `rooms` are id, epoch, journal_seq, saved_at and checkpoint, and those of `journal` are
// epoch, seq and entries, in order of seq. A room's entries are those of its own epoch after its journal_seq.
StoreContents read_rooms(Rows rooms, Rows journal, WallClock::time_point now, JournalNeeds* needs = nullptr);

}  // namespace snakepit::server
