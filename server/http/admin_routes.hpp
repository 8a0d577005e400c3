// What --http serves: health, metrics, rooms, leaderboards, and the operator's page and commands. It runs on
// the main thread and waits for no other, so it answers whatever is stuck.
#pragma once

#include "server/admin/console.hpp"
#include "server/http/admin_auth.hpp"
#include "server/http/bounded_calls.hpp"
#include "server/http/metrics.hpp"
#include "server/session/league_service.hpp"

namespace snakepit::server::http {

class AdminRoutes {
 public:
  AdminRoutes(Executor& executor, ServerStatus status, Backend& backend, LeagueService& leagues,
              Administration& administration, admin::Console& console, const std::string& admin_token);

  // Throws Failure.
  void handle(const Request& request, const Respond& respond);
  std::string new_link_code() { return auth_.new_link_code(Clock::now()); }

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
  admin::Console& console_;
  AdminAuth auth_;
  // One for each kind, so that a stuck store does not block the room list.
  BoundedCalls room_calls_;
  BoundedCalls leaderboard_calls_;
  BoundedCalls admin_calls_;
  BoundedCalls console_calls_;
};

}  // namespace snakepit::server::http
