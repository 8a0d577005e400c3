// The rooms of one thread. It advances those that are due, as one group commit, and unloads idle ones.
#pragma once

#include <unordered_map>

#include "server/shard/deadline_queue.hpp"
#include "server/shard/group_commit.hpp"
#include "server/shard/suspended_rooms.hpp"

namespace snakepit::server {

class RoomScheduler {
 public:
  RoomScheduler(SchedulerPorts& ports, const RoomContext& context, ShardMetrics& metrics,
                std::size_t max_suspended_bytes);

  void create(RoomId id, NewRoom room);
  void add_suspended(SuspendedRoom room);

  // NO_SUCH_ROOM if the room has closed since the lobby chose it.
  std::optional<Error> join(RoomId id, const Joiner& joiner);
  void request(RoomId id, const Subscriber& from, const pb::ClientMessage& message);
  using Change = std::function<void(Room&, Time now)>;
  void change(RoomId id, const Change& apply) { apply_change(id, find_or_load(id), apply); }
  // For a change that is about a connection, which a suspended room does not have.
  void change_if_loaded(RoomId id, const Change& apply) { apply_change(id, find(id), apply); }
  std::vector<RoomId> loaded_rooms() const;

  void run();
  bool awaits_store() const { return commit_.busy(); }
  void on_written(bool committed);
  // Stops ticking and saves every room. Calls `done` when all is committed or a write has failed.
  void stop(std::function<void()> done);
  // Another node has taken the rooms over: forgets them and their unsent messages.
  void abandon();

 private:
  // A Configure whose config is being built. Later requests wait, so that each client's stay in order.
  struct PendingConfigure {
    Subscriber from;
    std::vector<std::pair<Subscriber, pb::ClientMessage>> waiting;
  };

  struct Slot {
    Room room;
    DeadlineQueue::Handle handle;
    bool in_commit = false;  // Such a room is neither queued nor unloaded.
    std::unique_ptr<PendingConfigure> configuring;
  };

  static constexpr std::size_t kRecentLookups = 8191;

  enum class State : std::uint8_t { Running, Stopping, SavingAll, Stopped };

  RoomContext next_context();
  Slot& add_slot(RoomId id, Room room);
  Slot* loaded(RoomId id);
  Slot* find(RoomId id);
  Slot* find_or_load(RoomId id);
  void pass_request(RoomId id, Slot& slot, const Subscriber& from, const pb::ClientMessage& message);
  void finish_configure(RoomId id, const Subscriber& from, std::uint32_t request_id, ConfigResult result);
  void apply_change(RoomId id, Slot* slot, const Change& apply);
  void tend_suspended(Time now);
  void advance_due_rooms(Time now);
  void continue_stopping();
  void on_commit_event(CommitEvent event);
  void on_room_changed(RoomId id, Slot& slot);
  void enqueue(RoomId id, Slot& slot);
  void set_timer();

  SchedulerPorts& ports_;
  RoomContext context_;
  ShardMetrics& metrics_;
  TickScratch scratch_;
  std::unordered_map<RoomId, Slot> rooms_;
  // Recent lookups, by id modulo the size. One cache miss finds a room here, and the map takes three.
  std::vector<std::pair<RoomId, Slot*>> recent_ = std::vector<std::pair<RoomId, Slot*>>(kRecentLookups);
  SuspendedRooms suspended_;
  DeadlineQueue deadlines_;
  GroupCommit commit_;
  std::vector<std::pair<RoomId, Slot*>> rooms_in_commit_;
  Time timer_at_ = Time::max();
  Time congested_until_;  // Rooms wait until then, and skip ticks as after any stall.
  State state_ = State::Running;
  std::vector<RoomId> left_to_save_;  // While SavingAll.
  std::function<void()> on_stopped_;
};

}  // namespace snakepit::server
