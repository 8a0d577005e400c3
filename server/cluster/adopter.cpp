#include "server/cluster/adopter.hpp"

#include <spdlog/spdlog.h>

namespace snakepit::server {

void Adopter::adopt() {
  if (lease_.leaving() || busy()) return;
  const Epoch epoch = adopting_epoch_ = lease_.epoch();
  reader_.queue.lookup(
      [this, epoch, partition = lease_.peers().own_partition()] { return read_orphans(epoch, partition); },
      [this, epoch](std::optional<Recovery> recovery) {
        lease_.post_if_lease_held(epoch, [this, recovery = std::move(recovery)]() mutable {
          if (recovery && !recovery->write.empty()) return save(std::move(*recovery));
          adopting_epoch_ = 0;
        });
      });
}

// Runs on the reader's thread, which also replays the journals.
Recovery Adopter::read_orphans(Epoch epoch, Partition partition) {
  constexpr int kMaxRoomsInABatch = 1000;
  Recovery recovery = take_over(reader_.store.adopt(epoch, partition, kMaxRoomsInABatch), defaults_);
  for (const DamagedRoom& room : recovery.damaged) {
    spdlog::error("room {} is set aside: {}", room.id, room.why);
    reader_.store.quarantine(room.id, room.why);
  }
  return recovery;
}

// A room's journal belongs to the lease of its checkpoint. So each room is checkpointed under this lease
// before it may play.
void Adopter::save(Recovery recovery) {
  writer_.commit(std::move(recovery.write),
                 [this, epoch = lease_.epoch(), rooms = std::move(recovery.rooms)]() mutable {
                   lease_.post_if_lease_held(epoch, [this, rooms = std::move(rooms)]() mutable {
                     adopting_epoch_ = 0;
                     on_adopted_(std::move(rooms));
                   });
                 });
}

}  // namespace snakepit::server
