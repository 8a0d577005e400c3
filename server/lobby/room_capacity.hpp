// Whether this node can take on a room: the limits on rooms, their memory, and the work that one address
// causes.
#pragma once

#include "server/lobby/directory.hpp"
#include "server/room/room.hpp"
#include "server/session/admission.hpp"

namespace snakepit::server {

class RoomCapacity {
 public:
  RoomCapacity(Directory& directory, Admission& admission, const MemoryBudget& budget,
               const LobbyMetrics& metrics)
      : directory_(directory), admission_(admission), budget_(budget), metrics_(metrics) {}

  // For a room that is to be made or resumed.
  std::optional<Error> check(const ClientAddress& client, const Listing& listing);
  std::optional<Error> reserve_for_config(RoomId room, const RoomConfig& config);

 private:
  std::optional<Error> check_work(const std::string& address, std::int64_t more);
  std::optional<Error> check_memory(std::int64_t more);

  Directory& directory_;
  Admission& admission_;
  const MemoryBudget& budget_;
  const LobbyMetrics& metrics_;
};

}  // namespace snakepit::server
