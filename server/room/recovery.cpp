#include "server/room/recovery.hpp"

#include <set>

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "server/room/saving/format_1.hpp"
#include "server/room/saving/saved_game.hpp"

namespace snakepit::server {
namespace {

// A node that stops cleanly checkpoints every room, and another node takes them over a moment later.
constexpr Seconds kLongestHandover{2};

Room replayed(const StoredRoom& stored, const RoomDefaults& defaults, TickScratch& scratch) {
  require_intact(stored.entries_rules_version <= kRulesVersion, "its journal is from a newer Snakepit");
  saved::Checkpoint checkpoint;
  require_intact(parse(stored.checkpoint, checkpoint), "the checkpoint is damaged");
  std::vector<saved::Entry> entries = stored.entries;
  upgrade_format_1(checkpoint, entries);
  Room room(stored.id, checkpoint, {defaults, StoreKind::Local});
  for (const saved::Entry& entry : entries) room.replay(entry, scratch);
  return room;
}

Recovery recover_rooms(const std::vector<StoredRoom>& stored_rooms, const RoomDefaults& defaults,
                       bool from_another_node) {
  Recovery recovery;
  TickScratch scratch;
  std::set<std::string> names;
  for (const StoredRoom& stored : stored_rooms) {
    try {
      Room room = replayed(stored, defaults, scratch);
      for (const saved::Entry& entry : stored.entries) recovery.ticks_replayed += entry.tick() != 0 ? 1 : 0;
      // Of two rooms with one name, the one saved earlier had closed, but a crash lost that write.
      if (!names.insert(name_key(room.name())).second) {
        recovery.write.closed.push_back(stored.id);
        continue;
      }
      // A room that was in use has been suspended only since now, however old its checkpoint is.
      const bool in_use = room.mark_restored() || !stored.entries.empty();
      SuspendedRoom& suspended = recovery.rooms.emplace_back(suspended_form(stored.id, room));
      suspended.restored = true;
      suspended.was_in_use = in_use;
      if (in_use) {
        room.write_all(recovery.write);
        const bool handed_over = stored.entries.empty() && stored.age <= kLongestHandover;
        if (from_another_node)
          suspended.cause = handed_over ? SuspendCause::Handover : SuspendCause::Failover;
        continue;
      }
      suspended.lifetime -= stored.age;
      suspended.age = stored.age;
      // A checkpoint that is unchanged keeps its age. One of an earlier format is replaced.
      if (from_another_node || suspended.checkpoint != stored.checkpoint)
        recovery.write.checkpoints.push_back({stored.id, suspended.checkpoint, 0, suspended.listing.owner});
    } catch (const std::invalid_argument& error) {
      recovery.damaged.push_back({stored.id, error.what()});
    }
  }
  return recovery;
}

}  // namespace

SuspendedRoom suspended_form(RoomId id, const Room& room) {
  return {.id = id,
          .checkpoint = room.checkpoint(),
          .listing = room.listing(),
          .lifetime = room.lifetime(),
          .parks = room.parks(),
          .has_scores_to_post = room.has_scores_to_post()};
}

Recovery recover(const std::vector<StoredRoom>& stored, const RoomDefaults& defaults) {
  return recover_rooms(stored, defaults, false);
}

Recovery take_over(const std::vector<StoredRoom>& stored, const RoomDefaults& defaults) {
  return recover_rooms(stored, defaults, true);
}

}  // namespace snakepit::server
