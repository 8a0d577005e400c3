// Who enters and leaves a room, and what that does to it.
#include <fmt/core.h>

#include "common/base/crypto.hpp"
#include "common/protocol/framing.hpp"
#include "server/room/room.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kTokenBytes = 16;
// A game that is kept in a standing room keeps its settings, and keeps the room from starting afresh.
constexpr Seconds kStandingGameKeptFor = std::chrono::minutes(10);

struct Comeback {
  Duration gathering;
  Duration countdown;
};

// After a handover nobody has looked away, and clients are back at once.
constexpr Comeback comeback_after(SuspendCause kind) {
  switch (kind) {
    case SuspendCause::Failover: return {Seconds(2), Seconds(2)};
    case SuspendCause::Handover: return {Millis(600), Millis(300)};
    case SuspendCause::Long: break;
  }
  return {Seconds(10), Seconds(2)};
}

Seconds game_kept_for(PlayerKind kind) {
  if (kind == PlayerKind::Person) return std::chrono::days(30);
  return kind == PlayerKind::Bot ? std::chrono::minutes(60) : std::chrono::minutes(5);
}

}  // namespace

std::optional<Error> Room::enter(const Joiner& visitor, Time now) {
  if (std::count(roster_.banned.begin(), roster_.banned.end(), visitor.player) > 0) {
    return Error{pb::ERROR_CODE_KICKED, fmt::format("The host of {} has put you out of it.", name_)};
  }
  if (!visitor.watch) return take_seat(visitor, now);
  spectators_.push_back({{visitor.subscriber}, visitor.player});
  welcome(visitor.subscriber, nullptr, {}, false);
  listing_changed_ = true;
  state_untold_ |= !hostless_ && visitor.player == roster_.host;
  attend(now);
  if (roster_.players() == 0 && (sleep_ == Sleep::Suspended || spectators_.size() == 1)) {
    wake(now);
    take_stock(now);
  } else if (sleep_ == Sleep::Suspended && !sleep_ends_at_) {
    sleep_ends_at_ = now + kept_for();
  }
  return std::nullopt;
}

void Room::exit(const Subscriber& subscriber, LeaveReason how, Time now) {
  Member* member = roster_.heard_on(subscriber);
  if (member == nullptr) {
    const std::string host = acting_host();
    if (std::erase_if(spectators_, [&](const Spectator& s) { return s.subscriber == subscriber; }) == 0)
      return;
    listing_changed_ = true;
    if (acting_host() != host || (spectators_.empty() && roster_.connected() == 0)) take_stock(now);
    return;
  }
  member->listener.reset();
  member->away = true;
  member->turns.clear();
  member->away_since = now;
  member->awaited = how == LeaveReason::Dropped && in_play(*member);
  const Snake& snake = game_.snakes[member->seat];
  const bool begun =
      in_play(*member) && (snake.state == SnakeState::Alive || snake.total > 0 || game_.progress.round > 1);
  member->saved_game = how == LeaveReason::Quit && member->kind == PlayerKind::Person && begun &&
                       roster_.connected() == 0 && venue_.stores && !standing_;
  // Before a match starts there is nothing to keep a seat for, and an absent player would hold up the rest.
  const bool nothing_to_keep = !roster_.started && game_.progress.phase == Phase::Idle;
  if (how == LeaveReason::Quit ? !member->saved_game : nothing_to_keep) release(member->seat);
  take_stock(now);
}

bool Room::suspend(SuspendCause kind) {
  break_ = kind;
  const bool in_use =
      roster_.players() == 0 || roster_.count([](const Member& m) { return m.away; }) < roster_.players();
  sleep_ = Sleep::Suspended;
  for (Member& member : roster_.members) {
    if (member.kind != PlayerKind::House && !member.away) member.away = member.awaited = true;
  }
  return in_use;
}

Seconds Room::kept_for() const {
  Seconds kept{60};
  for (const Member& member : roster_.members) {
    if (venue_.stores && (member.awaited || member.saved_game))
      kept = std::max(kept, game_kept_for(member.kind));
  }
  return standing_ ? std::min(kept, kStandingGameKeptFor) : kept;
}

void Room::interrupted(Time now) {
  if (!closed_ && activity() == Activity::Running) count_down(now);
}

Member* Room::seat_kept_for(const Joiner& visitor) {
  const std::string token_digest = digest(visitor.token);
  Member* by_name = nullptr;
  for (Member& member : roster_.members) {
    if (member.token_digest == token_digest &&
        (member.player == visitor.player || member.kind == PlayerKind::Load)) {
      return &member;
    }
    if (member.away && member.player == visitor.player && member.kind == visitor.kind && member.ranks())
      by_name = &member;
  }
  return by_name;
}

std::optional<Error> Room::take_seat(const Joiner& visitor, Time now) {
  Member* member = seat_kept_for(visitor);
  const bool resumed = member != nullptr;
  if (!resumed) {
    if (roster_.players() == plan_.rules.seats) {
      return Error{pb::ERROR_CODE_ROOM_FULL,
                   fmt::format("{} is full. Watch it, or choose another room.", name_)};
    }
    if (std::ssize(roster_.members) == plan_.rules.seats) {
      const auto house = [](const Member& m) { return m.kind == PlayerKind::House; };
      release(std::find_if(roster_.members.rbegin(), roster_.members.rend(), house)->seat);
    }
    member = &roster_.add(visitor.player, visitor.kind);
    member->player = visitor.player;
  } else if (member->listener) {
    letters_.push_back(
        {member->listener->subscriber, DeliveryKind::Eviction,
         error_frame({pb::ERROR_CODE_SEAT_MOVED, "Your seat was taken up on another connection."},
                     ErrorEffect::Outside)});
  }
  // A token stays good while it is used: a client may never receive this answer.
  const std::string token =
      member->token_digest == digest(visitor.token) ? visitor.token : random_bytes(kTokenBytes);
  member->token_digest = digest(token);
  member->listener = Listener{visitor.subscriber};
  member->away = member->awaited = member->saved_game = false;
  welcome(visitor.subscriber, member, token, resumed);
  wake(now);
  take_stock(now);
  return std::nullopt;
}

void Room::welcome(const Subscriber& subscriber, Member* member, const std::string& token, bool resumed) {
  pb::ServerMessage message;
  pb::Joined& joined = *message.mutable_joined();
  joined.set_room(name_);
  if (member != nullptr) joined.set_seat(member->seat);
  joined.set_token(token);
  joined.set_resumed(resumed);
  letters_.push_back({subscriber, DeliveryKind::Reply, frame(message)});
}

void Room::release(SeatId seat) {
  scorer().leaving(*roster_.at(seat));
  std::erase_if(roster_.members, [&](const Member& m) { return m.seat == seat; });
}

void Room::seat_house_bots() {
  const int wanted =
      std::min(static_cast<int>(plan_.settings.house_bots()), plan_.rules.seats - roster_.players());
  for (int number = 0; roster_.house_bots() < wanted; ++number) {
    const std::string name(house_bot_name(number));
    const bool in_use = roster_.count([&](const Member& m) { return m.name == name; }) > 0;
    if (!in_use || number >= kMaxSeats) roster_.add(name, PlayerKind::House);
  }
}

void Room::wake(Time now) {
  if (sleep_ != Sleep::Suspended) return;
  for (Member& member : roster_.members) member.away_since = now;
  const bool was_moving =
      roster_.started && !roster_.paused && (!game_.placed().empty() || roster_.players() > 1);
  sleep_ = was_moving ? Sleep::Gathering : Sleep::Awake;
  sleep_ends_at_ = was_moving ? std::optional(now + comeback_after(break_).gathering) : std::nullopt;
  if (!was_moving) break_ = SuspendCause::Long;
}

void Room::count_down(Time now) {
  sleep_ = Sleep::Resuming;
  sleep_ends_at_ = now + comeback_after(std::exchange(break_, SuspendCause::Long)).countdown;
  roster_changed(now);
}

// After any change of who is here.
void Room::take_stock(Time now) {
  roster_changed(now);
  if (roster_.connected() == 0) {
    const bool game_to_keep =
        roster_.count([&](const Member& m) { return m.away && (in_play(m) || m.awaited); }) > 0;
    if (roster_.players() == 0 && spectators_.empty()) return close(now);
    if (game_to_keep || spectators_.empty()) {
      if (sleep_ != Sleep::Suspended) sleep_ends_at_ = now + kept_for();
      sleep_ = Sleep::Suspended;
      return;
    }
  }
  if (sleep_ == Sleep::Gathering && roster_.count([](const Member& m) { return m.awaited; }) == 0)
    count_down(now);

  if (roster_.count([&](const Member& m) { return m.player == roster_.host; }) == 0)
    roster_.host = acting_host();
  // With no host, only a lone person can pause, and nobody could lift it for two.
  if (hostless_ && roster_.paused &&
      roster_.count([](const Member& m) { return m.listener && m.kind == PlayerKind::Person; }) != 1) {
    pause(false, now);
  }
  seat_house_bots();
  start_if_ready();
}

// While the host is away, whoever has been seated longest stands in, so that nobody is stuck in a pause.
const std::string& Room::acting_host() const {
  const auto is_host = [&](const auto& one) { return !one.player.empty() && one.player == roster_.host; };
  const bool present = roster_.count([&](const Member& m) { return m.listener && is_host(m); }) > 0 ||
                       std::any_of(spectators_.begin(), spectators_.end(), is_host);
  const auto heir = std::find_if(roster_.members.begin(), roster_.members.end(),
                                 [](const Member& m) { return m.listener; });
  return hostless_ || present || heir == roster_.members.end() ? roster_.host : heir->player;
}

void Room::close(Time now, std::string_view why) {
  if (closed_) return;
  record({});
  scorer().abandoning();
  const std::string farewell = error_frame(
      {pb::ERROR_CODE_ROOM_CLOSED, fmt::format("The room has closed: {}.", why)}, ErrorEffect::Outside);
  for (const Spectator& spectator : spectators_)
    letters_.push_back({spectator.subscriber, DeliveryKind::Eviction, farewell});
  spectators_.clear();
  for (Member& member : roster_.members) {
    if (const auto listener = std::exchange(member.listener, std::nullopt))
      letters_.push_back({listener->subscriber, DeliveryKind::Eviction, farewell});
  }
  sleep_ends_at_.reset();
  closed_ = needs_checkpoint_ = listing_changed_ = true;
  attend(now);
}

bool Room::in_play(const Member& member) const {
  return member.in_game && on_board(game_.snakes[member.seat].state);
}

}  // namespace snakepit::server
