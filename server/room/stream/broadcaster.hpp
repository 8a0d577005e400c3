// What a room has yet to tell its subscribers. It sends nothing itself: it fills an Outbox.
#pragma once

#include <map>

#include "server/room/stream/room_messages.hpp"

namespace snakepit::server {

class Broadcaster {
 public:
  // The next broadcast includes the RoomState.
  void mark_state_changed() { state_changed_ = true; }
  void mark_permissions_changed() { permissions_changed_ = true; }
  // A spectator has come or gone, which only the owner is told.
  void mark_watchers_changed() { watchers_changed_ = true; }
  // These queue a message for one subscriber. It goes ahead of the next broadcast.
  void reply(const Subscriber& to, std::string frame);
  void evict(const Subscriber& to, const Error& why);

  // Chat follows the next broadcast, and is kept out of replays.
  void add_chat(std::string_view frame) { chat_ += frame; }
  // A seat's latest shout goes ahead of the next tick.
  void set_shout(SeatId seat, std::string frame) { shouts_[seat] = std::move(frame); }
  // The next broadcast includes the room's results.
  void mark_results_changed() { results_changed_ = true; }

  // Queues the direct messages and permissions, then the stream for subscribers that are in sync, then a
  // keyframe for the rest. `snapshot` is null if no tick was played. Returns the stream, which is valid until
  // this thread's next call.
  std::string_view queue_broadcast(RoomData& room, const pb::ServerMessage* snapshot, Outbox& outbox);

 private:
  struct DirectMessage {
    Subscriber to;
    DeliveryKind kind;
    std::string frame;
  };

  void queue_shouts(Roster& roster, Outbox& outbox);

  bool state_changed_ = false;
  bool permissions_changed_ = false;
  bool watchers_changed_ = false;
  bool results_changed_ = false;
  std::vector<DirectMessage> direct_messages_;
  std::string chat_;
  std::map<SeatId, std::string> shouts_;
};

}  // namespace snakepit::server
