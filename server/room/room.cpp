#include "server/room/room.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/protocol/framing.hpp"
#include "server/room/match/match_results.hpp"
#include "server/room/people/lineup.hpp"
#include "server/room/people/moderation.hpp"
#include "server/room/people/room_policy.hpp"
#include "server/room/saving/saved_game.hpp"
#include "server/runtime/prefetch.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kTokenBytes = 16;
constexpr Duration kIdleSeatLifetime = Seconds(60);

std::optional<Time> earlier(std::optional<Time> a, std::optional<Time> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

}  // namespace

Room::Room(RoomId id, NewRoom room, const RoomContext& context)
    : data_{.game = new_game(room.config.rules, room.config.seed),
            .roster = {.host = room.kind == RoomKind::Hosted ? room.creator : "",
                       .started = !room.config.settings.hold()},
            .schedule = TickSchedule(context.phase),
            .kind = room.kind,
            .id = id,
            .config = std::move(room.config),
            .name = std::move(room.name),
            .password_digest = std::move(room.password_digest)},
      persistence_(context.commit_policy),
      context_(context) {
  data_.config.ranked &= data_.publishes_results();
  data_.server_allows_chat = context.defaults.chat;
}

Room::Room(RoomId id, const saved::Checkpoint& checkpoint, const RoomContext& context)
    : data_(load_checkpoint(id, checkpoint, TickSchedule(context.phase))),
      persistence_(context.commit_policy, data_),
      context_(context) {
  data_.server_allows_chat = context.defaults.chat;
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
  return earlier(earlier(next_tick, flush_at_), earlier(persistence_.deadline(), data_.lifecycle.deadline()));
}

void Room::advance(Time now, TickScratch& scratch, Write* write, Outbox& outbox) {
  run_timers(now);
  if (std::optional<RoomConfig> next = closed() ? std::nullopt : advance_cup(data_)) {
    start_game(std::move(*next), now);
    // The podium stays up until the players want another cup.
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
      broadcaster_.queue_broadcast(data_, persistence_.status(), ticks ? &scratch.snapshot : nullptr, outbox);
  persistence_.record(data_, stream);
  if (ticks) persistence_.scorer(data_).after_tick(inputs, scratch.events);
  write == nullptr ? persistence_.skip_write()
                   : persistence_.write(data_, ticks ? &inputs : nullptr, std::move(roster), now, *write);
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
    mark_changed(now);
  }
  if (!flush_at_ || data_.activity() != Activity::Running) return;
  for (std::size_t i = data_.roster.members.size(); i-- > 0;) {
    Member& member = data_.roster.members[i];
    if (!member.away() || data_.has_snake(member) || now - member.absence()->since < kIdleSeatLifetime)
      continue;
    release_seat(member.seat);
    return on_roster_changed(now);
  }
}

void Room::after_tick(const Inputs& inputs, const Events& events, Time now) {
  // A round's replay starts at a keyframe of its own, and a held match must not restart after a crash.
  if (events.redraw || events.round_over || events.match_over) persistence_.request_checkpoint();
  if (events.match_over) broadcaster_.mark_results_changed();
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
    Away& absence = *member.absence();
    if (data_.has_snake(member)) {
      absence.since = now;
    } else {
      absence.reason = Away::Reason::Idle;
    }
    // The next advance() releases the seat, so that the journal has the roster change before that tick.
    if (now - absence.since >= kIdleSeatLifetime) schedule_flush(now);
  }
  schedule_next_tick(data_, now);
  start_or_stop_ticks(data_, now);
}

// Joining and leaving.

std::optional<Error> Room::join(const Joiner& joiner, Time now) {
  if (std::optional<Error> error = check_join(data_, joiner)) {
    // The room may have been made for this joiner.
    if (data_.roster.members.empty() && data_.roster.spectators.empty()) close(now);
    return error;
  }
  if (!joiner.player.empty() && joiner.player == data_.roster.host) {
    data_.roster.banned_by_acting_host.clear();
    mark_changed(now);
  }
  joiner.watch ? add_spectator(joiner, now) : take_seat(joiner, now);
  return std::nullopt;
}

void Room::add_spectator(const Joiner& joiner, Time now) {
  Roster& roster = data_.roster;
  roster.spectators.push_back({{joiner.subscriber}, joiner.player});
  broadcaster_.reply(joiner.subscriber, joined_frame(data_, joiner.request_id));
  listing_changed_ = true;
  schedule_flush(now);
  const bool suspended = data_.lifecycle.is<Lifecycle::Suspended>();
  if (roster.players() == 0 && (suspended || roster.spectators.size() == 1)) {
    resume(now);
    on_roster_changed(now);
  } else if (suspended) {
    data_.lifecycle.suspend_until(now + lifetime());
  }
}

void Room::take_seat(const Joiner& joiner, Time now) {
  Roster& roster = data_.roster;
  Member* member = roster.seat_kept_for(joiner);
  const bool resumed = member != nullptr;
  if (!resumed) {
    if (std::ssize(roster.members) == data_.config.rules.seats) {
      const auto house_bot = [](const Member& m) { return m.kind == PlayerKind::House; };
      release_seat(std::find_if(roster.members.rbegin(), roster.members.rend(), house_bot)->seat);
    }
    member = &roster.add(name_in_room(roster, joiner.player), joiner.kind);
    member->player = joiner.player;
    note_admitted(roster, joiner.player);
  } else if (const Connected* old = member->connection()) {
    broadcaster_.evict(old->subscriber,
                       {pb::ERROR_CODE_SEAT_MOVED, "Your seat was taken up on another connection."});
  }
  // A token that was just used stays valid, because the client may never receive this answer.
  const std::string token =
      member->token_digest == digest(joiner.token) ? joiner.token : random_bytes(kTokenBytes);
  member->token_digest = digest(token);
  member->presence = Connected{joiner.subscriber};
  member->address = joiner.address;
  broadcaster_.reply(joiner.subscriber,
                     joined_frame(data_, joiner.request_id, SeatGrant{member->seat, token, resumed}));
  resume(now);
  on_roster_changed(now);
}

void Room::leave(const Subscriber& subscriber, LeaveReason how, Time now) {
  Roster& roster = data_.roster;
  if (Member* member = roster.member_of(subscriber)) {
    member->presence = Away{.since = now};
    member->steering.clear_queue();
    if (const std::optional<Away::Reason> reason = reason_to_keep_seat(data_, *member, how, has_store())) {
      member->absence()->reason = *reason;
    } else {
      release_seat(member->seat);
    }
    on_roster_changed(now);
  } else if (const Spectator* spectator = roster.spectator_of(subscriber)) {
    const std::string host = data_.acting_host();
    roster.spectators.erase(roster.spectators.begin() + (spectator - roster.spectators.data()));
    listing_changed_ = true;
    if (data_.acting_host() != host || (roster.spectators.empty() && roster.connected() == 0))
      on_roster_changed(now);
  }
}

void Room::release_kept_seats(const std::string& player, Time now) {
  for (std::size_t i = data_.roster.members.size(); i-- > 0;) {
    const Member& member = data_.roster.members[i];
    if (member.away() && member.player == player) release_seat(member.seat);
  }
  if (!closed()) on_roster_changed(now);
}

void Room::release_seat(SeatId seat) {
  persistence_.scorer(data_).on_leave(*data_.roster.at(seat));
  std::erase_if(data_.roster.members, [&](const Member& m) { return m.seat == seat; });
}

// Closes, suspends or starts the room as its members now require, and arranges its house bots, teams and
// looks.
void Room::on_roster_changed(Time now) {
  Roster& roster = data_.roster;
  mark_changed(now);
  arrange_lineup(data_);
  if (roster.connected() == 0) {
    if (roster.players() == 0 && roster.spectators.empty()) return close(now);
    const bool game_to_keep =
        roster.count([&](const Member& m) { return m.away() && (data_.has_snake(m) || m.dropped()); }) > 0;
    if (game_to_keep || roster.spectators.empty()) return data_.lifecycle.suspend_until(now + lifetime());
  }
  if (data_.lifecycle.is<Lifecycle::Gathering>() &&
      roster.count([](const Member& m) { return m.dropped(); }) == 0)
    count_down(now);

  // A room that a nameless spectator made goes to its first player.
  if (roster.host.empty()) roster.host = data_.acting_host();
  // Without a host a pause lasts only while its player is alone, since nobody else could end it.
  if (data_.kind != RoomKind::Hosted && !roster.one_person_alone()) set_paused(false, now);
  while (const Member* spare = spare_house_bot(data_)) release_seat(spare->seat);
  roster.add_house_bots(wanted_house_bots(data_));
  arrange_lineup(data_);
  roster.started |= all_ready(data_);
}

void Room::start_game(RoomConfig config, Time now) {
  persistence_.discard_segment();
  persistence_.request_checkpoint();
  data_.start_new_game(std::move(config));
  on_roster_changed(now);
}

// Suspending, resuming and closing.

bool Room::mark_restored(SuspendCause cause) {
  const bool in_use = data_.roster.players() == 0 || data_.roster.connected() > 0;
  data_.lifecycle.restore(cause);
  for (Member& member : data_.roster.members) {
    if (member.connected()) member.presence = Away{Away::Reason::Dropped};
  }
  return in_use;
}

void Room::resume(Time now) {
  if (!data_.lifecycle.is<Lifecycle::Suspended>()) return;
  Roster& roster = data_.roster;
  for (Member& member : roster.members) {
    if (Away* absence = member.absence()) absence->since = now;
  }
  const bool was_moving =
      roster.started && !roster.paused && (!data_.game.placed().empty() || roster.players() > 1);
  was_moving ? data_.lifecycle.gather(now) : data_.lifecycle.activate();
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
  persistence_.request_checkpoint();
  listing_changed_ = true;
  schedule_flush(now);
}

bool Room::can_unload() const {
  const bool unwatched = data_.lifecycle.is<Lifecycle::Suspended>() && data_.roster.spectators.empty();
  return (closed() || unwatched) && !flush_at_ && persistence_.settled();
}

Seconds Room::lifetime() const { return suspended_lifetime(data_, has_store()); }

// The store.

void Room::committed() {
  const bool recovered = persistence_.committed();
  if (recovered) broadcaster_.mark_state_changed();
  if (recovered || persistence_.has_results()) schedule_flush(Time{});
}

void Room::mark_unsaved(Time now) {
  if (!persistence_.mark_unsaved()) return;
  broadcaster_.mark_state_changed();
  flush_at_ = now;
}

void Room::checkpoint_soon(Time now) {
  persistence_.request_checkpoint();
  flush_at_ = now;
}

void Room::replay(const saved::Entry& entry, TickScratch& scratch) {
  if (!persistence_.recording()) persistence_.record(data_, {});
  std::string stream;
  if (entry.has_roster()) {
    data_.roster = load_roster(entry.roster(), data_.config.rules.seats);
    append_room_state(stream, data_, persistence_.status());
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
