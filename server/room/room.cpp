#include "server/room/room.hpp"

#include "common/protocol/framing.hpp"
#include "server/room/snapshot.hpp"
#include "server/runtime/prefetch.hpp"

namespace snakepit::server {
namespace {

constexpr Millis kHurriedTick{35};
constexpr Millis kIdleContestTick{10};
constexpr Duration kSeatKeptWithoutSnake = Seconds(60);

// A reversal is one such turn; a snake that starts side-on has another.
bool hits_neck(const Game& game, SeatId seat, Direction turn) {
  const Snake& snake = game.snakes[seat];
  const Cell cell = game.board.next(snake.head, turn);
  return game.board.contains(cell) && game.tiles[cell].snake == seat &&
         game.tiles[cell].headward == opposite(turn);
}

std::optional<Time> earlier(std::optional<Time> a, std::optional<Time> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

}  // namespace

Room::Room(RoomId id, NewRoom made, const RoomContext& venue)
    : game_(new_game(made.plan.rules, made.plan.seed)),
      roster_{.host = made.quick || made.standing ? "" : made.creator, .started = !made.plan.settings.hold()},
      pace_(venue.phase),
      hostless_(made.quick || made.standing),
      standing_(made.standing),
      id_(id),
      venue_(venue),
      plan_(std::move(made.plan)),
      name_(std::move(made.name)),
      lock_(std::move(made.lock)) {
  plan_.ranked &= !secret();
}

void Room::advance(Time now, TickScratch& bench, Write* write_to, Outbox& outbox) {
  run_clocks(now);
  keep_pace(now);
  const bool ticks = pace_.due() && (pace_.due() <= now || all_answered());
  std::optional<saved::Roster> roster;
  if (std::exchange(roster_unwritten_, false) && write_to != nullptr) save_roster(roster_, roster.emplace());
  attention_at_.reset();

  const Inputs inputs = ticks ? gather_inputs() : Inputs{};
  if (ticks) {
    play_tick(inputs, bench);
    after_tick(inputs, bench.events, now);
  }
  speak(bench, ticks, outbox);
  if (ticks) scorer().after_tick(inputs, bench.events);
  if (write_to != nullptr) {
    plan_checkpoint(ticks || roster, now);
    write(ticks ? &inputs : nullptr, roster ? &*roster : nullptr, *write_to);
    return;
  }
  checkpoint_at_.reset();
  if (!venue_.stores) results_.clear();
}

void Room::prefetch() const {
  server::prefetch(this, 1);
  server::prefetch(roster_.members.data(), roster_.members.size());
  server::prefetch(game_.snakes.data(), game_.snakes.size());
}

std::optional<Time> Room::deadline() const {
  if (pace_.due() && all_answered()) return Time{};
  return earlier(earlier(pace_.due(), checkpoint_at_), earlier(attention_at_, sleep_ends_at_));
}

void Room::turn(const Subscriber& from, Direction direction, Tick aimed_at) {
  Member* member = roster_.heard_on(from);
  if (member == nullptr || !in_play(*member)) return;
  const Snake& snake = game_.snakes[member->seat];
  if (aimed_at > game_.tick) {
    member->aimed = {aimed_at, direction};
  } else if (aimed_at == 0) {
    // Once a snake has moved, only a reversal leads to its neck, and the queue drops those.
    const bool unmoved = game_.tick <= snake.born_at + game_.rules.countdown_ticks;
    if (unmoved && member->turns.size() == 0 && hits_neck(game_, member->seat, direction)) return;
    member->turns.push(direction, snake.cells > 1 ? std::optional(snake.heading) : std::nullopt);
  }
}

Activity Room::activity() const {
  switch (sleep_) {
    case Sleep::Suspended: return Activity::Suspended;
    case Sleep::Gathering: return Activity::Gathering;
    case Sleep::Resuming: return Activity::Resuming;
    case Sleep::Awake: break;
  }
  return !roster_.started ? Activity::Waiting : roster_.paused ? Activity::Paused : Activity::Running;
}

Millis Room::period() const {
  const Millis length = tick_length(game_);
  return players_sit_out(game_, roster_) ? std::min(length, kHurriedTick) : length;
}

void Room::keep_pace(Time now) {
  if (closed_ || activity() != Activity::Running) return pace_.stop(period());
  if (pace_.due()) return;
  if (plan_.settings.contest()) {
    // A tick that wants answers gets its whole deadline, after a pause too.
    pace_.start_at(game_.progress.phase == Phase::Playing ? now + period() : now, period());
  } else {
    pace_.start(now, period());
  }
}

bool Room::all_answered() const {
  if (!plan_.settings.contest() || game_.progress.phase != Phase::Playing) return false;
  const auto asked = [&](const Member& m) {
    return m.listener && m.in_game && game_.snakes[m.seat].state == SnakeState::Alive;
  };
  return roster_.count(asked) > 0 &&
         roster_.count([&](const Member& m) { return asked(m) && m.aimed.tick != game_.tick + 1; }) == 0;
}

Inputs Room::gather_inputs() {
  Inputs inputs{.leave = game_.seated()};
  for (Member& member : roster_.members) {
    const SeatId seat = member.seat;
    inputs.leave.remove(seat);
    if (member.away) inputs.away.add(seat);
    if (std::exchange(member.wants_respawn, false)) inputs.respawn.add(seat);
    if (!member.in_game) {
      inputs.join.add(seat);
    } else if (takes_turns(game_, seat)) {
      const bool aimed = member.aimed.tick == game_.tick + 1;
      if (aimed) member.turns.clear();
      const std::optional<Direction> turn = aimed ? member.aimed.direction : member.turns.pop();
      const Snake& snake = game_.snakes[seat];
      const bool reverses = snake.cells > 1 && turn == opposite(snake.heading);
      if (turn && !reverses && !hits_neck(game_, seat, *turn)) inputs.turn(seat, *turn);
    }
  }
  crew_.steer(game_, roster_, plan_, inputs);
  return inputs;
}

void Room::play_tick(const Inputs& inputs, TickScratch& bench) {
  step(game_, inputs, bench.events);
  write_snapshot(game_, bench.events, bench.snapshot);
  crew_.observe(bench.snapshot);
  for (Member& member : roster_.members) {
    member.in_game = true;
    if (bench.events.spawned.has(member.seat)) member.turns.clear();
  }
}

void Room::after_tick(const Inputs& inputs, const Events& events, Time now) {
  // A round's replay starts at a keyframe of its own, and a held match must not restart after a crash.
  needs_checkpoint_ |= events.redraw || events.round_over || events.match_over;
  if (plan_.settings.hold() && between_matches(game_) && game_.progress.phase == Phase::MatchOver) {
    roster_.started = false;
    for (Member& member : roster_.members) member.ready = false;
    needs_checkpoint_ = state_untold_ = listing_changed_ = true;
  }
  for (const SeatId seat : inputs.away) {
    Member& member = *roster_.at(seat);
    if (in_play(member)) {
      member.away_since = now;
    } else {
      member.awaited = member.saved_game = false;
    }
    // The seat goes on the next advance(), so that the journal has the roster change before its tick.
    if (now - member.away_since >= kSeatKeptWithoutSnake) attend(now);
  }

  if (!plan_.settings.contest()) {
    pace_.advance(now, period());
  } else {
    const bool asks = game_.progress.phase == Phase::Playing && roster_.count([&](const Member& m) {
      return m.listener && game_.snakes[m.seat].state == SnakeState::Alive;
    }) > 0;
    pace_.start_at(now + (asks                                     ? period()
                          : game_.progress.phase == Phase::Playing ? kIdleContestTick
                                                                   : Millis(1)),
                   period());
  }
  keep_pace(now);
}

void Room::run_clocks(Time now) {
  if (sleep_ends_at_ && *sleep_ends_at_ <= now) {
    sleep_ends_at_.reset();
    if (sleep_ == Sleep::Suspended) return close(now);
    if (sleep_ == Sleep::Gathering) return count_down(now);
    sleep_ = Sleep::Awake;
    roster_changed(now);
  }
  if (!attention_at_ || activity() != Activity::Running) return;
  for (std::size_t i = roster_.members.size(); i-- > 0;) {
    const Member& member = roster_.members[i];
    if (!member.away || in_play(member) || now - member.away_since < kSeatKeptWithoutSnake) continue;
    release(member.seat);
    return take_stock(now);
  }
}

void Room::attend(Time now) {
  if (!attention_at_) attention_at_ = plan_.settings.contest() ? now : on_grid(now);
}

void Room::roster_changed(Time now) {
  roster_unwritten_ = state_untold_ = listing_changed_ = true;
  attend(now);
}

}  // namespace snakepit::server
