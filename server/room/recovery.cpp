#include "server/room/recovery.hpp"

#include <set>

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "server/room/saving/saved_game.hpp"

namespace snakepit::server {
namespace {

// A node that stops cleanly checkpoints every room, and another node takes them over a moment later.
constexpr Seconds kLongestHandover{2};

Room replayed(const StoredRoom& stored, const saved::Checkpoint& checkpoint, const RoomDefaults& defaults,
              TickScratch& scratch) {
  require_intact(stored.entries_rules_version <= kRulesVersion, "its journal is from a newer Snakepit");
  Room room(stored.id, checkpoint, {defaults, CommitPolicy::PlayOnUnsaved});
  for (const saved::Entry& entry : stored.entries) room.replay(entry, scratch);
  return room;
}

Recovery recover_rooms(const std::vector<StoredRoom>& stored_rooms, const RoomDefaults& defaults,
                       bool from_another_node) {
  Recovery recovery;
  TickScratch scratch;
  std::set<std::string> names;
  for (const StoredRoom& stored : stored_rooms) {
    try {
      saved::Checkpoint checkpoint;
      require_intact(parse(stored.checkpoint, checkpoint), "the checkpoint is damaged");
      Room room = replayed(stored, checkpoint, defaults, scratch);
      for (const saved::Entry& entry : stored.entries) recovery.ticks_replayed += entry.tick() != 0 ? 1 : 0;
      // Of two rooms with one name, the one saved earlier had closed, but a crash lost that write.
      if (!names.insert(name_key(room.name())).second) {
        recovery.write.closed.push_back(stored.id);
        continue;
      }
      // A room that was in use has been suspended only since now, however old its checkpoint is.
      const bool in_use = room.mark_restored() || !stored.entries.empty();
      SuspendedRoom& suspended = recovery.rooms.emplace_back(
          SuspendedRoom{stored.id, stored.checkpoint, room.listing(), room.lifetime()});
      suspended.restored = true;
      suspended.was_in_use = in_use;
      if (in_use) {
        room.write_all(recovery.write);
        suspended.checkpoint = recovery.write.checkpoints.back().checkpoint;
        const bool handed_over = stored.entries.empty() && stored.age <= kLongestHandover;
        if (from_another_node)
          suspended.cause = handed_over ? SuspendCause::Handover : SuspendCause::Failover;
        continue;
      }
      suspended.lifetime -= stored.age;
      if (from_another_node) recovery.write.checkpoints.push_back({stored.id, stored.checkpoint});
    } catch (const std::invalid_argument& error) {
      recovery.damaged.push_back({stored.id, error.what()});
    }
  }
  return recovery;
}

}  // namespace

Recovery recover(const std::vector<StoredRoom>& stored, const RoomDefaults& defaults) {
  return recover_rooms(stored, defaults, false);
}

Recovery take_over(const std::vector<StoredRoom>& stored, const RoomDefaults& defaults) {
  return recover_rooms(stored, defaults, true);
}

}  // namespace snakepit::server
