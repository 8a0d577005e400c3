// The step that turns a Join for the daily course into one for a room by name.
#include <fmt/format.h>

#include "server/lobby/matchmaker.hpp"

namespace snakepit::server {

Matchmaker::Routed Matchmaker::look_up_daily_run(ParsedJoin& request) {
  if (standing_rooms_.named(request.room) != nullptr)
    return Error{pb::ERROR_CODE_NOT_ALLOWED,
                 fmt::format("{} is in use. Choose another name for your run.", request.room)};
  const auto go_on = [this](ParsedJoin& found, NextRun next) {
    if (next.unfinished) {
      found.room = next.room;
      found.join.set_existing_only(true);
      return router_(found);
    }
    if (found.kind == pb::PLAYER_KIND_LOAD) next.run.set_attempt(0);
    if (found.room.empty()) found.room = next.room;
    next.run.set_watchable(found.room != next.room);
    found.next_run = std::move(next);
    return router_(found);
  };
  // Without a store no attempt can be counted, so every run is practice.
  if (parts_.stored_rooms == nullptr)
    return go_on(request, new_daily_run(daily_secret_, request.player.id, day_of(WallClock::now()), 0));

  const auto look_up = [this, player = request.player.id] {
    return parts_.stored_rooms->next_daily_run(player);
  };
  parts_.reader.lookup(look_up, [this, go_on, request = std::move(request)](std::optional<NextRun> next) {
    lobby().post([this, go_on, request, next = std::move(next)] {
      route(request, [&](ParsedJoin& again) { return next ? go_on(again, *next) : store_unreachable(); });
    });
  });
  return Taken{};
}

}  // namespace snakepit::server
