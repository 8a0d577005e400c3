#include "server/room/recovery.hpp"

#include <set>

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "server/room/saved_game.hpp"

namespace snakepit::server {
namespace {

// A node that stops cleanly checkpoints every room, and another has them a moment later.
constexpr Seconds kLongestHandover{2};

Room replayed(const StoredRoom& stored, const saved::Checkpoint& checkpoint, const RoomDefaults& house,
              TickScratch& bench) {
  require_intact(stored.entries.empty() || stored.entries_rules_version == kRulesVersion,
                 "its journal was written under other rules; stop the old server cleanly before an upgrade");
  Room room(stored.id, checkpoint, {house, true});
  for (const saved::Entry& entry : stored.entries) room.replay(entry, bench);
  return room;
}

Recovery recover_rooms(const std::vector<StoredRoom>& stored_rooms, const RoomDefaults& house,
                       bool from_another_node) {
  Recovery recovery;
  TickScratch bench;
  std::set<std::string> names;
  for (const StoredRoom& stored : stored_rooms) {
    try {
      saved::Checkpoint checkpoint;
      require_intact(parse(stored.checkpoint, checkpoint), "the checkpoint is damaged");
      Room room = replayed(stored, checkpoint, house, bench);
      for (const saved::Entry& entry : stored.entries) recovery.ticks_replayed += entry.tick() != 0 ? 1 : 0;
      // A name is free as soon as its room closes, which the store may not have heard of before a crash.
      if (!names.insert(name_key(room.name())).second) {
        recovery.write.closed.push_back(stored.id);
        continue;
      }
      // A room that was in use has been suspended only since now, however old its checkpoint is.
      const bool in_use = room.suspend() || !stored.entries.empty();
      SuspendedRoom& parked = recovery.rooms.emplace_back(
          SuspendedRoom{stored.id, stored.checkpoint, room.listing(), room.kept_for()});
      parked.restored = true;
      parked.was_in_use = in_use;
      if (in_use) {
        room.write_checkpoint(recovery.write);
        parked.checkpoint = recovery.write.checkpoints.back().checkpoint;
        const bool handed_over = stored.entries.empty() && stored.age <= kLongestHandover;
        if (from_another_node)
          parked.stopped_by = handed_over ? SuspendCause::Handover : SuspendCause::Failover;
        continue;
      }
      parked.kept_for -= stored.age;
      if (from_another_node) recovery.write.checkpoints.push_back({stored.id, stored.checkpoint});
    } catch (const std::invalid_argument& error) {
      recovery.damaged.push_back({stored.id, error.what()});
    }
  }
  return recovery;
}

}  // namespace

Recovery recover(const std::vector<StoredRoom>& stored, const RoomDefaults& house) {
  return recover_rooms(stored, house, false);
}

Recovery take_over(const std::vector<StoredRoom>& stored, const RoomDefaults& house) {
  return recover_rooms(stored, house, true);
}

}  // namespace snakepit::server
