// All tick threads. The first is also the lobby's thread. After start(), any thread may call it.
#pragma once

#include "server/shard/shard.hpp"

namespace snakepit::server {

// Builds the config for a room's new settings. Any thread may call it, and `done` runs on any thread.
class ConfigSource {
 public:
  virtual ~ConfigSource() = default;

  virtual void prepare_config(RoomId room, pb::RoomSettings settings, ConfigCallback done) = 0;
};

class Shards final : public RoomDispatcher {
 public:
  explicit Shards(std::vector<Executor*> executors) : executors_(std::move(executors)) {}

  // Separate from the constructor, because the backend in `services` is made with these shards.
  void start(const SessionServices& services, const RoomContext& context, ConfigSource& configs);

  std::uint32_t size() const { return static_cast<std::uint32_t>(executors_.size()); }
  Shard& operator[](std::uint32_t thread) { return *shards_[thread]; }
  Executor& lobby_executor() { return *executors_.front(); }
  ConfigSource& config_source() { return *configs_; }

  void request(const RoomAddress& room, const Subscriber& from, const pb::ClientMessage& message) override;
  void leave(const RoomAddress& room, const Subscriber& subscriber, LeaveReason reason) override;
  void set_silent(const RoomAddress& room, const Subscriber& subscriber, bool silent) override;
  void rename(const RoomAddress& room, const NamedPlayer& player) override;
  std::optional<int> cost_of(const pb::ClientMessage& message) const override {
    return Room::cost_of(message);
  }

  // Each of these acts on every shard's own thread, and then calls `done` on the lobby's.
  void for_each(
      const std::function<void(Shard&)>& action, Task done = [] {});
  // Saves every room, and ticks no more.
  void stop_rooms(Task done);
  void disconnect_all(const Error& error, Task done);

 private:
  void post_change(const RoomAddress& room, RoomScheduler::Change change);
  // Returns a task that each shard must call once.
  Task after_all(Task done);

  std::vector<Executor*> executors_;
  std::vector<std::unique_ptr<Shard>> shards_;
  ConfigSource* configs_ = nullptr;
};

}  // namespace snakepit::server
