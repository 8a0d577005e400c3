// What those in a room may ask of it, turns apart.
#include <fmt/core.h>

#include "common/base/crypto.hpp"
#include "server/room/room.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxBanned = 256;

Error not_allowed(std::string sentence) { return {pb::ERROR_CODE_NOT_ALLOWED, std::move(sentence)}; }

}  // namespace

void Room::request(const Subscriber& from, const pb::ClientMessage& message, Time now) {
  Member* member = roster_.heard_on(from);
  const auto spectator = member != nullptr
                             ? spectators_.end()
                             : std::find_if(spectators_.begin(), spectators_.end(),
                                            [&](const Spectator& s) { return s.subscriber == from; });
  if (member == nullptr && spectator == spectators_.end()) return;
  const std::string& player = member != nullptr ? member->player : spectator->player;
  const bool lone_person =
      member != nullptr && member->kind == PlayerKind::Person &&
      roster_.count([](const Member& m) { return m.listener && m.kind == PlayerKind::Person; }) == 1;

  std::optional<Error> refusal;
  if (message.has_resync()) {
    if (member == nullptr) spectator->needs_sync = true;
    if (member != nullptr) member->listener = Listener{from};
    attend(now);
  } else if (message.has_respawn() || message.has_ready()) {
    if (member == nullptr) {
      refusal = not_allowed("You are only watching. Join the room to play.");
    } else if (message.has_respawn()) {
      member->wants_respawn = game_.snakes[member->seat].state == SnakeState::Dead;
    } else if (std::exchange(member->ready, message.ready().ready()) != member->ready) {
      take_stock(now);
    }
  } else if ((!player.empty() && player == acting_host()) || (message.has_pause() && lone_person)) {
    refusal = host_request(message, now);
  } else {
    refusal = not_allowed(message.has_pause() ? "Only the host can pause while others are playing."
                          : hostless_         ? "This room has no host. Make a room of your own for that."
                                      : fmt::format("Only the host, {}, can do that.", acting_host()));
  }
  if (!refusal) return;
  letters_.push_back({from, DeliveryKind::Reply, error_frame(*refusal, ErrorEffect::Stays)});
  attend(now);
}

std::optional<Error> Room::host_request(const pb::ClientMessage& message, Time now) {
  if (message.has_kick()) return kick(message.kick().seat(), now);
  if (message.has_configure()) return configure(message.configure().settings(), now);
  if (message.has_pause()) pause(message.pause().paused(), now);
  roster_.started |= message.has_start();
  roster_changed(now);
  return std::nullopt;
}

std::optional<Error> Room::kick(std::uint32_t seat, Time now) {
  const Member* member = seat < kMaxSeats ? roster_.at(static_cast<SeatId>(seat)) : nullptr;
  if (member == nullptr) return not_allowed("Nobody is in that seat.");
  if (member->kind == PlayerKind::House) {
    plan_.settings.set_house_bots(roster_.house_bots() - 1);
    needs_checkpoint_ = true;
  } else if (member->player != roster_.host) {
    if (roster_.banned.size() == kMaxBanned) roster_.banned.erase(roster_.banned.begin());
    roster_.banned.push_back(member->player);
  }
  if (member->listener) {
    letters_.push_back({member->listener->subscriber, DeliveryKind::Eviction,
                        error_frame({pb::ERROR_CODE_KICKED, "The host has put you out of the room."},
                                    ErrorEffect::Outside)});
  }
  release(member->seat);
  take_stock(now);
  return std::nullopt;
}

std::optional<Error> Room::configure(pb::RoomSettings settings, Time now) {
  if (settings.seats() == 0) settings.set_seats(plan_.settings.seats());
  if (!settings.has_house_bots()) settings.set_house_bots(plan_.settings.house_bots());
  RoomConfig plan;
  try {
    plan = make_room_config(settings, venue_.house, secret_seed());
  } catch (const std::invalid_argument& error) {
    return Error{pb::ERROR_CODE_BAD_SETTINGS, error.what()};
  }
  for (const Member& member : roster_.members) {
    if (member.kind == PlayerKind::House || member.seat < plan.rules.seats) continue;
    return Error{pb::ERROR_CODE_BAD_SETTINGS,
                 fmt::format("That would unseat {}: keep at least {} seats.", member.name, member.seat + 1)};
  }
  const auto growth = static_cast<std::int64_t>(room_bytes(plan.rules) - room_bytes(plan_.rules));
  if (venue_.budget != nullptr && !venue_.budget->affords(growth))
    return Error{pb::ERROR_CODE_UNAVAILABLE, "The server has no memory to spare for a room that large."};
  plan.ranked &= !secret();
  scorer().abandoning();
  const Tick tick = game_.tick + 1;
  plan_ = std::move(plan);
  game_ = new_game(plan_.rules, plan_.seed);
  game_.tick = tick;
  std::erase_if(roster_.members, [](const Member& m) { return m.kind == PlayerKind::House; });
  for (Member& member : roster_.members) {
    member.in_game = member.ready = member.awaited = false;
    if (member.listener) member.listener->needs_sync = true;
  }
  for (Spectator& spectator : spectators_) spectator.needs_sync = true;
  roster_.started = !plan_.settings.hold();
  roster_.paused = false;
  reel_ = {};
  pace_.stop(period());
  needs_checkpoint_ = true;
  take_stock(now);
  return std::nullopt;
}

void Room::pause(bool paused, Time now) {
  const bool lifted = std::exchange(roster_.paused, paused) && !paused;
  // The others do not know when the host will press the key.
  if (lifted && sleep_ == Sleep::Awake && roster_.started && roster_.connected() > 1) count_down(now);
}

// It waits for those who dropped only where there is a host who can start without them.
void Room::start_if_ready() {
  roster_.started |= roster_.connected() > 0 && roster_.count([&](const Member& m) {
    return (m.listener || (m.awaited && !hostless_)) && !m.ready;
  }) == 0;
}

}  // namespace snakepit::server
