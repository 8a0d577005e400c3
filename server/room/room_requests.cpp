// The part of Room that handles requests other than turns.
#include <fmt/format.h>

#include "server/room/people/chat.hpp"
#include "server/room/people/lineup.hpp"
#include "server/room/people/moderation.hpp"
#include "server/room/people/room_policy.hpp"
#include "server/room/room.hpp"

namespace snakepit::server {
namespace {

constexpr Rate kStateChangeRate{.tokens = 10};
constexpr Rate kChatRate{.tokens = 1, .period = Seconds(2), .burst = 4};

}  // namespace

std::optional<pb::RoomSettings> Room::request(const Subscriber& from, const pb::ClientMessage& message,
                                              Time now) {
  Member* member = data_.roster.member_of(from);
  Spectator* spectator = member != nullptr ? nullptr : data_.roster.spectator_of(from);
  if (member == nullptr && spectator == nullptr) return std::nullopt;
  const Sender sender = member != nullptr ? Sender{member->player, member, *member->connection()}
                                          : Sender{spectator->player, nullptr, spectator->connection};
  std::optional<Error> error = check_request(data_, sender.player, member, message);
  if (!error && message.has_configure()) {
    pb::RoomSettings settings = message.configure().settings();
    if (settings.seats() == 0) settings.set_seats(data_.config.settings.seats());
    if (!settings.has_house_bots()) settings.set_house_bots(data_.config.settings.house_bots());
    return settings;
  }
  if (!error) error = apply_request(sender, message, now);
  if (error) refuse(from, message.request_id(), *error, now);
  return std::nullopt;
}

void Room::refuse(const Subscriber& from, std::uint32_t request_id, const Error& error, Time now) {
  broadcaster_.reply(from, error_frame(error, ErrorEffect::Stays, request_id));
  schedule_flush(now);
}

std::optional<Error> Room::apply_request(const Sender& from, const pb::ClientMessage& message, Time now) {
  Member* member = from.member;
  // Ready means something only while a match is held.
  if (message.has_ready() && (data_.roster.started || member->ready == message.ready().ready()))
    return std::nullopt;
  const bool changes_state = message.has_ready() || message.has_start() || message.has_pause() ||
                             message.has_look() || message.has_choose_team() || message.has_moderate();
  if (changes_state && !from.connection.state_changes.take(kStateChangeRate, now))
    return Error{pb::ERROR_CODE_UNAVAILABLE, "You are changing that too often. Wait a moment."};
  switch (message.body_case()) {
    case pb::ClientMessage::kResync:
      from.connection.needs_keyframe = true;
      from.connection.resync_request_id = message.request_id();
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
    case pb::ClientMessage::kSay:
    case pb::ClientMessage::kShout: return relay(from, message, now);
    case pb::ClientMessage::kLook:
    case pb::ClientMessage::kChooseTeam:
    case pb::ClientMessage::kModerate:
      if (std::optional<Error> error = change_roster(from, message)) return error;
      on_roster_changed(now);
      break;
    default: break;
  }
  return std::nullopt;
}

std::optional<Error> Room::change_roster(const Sender& from, const pb::ClientMessage& message) {
  if (message.has_look()) return choose_look(data_, *from.member, message.look());
  if (message.has_choose_team()) return choose_team(data_, *from.member, message.choose_team().team());
  if (std::optional<Error> error = moderate(data_, from.player, message.moderate())) return error;
  // The password and the cup's names are not in the journal.
  if (message.moderate().has_password() || message.moderate().has_rename()) persistence_.request_checkpoint();
  if (!message.moderate().password().empty()) evict_spectators();
  if (message.moderate().has_password()) {
    data_.roster.for_each_connection(
        [&](const Connected& connection) { broadcaster_.reply(connection.subscriber, invite_frame(data_)); });
  }
  return std::nullopt;
}

// The host cannot see who is watching, so they must not be given the new key.
void Room::evict_spectators() {
  std::erase_if(data_.roster.spectators, [&](const Spectator& spectator) {
    if (spectator.player == data_.roster.host) return false;
    broadcaster_.evict(spectator.connection.subscriber,
                       {pb::ERROR_CODE_WRONG_PASSWORD, "The host has changed the room's password."});
    return true;
  });
}

std::optional<Error> Room::relay(const Sender& from, const pb::ClientMessage& message, Time now) {
  Relayed relayed = message.has_say() ? relay_say(data_, from.player, from.member, message.say())
                                      : relay_shout(data_, *from.member, message.shout());
  if (const Error* error = std::get_if<Error>(&relayed)) return *error;
  auto& frame = std::get<std::string>(relayed);
  if (message.has_shout()) {
    broadcaster_.set_shout(from.member->seat, std::move(frame));
    return std::nullopt;
  }
  if (!from.connection.chat.take(kChatRate, now))
    return Error{pb::ERROR_CODE_UNAVAILABLE, "You are sending messages too fast. Wait a moment."};
  broadcaster_.add_chat(frame);
  schedule_flush(now);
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
    data_.config.settings.set_house_bots(house_bots_setting_for(data_, roster.house_bots() - 1));
    persistence_.request_checkpoint();
  } else if (member->player != roster.host) {
    roster.ban(member->player, data_.acting_host() == roster.host);
    if (request.block_address()) block_address(roster, *member);
  }
  if (const Connected* connection = member->connection())
    broadcaster_.evict(connection->subscriber,
                       {pb::ERROR_CODE_KICKED, "The host has kicked you from the room."});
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
  std::erase_if(data_.roster.members, [](const Member& m) { return m.kind == PlayerKind::House; });
  data_.cup.Clear();
  start_game(std::move(config), now);
}

void Room::set_paused(bool paused, Time now) {
  const bool unpaused = std::exchange(data_.roster.paused, paused) && !paused;
  // The other players cannot know when the host will unpause.
  if (unpaused && data_.activity() == Activity::Running && data_.roster.connected() > 1) count_down(now);
}

}  // namespace snakepit::server
