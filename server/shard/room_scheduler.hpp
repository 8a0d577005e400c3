// The rooms of one thread: one deadline queue, and one write in flight. Commit, then broadcast.
#pragma once

#include <functional>
#include <queue>
#include <unordered_map>

#include "server/shard/suspended_rooms.hpp"

namespace snakepit::server {

// All that a RoomScheduler knows of the world. It is called on the host's thread.
class HostPorts {
 public:
  virtual ~HostPorts() = default;

  virtual Time now() const = 0;
  // Asks for run() at this time, in place of any earlier request.
  virtual void wake_at(Time time) = 0;
  // Answered later by written(), on the host's thread.
  virtual void write(Write write) = 0;
  virtual void deliver(std::uint32_t thread, Batch batch) = 0;
  // So much is still to be sent that more ticks would only queue behind it.
  virtual bool congested() const = 0;
  // False while another node may have taken these rooms.
  virtual bool holds_lease() const = 0;
  // No listing means that the room is gone.
  virtual void report(RoomId room, std::optional<Listing> listing) = 0;
};

class RoomScheduler {
 public:
  RoomScheduler(HostPorts& ports, const RoomContext& venue, ShardMetrics& metrics,
                std::size_t most_parked_bytes)
      : ports_(ports), venue_(venue), metrics_(metrics), parked_(most_parked_bytes) {}

  void create(RoomId id, NewRoom room);
  void park(SuspendedRoom room);

  // NO_SUCH_ROOM if it has closed since the lobby chose it.
  std::optional<Error> enter(RoomId id, const Joiner& visitor);
  void exit(RoomId id, const Subscriber& subscriber, LeaveReason how);
  void request(RoomId id, const Subscriber& from, const pb::ClientMessage& message);
  void close(RoomId id, std::string_view why);

  void run();
  bool awaits_store() const { return flight_.has_value(); }
  // `error` is empty if the write was committed.
  void written(const std::string& error);
  // Saves every room as it stands and ticks no more. Calls `done` when that is committed or has failed.
  void stop(std::function<void()> done);
  // The rooms are another node's now: forgets them and all that they had yet to say.
  void abandon();

 private:
  struct Slot {
    Room room;
    std::optional<Time> queued_for;
    bool in_flight = false;
  };

  struct Flight {
    Outbox outbox;
    std::vector<std::pair<RoomId, Slot*>> rooms;  // A room in flight is never removed.
    std::vector<Time> ticks_due;
    Time launched_at;
    Time look_at;
    bool second_look = false;
    bool committed = false;  // And waiting for the lease to be renewed.
  };

  using Deadline = std::pair<Time, RoomId>;

  RoomContext next_venue();
  Slot& adopt(RoomId id, Room room);
  Slot* find(RoomId id);
  Slot* unpark(RoomId id);
  void expire_parked(Time now);
  void advance_due(Time now);
  void launch(Write write, Flight flight);
  void land(Flight flight, bool committed);
  void watch_store(Time now);
  void watch_lease(Time now);
  void lose_store(const std::string& why, Time now);
  void review(RoomId id, Slot& slot);
  void queue(RoomId id, Slot& slot);
  void arm();

  HostPorts& ports_;
  RoomContext venue_;
  ShardMetrics& metrics_;
  TickScratch bench_;
  std::unordered_map<RoomId, Slot> rooms_;
  std::priority_queue<Deadline, std::vector<Deadline>, std::greater<>> deadlines_;
  std::optional<Time> armed_for_;
  Time held_until_;  // While congested. Rooms then run late, and skip ticks as after any stall.

  SuspendedRooms parked_;

  std::optional<Flight> flight_;  // Waiting for its write.
  int writes_out_ = 0;            // With those that we gave up on. Answers come in order.
  bool probing_ = false;
  bool store_lost_ = false;
  Time probe_at_;

  bool stopping_ = false;
  bool last_write_made_ = false;
  std::function<void()> on_stopped_;
};

}  // namespace snakepit::server
