// What lives on one tick thread: its rooms and its connections. All calls are on that thread.
#pragma once

#include <atomic>
#include <deque>

#include "server/lobby/guest.hpp"
#include "server/room/room_host.hpp"

namespace snakepit {

class Node;

class Station final : HostPorts {
 public:
  Station(Node& node, std::uint32_t index, Runner& runner);

  Node& node() { return node_; }
  Runner& runner() { return runner_; }
  RoomHost& rooms() { return rooms_; }
  ThreadVitals& vitals() { return vitals_; }
  Time now() const override { return runner_.now(); }

  void start();
  // The guest lasts until it has closed its transport.
  Guest& admit(std::shared_ptr<Transport> transport, Gate::Pass pass);
  Guest* find(const GuestId& id);
  void each_guest(const std::function<void(Guest&)>& action);
  void dismiss_all(const Refusal& why);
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
  void exit(const RoomAddress& room, const Subscriber& subscriber, Exit how);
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

  Node& node_;
  std::uint32_t index_;
  Runner& runner_;
  Duration request_cost_;
  ThreadVitals vitals_;
  RoomHost rooms_;
  bool stalled_ = false;
  int lines_left_ = 0;
  std::deque<std::optional<Guest>> guests_;  // By slot.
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

}  // namespace snakepit
