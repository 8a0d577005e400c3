// One tick thread: its rooms, its client sessions and its queue of sends. All calls are on that thread unless
// noted.
#pragma once

#include "server/session/session_table.hpp"
#include "server/shard/room_scheduler.hpp"

namespace snakepit::server {

class Shards;

class Shard final : SchedulerPorts {
 public:
  Shard(Shards& all, std::uint32_t index, Executor& executor, const SessionServices& services,
        const RoomContext& context);

  // Any thread may call these two.
  void post(Task task) { executor_.post(std::move(task)); }
  Executor& executor() { return executor_; }

  RoomScheduler& rooms() { return rooms_; }
  SessionTable& sessions() { return sessions_; }
  // Sends all that is queued, then the error, and closes every connection.
  void disconnect_all(const Error& error);

 private:
  Time now() const override { return executor_.now(); }
  void wake_at(Time time) override;
  void write(Write write) override;
  void deliver(std::uint32_t thread, Batch batch) override;
  bool congested() const override;
  bool holds_lease() const override { return backend_.may_broadcast(now()); }
  void update_listing(RoomId room, std::optional<Listing> listing) override {
    backend_.update_listing(room, std::move(listing));
  }
  void park(RoomId room) override { backend_.park(room); }
  void prepare_config(RoomId room, pb::RoomSettings settings, ConfigCallback done) override;

  void queue_sends(Batch batch);
  void send_queued(std::size_t most);
  void sleep_if_busy();

  Shards& all_;
  std::uint32_t index_;
  Executor& executor_;
  Backend& backend_;
  SessionTable sessions_;
  RoomScheduler rooms_;
  std::unique_ptr<Timer> rooms_timer_;
  Time rooms_due_ = Time::max();

  std::deque<Batch> batches_;
  std::size_t sent_of_first_batch_ = 0;
  std::size_t sent_in_a_row_ = 0;
  std::atomic<std::size_t> unsent_ = 0;  // Deliveries queued here or posted to here. Any thread may use it.
};

}  // namespace snakepit::server
