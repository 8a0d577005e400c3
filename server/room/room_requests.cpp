// The part of Room that handles requests. One table gives each its cost, its permission and its handler.
#include <fmt/format.h>
#include "common/protocol/convert.hpp"
#include "server/room/people/chat.hpp"
#include "server/room/people/house_bots.hpp"
#include "server/room/people/looks.hpp"
#include "server/room/people/moderation.hpp"
#include "server/room/people/teams.hpp"
#include "server/room/room.hpp"

namespace snakepit::server {
namespace {

constexpr Rate kStateChangeRate{.tokens = 10};
constexpr Rate kChatRate{.tokens = 1, .period = Seconds(2), .burst = 4};

std::optional<Error> limit_state_changes(Connected& connection, Time now) {
  if (connection.state_changes.take(kStateChangeRate, now)) return std::nullopt;
  return Error{pb::ERROR_CODE_UNAVAILABLE, "You are changing that too often. Wait a moment."};
}

Error kicked() { return {pb::ERROR_CODE_KICKED, "The host has kicked you from the room."}; }

}  // namespace

struct Room::RequestRule {
  // Whether the request makes the room send its state to everyone, which has a rate limit of its own.
  enum class Broadcasts : bool { No, Yes };

  pb::ClientMessage::BodyCase kind;
  int cost;
  Action action;
  Broadcasts broadcasts;
  Outcome (Room::*handle)(const Request&);
};

const Room::RequestRule* Room::rule_for(const pb::ClientMessage& message) {
  using M = pb::ClientMessage;
  using enum RequestRule::Broadcasts;
  static constexpr RequestRule kResume{M::kPause, 1, Action::Resume, Yes, &Room::on_pause};
  static constexpr auto kRules = std::to_array<RequestRule>({
      {M::kTurn, 1, Action::Play, No, &Room::on_turn},
      {M::kResync, 10, Action::Follow, No, &Room::on_resync},
      {M::kRespawn, 1, Action::Play, No, &Room::on_respawn},
      {M::kReady, 1, Action::Play, No, &Room::on_ready},
      {M::kLook, 1, Action::Play, Yes, &Room::on_look},
      {M::kChooseTeam, 1, Action::ChooseTeam, Yes, &Room::on_choose_team},
      {M::kSay, 1, Action::Chat, No, &Room::on_say},
      {M::kShout, 1, Action::Play, No, &Room::on_shout},
      {M::kStart, 1, Action::Start, Yes, &Room::on_start},
      {M::kPause, 1, Action::Pause, Yes, &Room::on_pause},
      {M::kEndMatch, 10, Action::EndMatch, Yes, &Room::on_end_match},
      {M::kConfigure, 10, Action::Configure, No, &Room::on_configure},
      {M::kKick, 10, Action::Moderate, No, &Room::on_kick},
      {M::kModerate, 2, Action::Moderate, Yes, &Room::on_moderate},
      {M::kCloseRoom, 1, Action::Close, No, &Room::on_close},
  });
  if (message.has_pause() && !message.pause().paused()) return &kResume;
  const auto* found = std::find_if(kRules.begin(), kRules.end(),
                                   [&](const RequestRule& rule) { return rule.kind == message.body_case(); });
  return found == kRules.end() ? nullptr : found;
}

std::optional<int> Room::cost_of(const pb::ClientMessage& message) {
  const RequestRule* rule = rule_for(message);
  return rule != nullptr ? std::optional(rule->cost) : std::nullopt;
}

std::optional<pb::RoomSettings> Room::request(const Subscriber& from, const pb::ClientMessage& message,
                                              Time now) {
  const std::optional<Sender> sender = sender_of(from);
  const RequestRule* rule = rule_for(message);
  if (!sender || rule == nullptr) return std::nullopt;
  std::optional<Error> refusal = authorize(data_, {sender->player, sender->member}, rule->action);
  if (!refusal && rule->broadcasts == RequestRule::Broadcasts::Yes)
    refusal = limit_state_changes(sender->connection, now);
  Outcome outcome = refusal ? *refusal : (this->*rule->handle)({*sender, message, now});
  if (auto* settings = std::get_if<pb::RoomSettings>(&outcome)) return std::move(*settings);
  if (const Error* error = std::get_if<Error>(&outcome)) refuse(from, message.request_id(), *error, now);
  return std::nullopt;
}

void Room::refuse(const Subscriber& from, std::uint32_t request_id, const Error& error, Time now) {
  broadcaster_.reply(from, error_frame(error, ErrorEffect::Stays, request_id));
  schedule_flush(now);
}

std::optional<Room::Sender> Room::sender_of(const Subscriber& subscriber) {
  if (Member* member = data_.roster.member_of(subscriber))
    return Sender{member->player, member, *member->connection()};
  if (Spectator* spectator = data_.roster.spectator_of(subscriber))
    return Sender{spectator->player.id, nullptr, spectator->connection};
  return std::nullopt;
}

Room::Outcome Room::roster_outcome(std::optional<Error> error, Time now) {
  if (error) return std::move(*error);
  on_roster_changed(now);
  return {};
}

// Players.

// RoomScheduler calls turn() directly, since most requests are turns.
Room::Outcome Room::on_turn(const Request& request) {
  const pb::Turn& wanted = request.message.turn();
  if (const std::optional<Direction> direction = from_wire(wanted.direction()))
    turn(request.from.connection.subscriber, *direction, wanted.tick(), wanted.not_before());
  return {};
}

Room::Outcome Room::on_resync(const Request& request) {
  request.from.connection.needs_keyframe = true;
  request.from.connection.resync_request_id = request.message.request_id();
  schedule_flush(request.now);
  return {};
}

Room::Outcome Room::on_respawn(const Request& request) {
  Member& member = *request.from.member;
  member.wants_respawn = data_.game.snakes[member.seat].state == SnakeState::Dead;
  return {};
}

// A Ready that changes nothing is free, since a contest's bots send one for each game.
Room::Outcome Room::on_ready(const Request& request) {
  Member& member = *request.from.member;
  if (data_.roster.started || member.ready == request.message.ready().ready()) return {};
  const std::optional<Error> error = limit_state_changes(request.from.connection, request.now);
  if (!error) member.ready = !member.ready;
  return roster_outcome(error, request.now);
}

Room::Outcome Room::on_look(const Request& request) {
  return roster_outcome(choose_look(data_, *request.from.member, request.message.look()), request.now);
}

Room::Outcome Room::on_choose_team(const Request& request) {
  return roster_outcome(choose_team(data_, *request.from.member, request.message.choose_team().team()),
                        request.now);
}

Room::Outcome Room::on_say(const Request& request) {
  const Relayed relayed = relay_say(data_, request.from.player, request.from.member, request.message.say());
  if (const Error* error = std::get_if<Error>(&relayed)) return *error;
  if (!request.from.connection.chat.take(kChatRate, request.now))
    return Error{pb::ERROR_CODE_UNAVAILABLE, "You are sending messages too fast. Wait a moment."};
  broadcaster_.add_chat(std::get<std::string>(relayed));
  schedule_flush(request.now);
  return {};
}

Room::Outcome Room::on_shout(const Request& request) {
  Relayed relayed = relay_shout(data_, *request.from.member, request.message.shout());
  if (const Error* error = std::get_if<Error>(&relayed)) return *error;
  broadcaster_.set_shout(request.from.member->seat, std::get<std::string>(std::move(relayed)));
  return {};
}

// Hosts.

Room::Outcome Room::on_start(const Request& request) {
  data_.roster.started = true;
  return roster_outcome({}, request.now);
}

Room::Outcome Room::on_pause(const Request& request) {
  const bool paused = request.message.pause().paused();
  // The owner's pause is not a guest's to end, even if the guest paused first.
  if (paused && (!data_.roster.paused || role_of(data_.roster, request.from.player) == Role::Owner))
    data_.roster.paused_by = request.from.player;
  set_paused(paused, request.now);
  return roster_outcome({}, request.now);
}

Room::Outcome Room::on_end_match(const Request& request) {
  if (!data_.match_in_play()) return Error{pb::ERROR_CODE_NOT_ALLOWED, "No match is being played."};
  // This is no input of the journal's, so it needs a checkpoint.
  data_.game.progress.match_ends_at = data_.game.tick + 1;
  persistence_.request_checkpoint();
  for (Member& member : data_.roster.members) {
    if (Away* absence = member.absence()) *absence = {Away::Reason::Idle, absence->long_gone, request.now};
  }
  data_.roster.paused = false;
  data_.lifecycle.activate();
  return roster_outcome({}, request.now);
}

Room::Outcome Room::on_configure(const Request& request) {
  pb::RoomSettings settings = request.message.configure().settings();
  if (settings.seats() == 0) settings.set_seats(data_.config.settings.seats());
  if (!settings.has_house_bots()) settings.set_house_bots(data_.config.settings.house_bots());
  if (data_.roster.owner_is_person) give_matches_an_end(settings);
  return settings;
}

void Room::configure(const Subscriber& from, std::uint32_t request_id, ConfigResult result, Time now) {
  listing_changed_ = true;  // The lobby has reserved the new config's work, and must hear if it is not used.
  const std::optional<Sender> sender = sender_of(from);
  if (!sender) return;
  if (const Error* error = std::get_if<Error>(&result)) return refuse(from, request_id, *error, now);
  auto& config = std::get<RoomConfig>(result);
  // The room may have been handed over while the config was built.
  std::optional<Error> error = authorize(data_, {sender->player, sender->member}, Action::Configure);
  if (!error) error = check_seats_fit(data_.roster, config.rules);
  if (error) return refuse(from, request_id, *error, now);
  persistence_.scorer(data_).on_abandon();
  std::erase_if(data_.roster.members, std::mem_fn(&Member::is_house_bot));
  if (!data_.cup.players().empty()) data_.results.reset();
  data_.cup.Clear();
  start_game(std::move(config), now);
  data_.note_if_lasting();
}

Room::Outcome Room::on_kick(const Request& request) {
  const pb::Kick& wanted = request.message.kick();
  Roster& roster = data_.roster;
  PlayerId player = wanted.player();
  if (!wanted.has_player()) {
    const Member* member =
        wanted.seat() < kMaxSeats ? roster.at(static_cast<SeatId>(wanted.seat())) : nullptr;
    if (member == nullptr) return Error{pb::ERROR_CODE_NOT_ALLOWED, "Nobody is in that seat."};
    if (!wanted.name().empty() && wanted.name() != member->name)
      return Error{pb::ERROR_CODE_NOT_ALLOWED,
                   fmt::format("That player has left: {} has the seat now.", member->name)};
    if (member->is_house_bot()) {
      data_.config.settings.set_house_bots(house_bots_setting_for(data_, roster.house_bots() - 1));
      persistence_.request_checkpoint();
    }
    // The owner may remove a bot of their own, and is not kept out for it.
    if (member->is_house_bot() || member->player == roster.owner) {
      if (member->connected()) broadcaster_.evict(std::get<Connected>(member->presence).subscriber, kicked());
      release_seat(member->seat);
      return roster_outcome({}, request.now);
    }
    player = member->player;
  }
  if (player == roster.owner) return Error{pb::ERROR_CODE_NOT_ALLOWED, "You cannot kick yourself."};
  kick(player, wanted.block_address());
  on_roster_changed(request.now);
  const Participant* known = roster.participant(player);
  if (!wanted.block_address() || (known != nullptr && !known->blocked_address().empty())) return {};
  return Error{pb::ERROR_CODE_NOT_ALLOWED,
               "They are out, but their address cannot be blocked. Lock the room, or change its password."};
}

// From every seat and connection. Player 0 stands for all who watch without a name.
void Room::kick(PlayerId player, bool block_address) {
  Roster& roster = data_.roster;
  const auto note = [&](const std::string& name, const std::string& address) {
    if (player != 0) note_kick(roster, {player, name}, block_address ? address : "");
  };
  if (const Participant* known = roster.participant(player)) note(known->name(), "");
  for (std::size_t i = roster.members.size(); player != 0 && i-- > 0;) {
    Member& member = roster.members[i];
    if (member.player != player) continue;
    note(member.name, member.address);
    if (const Connected* connection = member.connection())
      broadcaster_.evict(connection->subscriber, kicked());
    release_seat(member.seat);
  }
  for (const Spectator& spectator : roster.spectators) {
    if (spectator.player.id == player) note(spectator.player.name, spectator.address);
  }
  evict_spectators([&](const Spectator& s) { return s.player.id == player; }, kicked());
  // Otherwise they would stay on in a tab with no name.
  const Participant* known = roster.participant(player);
  if (known == nullptr || !block_address) return;
  evict_spectators(
      [&](const Spectator& s) { return s.player.id == 0 && s.address == known->blocked_address(); },
      kicked());
}

Room::Outcome Room::on_moderate(const Request& request) {
  const pb::Moderate& wanted = request.message.moderate();
  // A private room does not rank, but what was scored in public counts.
  if (!wanted.password().empty() && has_scores_to_post()) post_scores(request.now);
  if (std::optional<Error> error = moderate(data_, wanted)) return *error;
  // The password, results and who owns a lasting room are not in the journal.
  if (wanted.has_password() || wanted.has_rename() || wanted.has_hand_over())
    persistence_.request_checkpoint();
  if (wanted.has_rename()) broadcaster_.mark_results_changed();
  if (!wanted.password().empty()) {
    evict_spectators([&](const Spectator& s) { return s.player.id != data_.roster.owner; },
                     {pb::ERROR_CODE_WRONG_PASSWORD, "The host has changed the room's password."});
  }
  if (wanted.has_password()) {
    const std::string invite = invite_frame(data_);
    data_.roster.for_each_connection(
        [&](const Connected& connection) { broadcaster_.reply(connection.subscriber, invite); });
    data_.note_if_lasting();
  }
  return roster_outcome({}, request.now);
}

Room::Outcome Room::on_close(const Request& request) {
  close(request.now, "its host closed it");
  return {};
}

void Room::set_paused(bool paused, Time now) {
  const bool unpaused = std::exchange(data_.roster.paused, paused) && !paused;
  // The other players cannot know when the host will unpause, and a daily course is hidden until now.
  if (unpaused && data_.activity() == Activity::Running &&
      (data_.roster.connected() > 1 || data_.kind == RoomKind::Daily))
    count_down(now);
}

}  // namespace snakepit::server
