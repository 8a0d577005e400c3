#include "server/store/sql/journal.hpp"

#include <algorithm>

#include "common/protocol/framing.hpp"

namespace snakepit::server {

void JournalNeeds::committed(const Write& write, std::int64_t seq) {
  for (const saved::Entry& entry : write.journal.entries()) need(entry.room(), seq);
  for (const SavedRoom& room : write.checkpoints) forget(room.id);
  for (const RoomId room : write.closed) forget(room);
}

std::int64_t JournalNeeds::first(std::int64_t next_seq) const {
  for (const auto& need : first_rows_) next_seq = std::min(next_seq, need.second);
  return next_seq;
}

StoreContents read_rooms(Rows rooms, Rows journal, WallClock::time_point now, JournalNeeds* needs) {
  struct Place {
    std::size_t index;
    std::int64_t epoch;
    std::int64_t journal_seq;
  };
  StoreContents contents;
  std::unordered_map<RoomId, Place> places;
  while (rooms.next()) {
    const auto id = static_cast<RoomId>(rooms.number(0));
    places[id] = {contents.rooms.size(), rooms.number(1), rooms.number(2)};
    contents.rooms.push_back({id, std::string(rooms.bytes(4)),
                              Seconds(std::max<std::int64_t>(unix_seconds(now) - rooms.number(3), 0))});
  }
  for (saved::JournalRow row; journal.next();) {
    if (!parse(journal.bytes(2), row) || row.entries().empty()) {
      ++contents.damaged_journal_rows;
      continue;
    }
    const std::int64_t epoch = journal.number(0);
    const std::int64_t seq = journal.number(1);
    for (saved::Entry& entry : *row.mutable_entries()) {
      const auto place = places.find(entry.room());
      if (place == places.end() || place->second.epoch != epoch || place->second.journal_seq >= seq) continue;
      if (needs != nullptr) needs->need(entry.room(), seq);
      StoredRoom& room = contents.rooms[place->second.index];
      room.entries_rules_version = row.rules_version();
      room.entries.push_back(std::move(entry));
    }
  }
  return contents;
}

}  // namespace snakepit::server
