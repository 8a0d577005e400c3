#include "server/room/room.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/protocol/framing.hpp"
#include "server/room/room_policy.hpp"
#include "server/room/saved_game.hpp"
#include "server/runtime/prefetch.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kTokenBytes = 16;
constexpr Duration kIdleSeatLifetime = Seconds(60);
constexpr Rate kStateChangeRate{.tokens = 10};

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
}

Room::Room(RoomId id, const saved::Checkpoint& checkpoint, const RoomContext& context)
    : data_(load_checkpoint(id, checkpoint, TickSchedule(context.phase))),
      persistence_(context.commit_policy, data_),
      context_(context) {}

// Ticks.

void Room::turn(const Subscriber& from, Direction direction, Tick aimed_at) {
  Member* member = data_.roster.member_of(from);
  if (member != nullptr && data_.has_snake(*member))
    member->steering.request(data_.game, member->seat, direction, aimed_at);
}

std::optional<Time> Room::deadline() const {
  const std::optional<Time> next_tick = data_.schedule.due();
  if (next_tick && all_moves_received(data_)) return Time{};
  return earlier(earlier(next_tick, flush_at_), earlier(persistence_.deadline(), data_.lifecycle.deadline()));
}

void Room::advance(Time now, TickScratch& scratch, Write* write, Outbox& outbox) {
  run_timers(now);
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
  if (write == nullptr) return persistence_.skip_write();
  persistence_.write(data_, ticks ? &inputs : nullptr, std::move(roster), now, *write);
}

void Room::prefetch() const {
  server::prefetch(this, 1);
  server::prefetch(data_.roster.members.data(), data_.roster.members.size());
  server::prefetch(data_.game.snakes.data(), data_.game.snakes.size());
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
  if (data_.config.settings.hold() && between_matches(data_.game) &&
      data_.game.progress.phase == Phase::MatchOver) {
    data_.roster.started = false;
    for (Member& member : data_.roster.members) member.ready = false;
    persistence_.request_checkpoint();
    broadcaster_.mark_state_changed();
    listing_changed_ = true;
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
  roster.spectators.push_back({{joiner.subscriber}, joiner.player, joiner.capabilities});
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
    member = &roster.add(joiner.player, joiner.kind);
    member->player = joiner.player;
  } else if (const Connected* old = member->connection()) {
    broadcaster_.evict(old->subscriber,
                       {pb::ERROR_CODE_SEAT_MOVED, "Your seat was taken up on another connection."});
  }
  // A token that was just used stays valid, because the client may never receive this answer.
  const std::string token =
      member->token_digest == digest(joiner.token) ? joiner.token : random_bytes(kTokenBytes);
  member->token_digest = digest(token);
  member->presence = Connected{joiner.subscriber};
  member->capabilities = joiner.capabilities;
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

// Closes, suspends or starts the room as its members now require, and fills free seats with house bots.
void Room::on_roster_changed(Time now) {
  Roster& roster = data_.roster;
  mark_changed(now);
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
  roster.add_house_bots(std::min(static_cast<int>(data_.config.settings.house_bots()),
                                 data_.config.rules.seats - roster.players()));
  roster.started |= all_ready(data_);
}

// Requests.

std::optional<pb::RoomSettings> Room::request(const Subscriber& from, const pb::ClientMessage& message,
                                              Time now) {
  Member* member = data_.roster.member_of(from);
  Spectator* spectator = member != nullptr ? nullptr : data_.roster.spectator_of(from);
  if (member == nullptr && spectator == nullptr) return std::nullopt;
  std::optional<Error> error =
      check_request(data_, member != nullptr ? member->player : spectator->player, member, message);
  if (!error && message.has_configure()) {
    pb::RoomSettings settings = message.configure().settings();
    if (settings.seats() == 0) settings.set_seats(data_.config.settings.seats());
    if (!settings.has_house_bots()) settings.set_house_bots(data_.config.settings.house_bots());
    return settings;
  }
  if (!error)
    error = apply_request(member, member != nullptr ? *member->connection() : spectator->connection, message,
                          now);
  if (error) refuse(from, message.request_id(), *error, now);
  return std::nullopt;
}

void Room::refuse(const Subscriber& from, std::uint32_t request_id, const Error& error, Time now) {
  broadcaster_.reply(from, error_frame(error, ErrorEffect::Stays, request_id));
  schedule_flush(now);
}

std::optional<Error> Room::apply_request(Member* member, Connected& from, const pb::ClientMessage& message,
                                         Time now) {
  // Ready means something only while a match is held.
  if (message.has_ready() && (data_.roster.started || member->ready == message.ready().ready()))
    return std::nullopt;
  const bool changes_state = message.has_ready() || message.has_start() || message.has_pause();
  if (changes_state && !from.state_changes.take(kStateChangeRate, now))
    return Error{pb::ERROR_CODE_UNAVAILABLE, "You are changing that too often. Wait a moment."};
  switch (message.body_case()) {
    case pb::ClientMessage::kResync:
      from.needs_keyframe = true;
      from.resync_request_id = message.request_id();
      schedule_flush(now);
      break;
    case pb::ClientMessage::kRespawn:
      member->wants_respawn = data_.game.snakes[member->seat].state == SnakeState::Dead;
      break;
    case pb::ClientMessage::kReady:
      member->ready = message.ready().ready();
      on_roster_changed(now);
      break;
    case pb::ClientMessage::kStart:
      data_.roster.started = true;
      mark_changed(now);
      break;
    case pb::ClientMessage::kPause:
      set_paused(message.pause().paused(), now);
      mark_changed(now);
      break;
    case pb::ClientMessage::kKick: return kick(message.kick(), now);
    default: break;
  }
  return std::nullopt;
}

std::optional<Error> Room::kick(const pb::Kick& request, Time now) {
  Roster& roster = data_.roster;
  Member* member = request.seat() < kMaxSeats ? roster.at(static_cast<SeatId>(request.seat())) : nullptr;
  if (member == nullptr) return Error{pb::ERROR_CODE_NOT_ALLOWED, "Nobody is in that seat."};
  if (!request.name().empty() && request.name() != member->name)
    return Error{pb::ERROR_CODE_NOT_ALLOWED,
                 fmt::format("That player has left: {} has the seat now.", member->name)};
  if (member->kind == PlayerKind::House) {
    data_.config.settings.set_house_bots(roster.house_bots() - 1);
    persistence_.request_checkpoint();
  } else if (member->player != roster.host) {
    roster.ban(member->player, data_.acting_host() == roster.host);
  }
  if (const Connected* connection = member->connection())
    broadcaster_.evict(connection->subscriber,
                       {pb::ERROR_CODE_KICKED, "The host has put you out of the room."});
  release_seat(member->seat);
  on_roster_changed(now);
  return std::nullopt;
}

void Room::configure(const Subscriber& from, std::uint32_t request_id, ConfigResult result, Time now) {
  listing_changed_ = true;  // The lobby has reserved the new config's work, and must hear if it is not used.
  if (data_.roster.member_of(from) == nullptr && data_.roster.spectator_of(from) == nullptr) return;
  if (const Error* error = std::get_if<Error>(&result)) return refuse(from, request_id, *error, now);
  auto& config = std::get<RoomConfig>(result);
  if (const std::optional<Error> error = check_new_config(data_, config))
    return refuse(from, request_id, *error, now);
  persistence_.scorer(data_).on_abandon();
  persistence_.discard_segment();
  persistence_.request_checkpoint();
  data_.start_new_game(std::move(config));
  evict_outdated_clients();
  on_roster_changed(now);
}

// Call it only between games: the players that it removes are not scored.
void Room::evict_outdated_clients() {
  const auto evicted = [&](const Connected& connection, const std::vector<std::string>& capabilities) {
    const std::optional<Error> error = check_capabilities(data_, capabilities);
    if (error) broadcaster_.evict(connection.subscriber, *error);
    return error.has_value();
  };
  std::erase_if(data_.roster.members,
                [&](Member& m) { return m.connected() && evicted(*m.connection(), m.capabilities); });
  std::erase_if(data_.roster.spectators,
                [&](const Spectator& s) { return evicted(s.connection, s.capabilities); });
}

void Room::set_paused(bool paused, Time now) {
  const bool unpaused = std::exchange(data_.roster.paused, paused) && !paused;
  // The other players cannot know when the host will unpause.
  if (unpaused && data_.activity() == Activity::Running && data_.roster.connected() > 1) count_down(now);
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
