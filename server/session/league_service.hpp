// Where a session sends the requests of league.proto.
#pragma once

#include "server/session/client_address.hpp"
#include "server/store/store_reader.hpp"

namespace snakepit::server {

struct LeagueAsker {
  NamedPlayer player;  // With the id 0 if it may own nothing.
  ClientAddress client;
  QueryCallback notify;  // For messages that answer no request.
};

// Any thread may call it, and the callbacks run on any thread.
class LeagueService {
 public:
  virtual ~LeagueService() = default;

  // `request` is a LeagueRequest.
  virtual void ask(std::string request, LeagueAsker asker, QueryCallback done) = 0;
};

}  // namespace snakepit::server
