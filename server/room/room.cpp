#include "server/room/room.hpp"

#include <fmt/format.h>

#include "common/base/prefetch.hpp"
#include "common/protocol/framing.hpp"
#include "server/room/invariants.hpp"
#include "server/room/match/cup.hpp"
#include "server/room/match/match_results.hpp"
#include "server/room/people/house_bots.hpp"
#include "server/room/saving/saved_game.hpp"
#include "server/runtime/invariant.hpp"

namespace snakepit::server {

Room::Room(RoomId id, NewRoom room, const RoomContext& context)
    : data_{.game = new_game(room.config.rules, room.config.seed),
            .roster = {.started = !room.config.settings.hold()},
            .schedule = TickSchedule(context.phase),
            .kind = room.kind,
            .id = id,
            .config = std::move(room.config),
            .name = std::move(room.name),
            .password_digest = std::move(room.password_digest),
            .invite_key = std::move(room.invite_key)},
      persistence_(context.store_kind) {
  if (room.kind == RoomKind::Hosted && room.creator.id != 0) {
    data_.roster.owner = room.creator.id;
    data_.roster.owner_is_person = room.creator_is_person;
  }
  data_.config.ranked &= data_.publishes_results();
  data_.server_allows_chat = context.defaults.chat;
  data_.server_has_store = context.store_kind != StoreKind::None;
  data_.note_if_lasting();
}

Room::Room(RoomId id, const saved::Checkpoint& checkpoint, const RoomContext& context)
    : data_(load_checkpoint(id, checkpoint, TickSchedule(context.phase))),
      persistence_(context.store_kind, data_) {
  data_.server_allows_chat = context.defaults.chat;
  data_.server_has_store = context.store_kind != StoreKind::None;
}

// Ticks.

void Room::turn(const Subscriber& from, Direction direction, Tick aimed_at, Tick not_before) {
  Member* member = data_.roster.member_of(from);
  if (member != nullptr && data_.has_snake(*member))
    member->steering.request(data_.game, member->seat, direction, aimed_at, not_before);
}

std::optional<Time> Room::deadline() const {
  const std::optional<Time> next_tick = data_.schedule.due();
  if (next_tick && all_moves_received(data_)) return Time{};
  return earlier(earlier(earlier(next_tick, flush_at_), roster_due_),
                 earlier(persistence_.deadline(), data_.lifecycle.deadline()));
}

void Room::advance(Time now, TickScratch& scratch, Write& write, Outbox& outbox) {
  run_timers(now);
  if (std::optional<RoomConfig> next = closed() ? std::nullopt : advance_cup(data_)) {
    start_game(std::move(*next), now);
    // The podium stays up until the owner wants another cup.
    if (data_.cup.game() == 0 && data_.kind == RoomKind::Hosted) data_.roster.started = false;
  }
  start_or_stop_ticks(data_, now);
  const bool ticks = data_.schedule.due() && (data_.schedule.due() <= now || all_moves_received(data_));
  std::optional<saved::Roster> roster = persistence_.take_roster_change(data_);
  flush_at_.reset();

  const Inputs inputs = ticks ? gather_inputs(data_, bots_) : Inputs{};
  if (ticks) {
    play_tick(data_, bots_, inputs, scratch);
    after_tick(inputs, scratch.events, now);
  }
  const std::string_view stream =
      broadcaster_.queue_broadcast(data_, ticks ? &scratch.snapshot : nullptr, outbox);
  persistence_.record(data_, stream);
  if (ticks) persistence_.scorer(data_).after_tick(inputs, scratch.events);
  persistence_.write(data_, ticks ? &inputs : nullptr, std::move(roster), now, write);
  if (checks_invariants) check_invariants(data_);
  // House bots leave, and teams are evened out, between rounds.
  if (ticks && scratch.events.round_over &&
      (data_.game.rules.teams != 0 || spare_house_bot(data_) != nullptr))
    on_roster_changed(now);
}

void Room::prefetch_players() const {
  for (const Member& member : data_.roster.members) prefetch_start(&member);
  prefetch(data_.game.snakes.data(), data_.game.snakes.size());
}

void Room::prefetch_tiles() const {
  const Game& game = data_.game;
  for (const SeatId seat : game.seats(SnakeState::Alive)) {
    const Snake& snake = game.snakes[seat];
    const Cell ahead = game.board.next(snake.head, snake.heading);
    for (const Cell cell : {snake.head, snake.tail, ahead}) {
      if (game.board.contains(cell)) prefetch(&game.tiles[cell], 1);
    }
  }
}

void Room::run_timers(Time now) {
  if (const std::optional<Time> deadline = data_.lifecycle.deadline(); deadline && *deadline <= now) {
    if (data_.lifecycle.is<Lifecycle::Suspended>()) return close(now);
    if (data_.lifecycle.is<Lifecycle::Gathering>()) return count_down(now);
    data_.lifecycle.activate();
    on_roster_changed(now);
  }
  if (roster_due_ && *roster_due_ <= now) on_roster_changed(now);
}

void Room::after_tick(const Inputs& inputs, const Events& events, Time now) {
  // A round's replay starts at a keyframe of its own, and a held match must not restart after a crash.
  if (events.redraw || events.round_over || events.match_over) persistence_.request_checkpoint();
  if (events.match_over) broadcaster_.mark_results_changed();
  // Whether a match is in play decides what clients may offer.
  if (events.progressed && data_.kind == RoomKind::Hosted) broadcaster_.mark_permissions_changed();
  if (data_.kind == RoomKind::Daily && (events.round_over || events.match_over)) {
    data_.roster.started = false;
    mark_changed(now);
  }
  if (data_.awaits_opponent()) mark_changed(now);
  if (data_.config.settings.hold() && between_matches(data_.game) &&
      data_.game.progress.phase == Phase::MatchOver) {
    data_.roster.started = false;
    for (Member& member : data_.roster.members) member.ready = false;
    persistence_.request_checkpoint();
    broadcaster_.mark_state_changed();
    listing_changed_ = true;
    schedule_flush(now);  // A cup moves on to its next game.
  }
  for (const SeatId seat : inputs.away) {
    Member& member = *data_.roster.at(seat);
    Away* absence = member.absence();
    if (absence == nullptr) continue;
    if (data_.has_snake_in_play(member)) {
      absence->since = now;
    } else {
      absence->reason = Away::Reason::Idle;
    }
  }
  schedule_next_tick(data_, now);
  start_or_stop_ticks(data_, now);
}

void Room::start_game(RoomConfig config, Time now) {
  persistence_.discard_segment();
  persistence_.request_checkpoint();
  data_.start_new_game(std::move(config));
  on_roster_changed(now);
}

// Suspending, resuming and closing.

bool Room::mark_restored(SuspendCause cause, Time suspended_at) {
  const bool in_use = data_.roster.connected() > 0 || (data_.roster.players() == 0 && !data_.lasts);
  data_.lifecycle.restore(cause);
  const Away::Reason reason =
      data_.lasts && !data_.roster.started ? Away::Reason::Idle : Away::Reason::Dropped;
  for (Member& member : data_.roster.members) {
    if (member.connected()) member.presence = Away{reason};
    if (Away* absence = member.absence()) absence->since = suspended_at;
  }
  return in_use;
}

void Room::post_scores(Time now) {
  persistence_.record(data_, {});
  persistence_.scorer(data_).on_suspend();
  persistence_.request_checkpoint();
  schedule_flush(now);
}

void Room::resume_after_stall(Time now) {
  if (data_.activity() == Activity::Running) count_down(now);
}

void Room::count_down(Time now) {
  data_.lifecycle.count_down(now);
  mark_changed(now);
}

void Room::close(Time now, std::string_view why) {
  if (closed()) return;
  persistence_.record(data_, {});
  persistence_.scorer(data_).on_abandon();
  const Error notice{pb::ERROR_CODE_ROOM_CLOSED, fmt::format("The room has closed: {}.", why)};
  data_.roster.for_each_connection([&](const Connected& one) { broadcaster_.evict(one.subscriber, notice); });
  data_.roster.spectators.clear();
  data_.roster.members.clear();
  data_.lifecycle.close();
  roster_due_.reset();
  persistence_.request_checkpoint();
  listing_changed_ = true;
  schedule_flush(now);
}

bool Room::can_unload() const {
  const bool unwatched = data_.lifecycle.is<Lifecycle::Suspended>() && data_.roster.spectators.empty();
  return (closed() || unwatched) && !flush_at_ && persistence_.settled();
}

// The store.

void Room::committed() {
  persistence_.committed();
  if (persistence_.has_results()) schedule_flush(Time{});
}

void Room::replay(const saved::Entry& entry, TickScratch& scratch) {
  if (!persistence_.recording()) persistence_.record(data_, {});
  std::string stream;
  if (entry.has_roster()) {
    data_.roster = load_roster(entry.roster(), data_.config.rules.seats);
    append_room_state(stream, data_);
  }
  if (entry.tick() != 0) {
    play_tick(data_, bots_, load_inputs(entry, data_.config.rules), scratch);
    require_intact(data_.game.tick == entry.tick() && hash_of(data_.game) == entry.hash(),
                   "the journal does not replay to its hash");
    data_.schedule.stop(data_.tick_period());
    if (data_.schedule.take_change(data_.game.tick + 1)) append_schedule(stream, data_);
    if (persistence_.recording()) append_frame(stream, scratch.snapshot);
  }
  persistence_.record(data_, stream);
}

// The subscribers, the journal and the lobby all need to learn of a change to the roster or the lifecycle.
void Room::mark_changed(Time now) {
  broadcaster_.mark_state_changed();
  persistence_.mark_roster_changed();
  listing_changed_ = true;
  schedule_flush(now);
}

void Room::schedule_flush(Time now) {
  if (!flush_at_) flush_at_ = data_.config.settings.contest() ? now : on_grid(now);
}

}  // namespace snakepit::server
