#include "server/room/recovery.hpp"

#include <set>

#include "common/protocol/framing.hpp"
#include "common/protocol/text.hpp"
#include "server/room/saved_game.hpp"

namespace snakepit {
namespace {

Room replayed(const StoredRoom& stored, const House& house, Workbench& bench) {
  saved::Checkpoint checkpoint;
  require_intact(parse(stored.checkpoint, checkpoint), "the checkpoint is damaged");

  require_intact(stored.entries.empty() || stored.entries_rules_version == kRulesVersion,
                 "its journal was written under other rules; stop the old server cleanly before an upgrade");
  Room room(stored.id, checkpoint, {house, true});
  for (const saved::Entry& entry : stored.entries) room.replay(entry, bench);
  return room;
}

}  // namespace

Recovery recover(const std::vector<StoredRoom>& stored_rooms, const House& house) {
  Recovery recovery;
  Workbench bench;
  std::set<std::string> names;
  for (const StoredRoom& stored : stored_rooms) {
    try {
      Room room = replayed(stored, house, bench);
      for (const saved::Entry& entry : stored.entries) recovery.ticks_replayed += entry.tick() != 0 ? 1 : 0;
      // A name is free as soon as its room closes, which the store may not have heard of before a crash.
      if (!names.insert(name_key(room.name())).second) {
        recovery.write.closed.push_back(stored.id);
        continue;
      }
      // A room that was in use has been suspended only since now, however old its checkpoint is.
      const bool in_use = room.suspend() || !stored.entries.empty();
      if (in_use) room.write_checkpoint(recovery.write);
      recovery.rooms.push_back({stored.id,
                                in_use ? recovery.write.checkpoints.back().checkpoint : stored.checkpoint,
                                room.listing(), room.kept_for() - (in_use ? Seconds(0) : stored.age)});
    } catch (const std::invalid_argument& error) {
      recovery.damaged.push_back({stored.id, error.what()});
    }
  }
  return recovery;
}

}  // namespace snakepit
