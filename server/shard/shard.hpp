// What lives on one tick thread: its rooms and its connections. All calls are on that thread.
#pragma once

#include <atomic>
#include <deque>

#include "server/session/client_session.hpp"
#include "server/shard/room_scheduler.hpp"

namespace snakepit::server {

class Server;

class Shard final : HostPorts {
 public:
  Shard(Server& node, std::uint32_t index, Executor& runner);

  Server& node() { return node_; }
  Executor& runner() { return runner_; }
  RoomScheduler& rooms() { return rooms_; }
  ShardMetrics& metrics() { return metrics_; }
  Time now() const override { return runner_.now(); }

  void start();
  // The guest lasts until it has closed its transport.
  ClientSession& admit(std::shared_ptr<Transport> transport, Admission::Pass pass);
  ClientSession* find(const ConnectionId& id);
  void each_guest(const std::function<void(ClientSession&)>& action);
  void dismiss_all(const Error& why);
  void set_stalled(bool stalled);
  // For guests.
  bool stalled() const { return stalled_; }
  Duration request_cost() const { return request_cost_; }
  // Strangers can cause lines of the log, so there are only so many a second.
  bool may_log() {
    if (lines_left_ <= 0) return false;
    --lines_left_;
    return true;
  }
  std::uint64_t next_serial();
  void request(const RoomAddress& room, const Subscriber& from, const pb::ClientMessage& message);
  void exit(const RoomAddress& room, const Subscriber& subscriber, LeaveReason how);
  void forget(std::uint32_t slot);

 private:
  void wake_at(Time time) override;
  void write(Write write) override;
  void deliver(std::uint32_t thread, Batch batch) override;
  bool congested() const override;
  bool holds_lease() const override;
  void report(RoomId room, std::optional<Listing> listing) override;

  void take(Batch batch);
  void send_some(std::size_t most);
  void doze_if_busy();
  void on_timer();
  void set_timer();

  Server& node_;
  std::uint32_t index_;
  Executor& runner_;
  Duration request_cost_;
  ShardMetrics metrics_;
  RoomScheduler rooms_;
  bool stalled_ = false;
  int lines_left_ = 0;
  std::deque<std::optional<ClientSession>> guests_;  // By slot.
  std::vector<std::uint32_t> free_slots_;
  std::uint64_t serials_ = 0;

  std::deque<Batch> batches_;
  std::size_t sent_ = 0;                 // Of the first batch.
  std::atomic<std::size_t> unsent_ = 0;  // Deliveries here and on their way. Any thread may touch it.
  std::size_t sent_in_a_row_ = 0;
  Time rooms_due_ = Time::max();
  Time sweep_due_;
  Time chores_due_ = Time::max();  // The lobby's, on the first station.
};

}  // namespace snakepit::server
