// Rooms' outgoing messages, grouped by the thread that will send them. Rooms know subscribers, not sockets.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/protocol/basics.hpp"
#include "server/runtime/ids.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server {

// A connection's place in a room. `membership` is new for each Join.
struct Subscriber {
  std::uint32_t thread = 0;
  std::uint32_t slot = 0;
  std::uint64_t membership = 0;

  friend bool operator==(const Subscriber&, const Subscriber&) = default;
};

enum class DeliveryKind : std::uint8_t {
  Stream,  // Dropped for a client that is behind.
  Tick,    // Stream that includes a snapshot.
  Sync,    // All that a client needs to follow the stream from here.
  Reply,
  Eviction,  // The client is no longer in the room.
};

struct Batch {
  struct Delivery {
    std::uint64_t membership;
    std::uint32_t slot;
    std::uint32_t offset;
    std::uint32_t size;
    DeliveryKind kind;
  };

  std::string bytes;
  std::vector<Delivery> deliveries;
};

class Outbox {
 public:
  // Starts a message. Its bytes are copied once for each thread, however many it is sent to.
  void open(DeliveryKind kind, std::string_view bytes) {
    kind_ = kind;
    bytes_ = bytes;
    copied_to_.assign(batches_.size(), false);
  }

  void send_to(const Subscriber& to) {
    if (to.thread >= batches_.size()) {
      batches_.resize(to.thread + 1);
      copied_to_.resize(to.thread + 1);
    }
    Batch& batch = batches_[to.thread];
    if (!copied_to_[to.thread]) batch.bytes += bytes_;
    copied_to_[to.thread] = true;
    batch.deliveries.push_back({to.membership, to.slot,
                                static_cast<std::uint32_t>(batch.bytes.size() - bytes_.size()),
                                static_cast<std::uint32_t>(bytes_.size()), kind_});
  }

  std::vector<Batch>& batches() { return batches_; }  // By thread.

 private:
  std::vector<Batch> batches_;
  std::vector<bool> copied_to_;
  DeliveryKind kind_ = DeliveryKind::Stream;
  std::string_view bytes_;
};

struct Error {
  pb::ErrorCode code = pb::ERROR_CODE_UNSPECIFIED;
  std::string message;
  bool store_away = false;  // Even for a Join it closes the connection: try again, or try another node.
};

inline Error unknown_request() {
  return {pb::ERROR_CODE_UNKNOWN_REQUEST, "This server is too old for that request."};
}
inline Error shutting_down() { return {pb::ERROR_CODE_SHUTTING_DOWN, "The server is shutting down."}; }

inline Error store_unreachable() {
  return {pb::ERROR_CODE_UNAVAILABLE,
          "The server has lost touch with its database. Play resumes when that is back.", true};
}

enum class ErrorEffect { Stays, Outside, Closed };

std::string error_frame(const Error& error, ErrorEffect effect, std::uint32_t request_id = 0);

}  // namespace snakepit::server
