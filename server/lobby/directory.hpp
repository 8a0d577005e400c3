// Every room of the server, and which one a Join leads to.
#pragma once

#include <unordered_map>
#include <variant>

#include "server/room/room_host.hpp"

namespace snakepit {

struct Route {
  RoomId room = 0;
  std::uint32_t thread = 0;
  std::optional<NewRoom> to_create;
};

class Directory {
 public:
  Directory(const House& house, std::uint32_t threads, std::uint64_t seed)
      : house_(house), rooms_on_(threads), random_{seed} {}

  // A route promises a place, until it is settled.
  std::variant<Route, Refusal> route(const pb::Join& join, const Visitor& visitor);
  void settle(RoomId room, const Visitor& visitor);

  // Returns the thread that is to hold it.
  std::uint32_t add(RoomId room, Listing listing);
  void update(RoomId room, std::optional<Listing> listing);

  pb::RoomList list(const std::string& player) const;

 private:
  struct Entry {
    Listing listing;
    std::uint32_t thread = 0;
    std::uint32_t promised = 0;
  };

  std::optional<RoomId> quick_match(const pb::Join& join, const Visitor& visitor) const;
  std::variant<Route, Refusal> open(const std::string& name, const pb::Join& join, const Visitor& visitor);
  Route promise(RoomId room, const Visitor& visitor);

  const House& house_;
  std::unordered_map<RoomId, Entry> rooms_;
  std::unordered_map<std::string, RoomId> by_name_;
  std::vector<int> rooms_on_;  // By thread.
  Random random_;
  std::uint64_t quick_rooms_ = 0;
};

}  // namespace snakepit
