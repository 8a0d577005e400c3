// What a room has yet to tell its subscribers. It sends nothing itself: it fills an Outbox.
#pragma once

#include "server/room/room_messages.hpp"

namespace snakepit::server {

class Broadcaster {
 public:
  // The next broadcast includes the RoomState.
  void mark_state_changed() { state_changed_ = true; }
  // These queue a message for one subscriber. It goes ahead of the next broadcast.
  void reply(const Subscriber& to, std::string frame);
  void evict(const Subscriber& to, const Error& why);

  // Queues the direct messages, then the stream for subscribers that are in sync, then a keyframe for the
  // rest. `snapshot` is null if no tick was played. Returns the stream, which is valid until this thread's
  // next call.
  std::string_view queue_broadcast(RoomData& room, SaveStatus status, const pb::ServerMessage* snapshot,
                                   Outbox& outbox);

 private:
  struct DirectMessage {
    Subscriber to;
    DeliveryKind kind;
    std::string frame;
  };

  std::vector<DirectMessage> direct_messages_;
  bool state_changed_ = false;
};

}  // namespace snakepit::server
