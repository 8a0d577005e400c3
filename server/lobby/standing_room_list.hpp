// The rooms that the config declares. They are listed even while nobody is in them, and made on first use.
// It never changes, so any thread may call it.
#pragma once

#include <map>

#include "server/room/room.hpp"
#include "server/session/policy.hpp"

namespace snakepit::server {

// What the directory shows of a room until the room first reports.
Listing first_listing(const NewRoom& room);

class StandingRoomList {
 public:
  struct Entry {
    const StandingRoom& declared;
    Listing listing;
  };

  StandingRoomList(const std::vector<StandingRoom>& declared, const RoomDefaults& defaults);

  const Entry* named(const std::string& name) const;
  // Empty if no standing room has it.
  std::string name_for_code(const std::string& code) const;
  // The reply to ListRooms: `rooms`, plus the standing rooms that it lacks. In a full list they replace the
  // last.
  pb::ServerMessage complete(pb::RoomList rooms) const;

 private:
  std::map<std::string, Entry> by_key_;
};

}  // namespace snakepit::server
