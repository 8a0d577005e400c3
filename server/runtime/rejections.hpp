// Counts the connections and requests that the server refuses. Any thread may use it.
#pragma once

#include <array>
#include <atomic>

#include "server/runtime/outbox.hpp"

namespace snakepit::server {

enum class RejectReason : std::uint8_t {
  Connections,
  AddressConnections,
  Banned,
  Handshake,
  WrongPassword,
  PasswordTries,
  NewNames,
  NewRooms,
  Rooms,
  RoomMemory,
  RoomWork,
  Downloads,
  Flood,
  Malformed,
  Timeout,
  Name,
  StoreAway,
  StoreBusy,
};
// The `cause` label of snakepit_refusals_total.
constexpr std::array kRejectReasonNames{
    "connections", "address_connections", "banned",  "handshake",   "wrong_password", "password_tries",
    "new_names",   "new_rooms",           "rooms",   "room_memory", "room_work",      "downloads",
    "flood",       "malformed",           "timeout", "name",        "store_away",     "store_busy"};
static_assert(kRejectReasonNames.size() == static_cast<std::size_t>(RejectReason::StoreBusy) + 1);

class Rejections {
 public:
  void add(RejectReason reason) { ++counts_[static_cast<std::size_t>(reason)]; }
  std::int64_t count(RejectReason reason) const { return counts_[static_cast<std::size_t>(reason)]; }

  // Counts one, and returns the error for the client.
  Error reject(RejectReason reason, pb::ErrorCode code, std::string message) {
    add(reason);
    return {code, std::move(message)};
  }

 private:
  std::array<std::atomic<std::int64_t>, kRejectReasonNames.size()> counts_{};
};

}  // namespace snakepit::server
