// The step that turns a Join for the daily course into one for a room by name.
#include <fmt/format.h>

#include "common/base/text.hpp"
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
    if (next.run.attempt() != 0) check_run_later(found.player.id, found.room);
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

// Runs that a player starts together, in different rooms, are all told that they have the next attempt. The
// store gives it to the first to be saved, and this closes the others during their countdown.
void Matchmaker::check_run_later(PlayerId player, std::string room) {
  constexpr Seconds kTimeToSave{1};
  unchecked_runs_.push_back({lobby().now() + kTimeToSave, player, std::move(room)});
  if (!run_check_timer_) run_check_timer_ = lobby().make_timer();
  run_check_timer_->set(unchecked_runs_.front().check_at, [this] { check_oldest_run(); });
}

void Matchmaker::check_oldest_run() {
  const UncheckedRun run = std::move(unchecked_runs_.front());
  unchecked_runs_.pop_front();
  if (!unchecked_runs_.empty())
    run_check_timer_->set(unchecked_runs_.front().check_at, [this] { check_oldest_run(); });
  const auto look_up = [this, run] { return parts_.stored_rooms->next_daily_run(run.player); };
  parts_.reader.lookup(look_up, [this, run](const std::optional<NextRun>& stored) {
    if (!stored || !stored->unfinished || name_key(stored->room) == name_key(run.room)) return;
    lobby().post([this, run] {
      const Directory::Entry* room = directory_.named(run.room);
      if (room != nullptr && room->listing.runner == run.player)
        close(*room, "your run has started in another room");
    });
  });
}

}  // namespace snakepit::server
