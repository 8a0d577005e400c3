// Where a session sends the map editor's requests.
#pragma once

#include "server/session/client_address.hpp"
#include "server/store/store_reader.hpp"

namespace snakepit::server {

struct MapAsker {
  PlayerId player = 0;  // 0 if it may own nothing.
  ClientAddress client;
  std::optional<RoomAddress> room;
  Time now;
};

// Any thread may call it, and `done` runs on any thread.
class MapService {
 public:
  virtual ~MapService() = default;

  // `request` is a MapRequest.
  virtual void ask(std::string_view request, const MapAsker& asker, QueryCallback done) = 0;
};

}  // namespace snakepit::server
