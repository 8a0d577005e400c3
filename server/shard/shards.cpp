#include "server/shard/shards.hpp"

namespace snakepit::server {

void Shards::start(const SessionServices& services, const RoomContext& context, ConfigSource& configs) {
  configs_ = &configs;
  for (std::uint32_t thread = 0; thread < size(); ++thread)
    shards_.push_back(std::make_unique<Shard>(*this, thread, *executors_[thread], services, context));
}

void Shards::request(const RoomAddress& room, const Subscriber& from, const pb::ClientMessage& message) {
  Shard& shard = *shards_[room.thread];
  if (room.thread == from.thread) return shard.rooms().request(room.room, from, message);
  shard.post([&shard, room, from, message] { shard.rooms().request(room.room, from, message); });
}

void Shards::leave(const RoomAddress& room, const Subscriber& subscriber, LeaveReason reason) {
  post_change(room, [=](Room& left, Time now) { left.leave(subscriber, reason, now); });
}

void Shards::set_silent(const RoomAddress& room, const Subscriber& subscriber, bool silent) {
  post_change(room, [=](Room& told, Time now) { told.set_silent(subscriber, silent, now); });
}

void Shards::rename(const RoomAddress& room, const NamedPlayer& player) {
  post_change(room, [=](Room& told, Time now) { told.rename(player, now); });
}

// Always posted, because a session may call while its room is delivering to it.
void Shards::post_change(const RoomAddress& room, RoomScheduler::Change change) {
  Shard& shard = *shards_[room.thread];
  shard.post(
      [&shard, room, change = std::move(change)] { shard.rooms().change_if_loaded(room.room, change); });
}

void Shards::for_each(const std::function<void(Shard&)>& action, Task done) {
  const Task finished = after_all(std::move(done));
  for (const auto& each : shards_) {
    each->post([&shard = *each, action, finished] {
      action(shard);
      finished();
    });
  }
}

void Shards::stop_rooms(Task done) {
  for_each([finished = after_all(std::move(done))](Shard& shard) { shard.rooms().stop(finished); });
}

void Shards::disconnect_all(const Error& error, Task done) {
  for_each([error](Shard& shard) { shard.disconnect_all(error); }, std::move(done));
}

Task Shards::after_all(Task done) {
  return [this, left = std::make_shared<std::uint32_t>(size()), done = std::move(done)] {
    lobby_executor().post([left, done] {
      if (--*left == 0) done();
    });
  };
}

}  // namespace snakepit::server
