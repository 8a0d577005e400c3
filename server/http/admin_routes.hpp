// What --http serves: health, metrics, rooms, leaderboards and the administrator's commands. It runs on the
// main thread and waits for no other, so it answers whatever is stuck.
#pragma once

#include "server/http/admin_auth.hpp"
#include "server/http/bounded_calls.hpp"
#include "server/http/metrics.hpp"
#include "server/session/league_service.hpp"

namespace snakepit::server::http {

class AdminRoutes {
 public:
  AdminRoutes(Executor& executor, ServerStatus status, Backend& backend, LeagueService& leagues,
              Administration& administration, const std::string& admin_token);

  // Throws Failure.
  void handle(const Request& request, const Respond& respond);

 private:
  Reply health() const;
  Reply readiness() const;
  void query(BoundedCalls& calls, const pb::ClientMessage& query, const Respond& respond);
  void league(const Request& request, const Respond& respond);
  void administer(const Request& request, const std::string& verb, const Respond& respond);

  ServerStatus status_;
  Backend& backend_;
  LeagueService& leagues_;
  Administration& administration_;
  AdminAuth auth_;
  // One for each kind, so that a stuck store does not block the room list.
  BoundedCalls room_calls_;
  BoundedCalls leaderboard_calls_;
  BoundedCalls admin_calls_;
};

}  // namespace snakepit::server::http
