// All that a RoomScheduler and its GroupCommit know of the rest of the server. Called on the shard's thread.
#pragma once

#include <functional>

#include "server/room/state/room_config.hpp"
#include "server/store/listing.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

using ConfigCallback = std::function<void(ConfigResult)>;

class SchedulerPorts {
 public:
  virtual ~SchedulerPorts() = default;

  virtual Time now() const = 0;
  // Asks for RoomScheduler::run() at this time, in place of any earlier request.
  virtual void wake_at(Time time) = 0;
  // Answered later, in order, by RoomScheduler::on_written().
  virtual void write(Write write) = 0;
  virtual void deliver(std::uint32_t thread, Batch batch) = 0;
  // True while so much is unsent that more ticks would only queue behind it.
  virtual bool congested() const = 0;
  // False while another node may have taken these rooms over.
  virtual bool holds_lease() const = 0;
  // Updates the lobby's directory. No listing means that the room has closed.
  virtual void update_listing(RoomId room, std::optional<Listing> listing) = 0;
  // The scheduler has dropped a lasting room, which is to stay only in the store.
  virtual void park(RoomId room) = 0;
  // Builds a room's new config on another thread and checks it against the limits. `done` runs on the
  // shard's.
  virtual void prepare_config(RoomId room, pb::RoomSettings settings, ConfigCallback done) = 0;
};

}  // namespace snakepit::server
