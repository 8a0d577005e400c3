#include "server/room/stream/broadcaster.hpp"

#include "common/protocol/framing.hpp"

namespace snakepit::server {
namespace {

// The keyframe is encoded once. The answer to a Resync with a request id has a RoomState of its own before
// it.
void queue_keyframes(RoomData& room, Outbox& outbox) {
  std::string shared;
  append_room_state(shared, room);
  const std::size_t state_bytes = shared.size();
  append_schedule(shared, room);
  append_keyframe(shared, room);
  outbox.open(DeliveryKind::Sync, shared);
  room.roster.for_each_connection([&](Connected& connection) {
    if (connection.resync_request_id == 0 && std::exchange(connection.needs_keyframe, false))
      outbox.send_to(connection.subscriber);
  });
  room.roster.for_each_connection([&](Connected& connection) {
    if (!std::exchange(connection.needs_keyframe, false)) return;
    std::string answer;
    append_room_state(answer, room, std::exchange(connection.resync_request_id, 0));
    outbox.open(DeliveryKind::Sync, answer.append(shared, state_bytes));
    outbox.send_to(connection.subscriber);
  });
}

// For those whose permissions differ from what they were last sent.
void queue_permissions(RoomData& room, bool watchers_changed, Outbox& outbox) {
  const auto queue = [&](Connected& connection, const Requester& who) {
    const Permissions permissions(room, who);
    const bool changed = std::exchange(connection.permissions_sent, permissions.bits()) != permissions.bits();
    if (!changed && !(watchers_changed && permissions.role() == Role::Owner)) return;
    const std::string bytes = permissions_frame(room, permissions);
    outbox.open(DeliveryKind::Reply, bytes);
    outbox.send_to(connection.subscriber);
  };
  for (Member& member : room.roster.members) {
    if (Connected* connection = member.connection()) queue(*connection, {member.player, &member});
  }
  for (Spectator& spectator : room.roster.spectators) queue(spectator.connection, {spectator.player.id});
}

void queue_for_all(Roster& roster, std::string_view frames, Outbox& outbox) {
  outbox.open(DeliveryKind::Stream, frames);
  roster.for_each_connection([&](const Connected& connection) { outbox.send_to(connection.subscriber); });
}

// Those who get a keyframe may have missed the results, so they get them again.
std::vector<Subscriber> owed_results(Roster& roster, bool changed) {
  std::vector<Subscriber> owed;
  roster.for_each_connection([&](const Connected& connection) {
    if (changed || connection.needs_keyframe) owed.push_back(connection.subscriber);
  });
  return owed;
}

}  // namespace

void Broadcaster::queue_shouts(Roster& roster, Outbox& outbox) {
  std::string frames;
  for (const auto& [seat, frame] : std::exchange(shouts_, {})) frames += frame;
  queue_for_all(roster, frames, outbox);
}

void Broadcaster::reply(const Subscriber& to, std::string frame) {
  direct_messages_.push_back({to, DeliveryKind::Reply, std::move(frame)});
}

void Broadcaster::evict(const Subscriber& to, const Error& why) {
  direct_messages_.push_back({to, DeliveryKind::Eviction, error_frame(why, ErrorEffect::Outside)});
}

std::string_view Broadcaster::queue_broadcast(RoomData& room, const pb::ServerMessage* snapshot,
                                              Outbox& outbox) {
  thread_local std::string stream;
  stream.clear();
  const bool state_changed = std::exchange(state_changed_, false);
  if (state_changed) append_room_state(stream, room);
  if (room.schedule.take_change(room.game.tick + 1)) append_schedule(stream, room);
  if (snapshot != nullptr) append_frame(stream, *snapshot);

  for (const DirectMessage& message : std::exchange(direct_messages_, {})) {
    outbox.open(message.kind, message.frame);
    outbox.send_to(message.to);
  }
  const bool watchers_changed = std::exchange(watchers_changed_, false);
  if (std::exchange(permissions_changed_, false) || state_changed || watchers_changed)
    queue_permissions(room, watchers_changed, outbox);
  if (snapshot != nullptr && !shouts_.empty()) queue_shouts(room.roster, outbox);
  bool keyframe_needed = false;
  outbox.open(snapshot != nullptr ? DeliveryKind::Tick : DeliveryKind::Stream, stream);
  room.roster.for_each_connection([&](const Connected& connection) {
    keyframe_needed |= connection.needs_keyframe;
    if (!connection.needs_keyframe && !stream.empty()) outbox.send_to(connection.subscriber);
  });
  const bool new_results = std::exchange(results_changed_, false);
  const std::vector<Subscriber> owed = (new_results || keyframe_needed) && room.results
                                           ? owed_results(room.roster, new_results)
                                           : std::vector<Subscriber>();
  if (keyframe_needed) queue_keyframes(room, outbox);
  if (!owed.empty()) {
    const std::string results = results_frame(room);
    outbox.open(DeliveryKind::Stream, results);
    for (const Subscriber& subscriber : owed) outbox.send_to(subscriber);
  }
  if (!chat_.empty()) queue_for_all(room.roster, std::exchange(chat_, {}), outbox);
  return stream;
}

}  // namespace snakepit::server
