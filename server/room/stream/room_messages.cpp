#include "server/room/stream/room_messages.hpp"

#include "common/protocol/convert.hpp"
#include "common/protocol/framing.hpp"
#include "common/snapshot/snapshot.hpp"
#include "server/room/state/room_keys.hpp"

namespace snakepit::server {
namespace {

void write_kicked(const Roster& roster, pb::RoomState& state) {
  constexpr int kMostShown = 32;
  for (auto known = roster.participants.rbegin();
       known != roster.participants.rend() && state.kicked_size() < kMostShown; ++known) {
    if (known->kicked()) state.add_kicked(roster.label_of({known->player()}));
  }
}

void write_watchers(const Roster& roster, pb::Permissions& out) {
  constexpr int kMostNamed = 64;
  for (auto spectator = roster.spectators.rbegin(); spectator != roster.spectators.rend(); ++spectator) {
    const NamedPlayer& player = spectator->player;
    if (player.id == roster.owner) continue;
    if (player.id == 0 || out.watchers_size() == kMostNamed) {
      out.set_other_watchers(out.other_watchers() + 1);
    } else if (std::none_of(out.watchers().begin(), out.watchers().end(),
                            [&](const pb::Watcher& w) { return w.player() == player.id; })) {
      pb::Watcher& watcher = *out.add_watchers();
      watcher.set_player(player.id);
      watcher.set_name(roster.label_of(player));
    }
  }
}

// Who needs no password.
std::vector<PlayerId> invited_players(const Roster& roster) {
  std::vector<PlayerId> invited{roster.owner};
  for (const Member& member : roster.members) invited.push_back(member.player);
  for (const Participant& known : roster.participants) {
    if (known.invited()) invited.push_back(known.player());
  }
  std::erase(invited, 0);
  return invited;
}

// Quick matches look a cup up by its first mode.
std::string quick_key_of(pb::RoomSettings settings) {
  if (!settings.cup().empty()) settings.set_mode(settings.cup(0));
  return settings.SerializeAsString();
}

}  // namespace

void append_room_state(std::string& out, const RoomData& room, std::uint32_t request_id) {
  pb::ServerMessage message;
  message.set_request_id(request_id);
  pb::RoomState& state = *message.mutable_room();
  state.set_name(room.name);
  *state.mutable_settings() = room.config.settings;
  state.mutable_settings()->clear_seed();
  state.mutable_settings()->clear_map_text();
  state.set_activity(static_cast<pb::Activity>(room.activity()));
  if (const auto until = room.lifecycle.deadline(); until && !room.lifecycle.is<Lifecycle::Suspended>())
    state.set_until_us(micros_of(*until));
  if (room.roster.starts_at && room.activity() == Activity::Waiting)
    state.set_until_us(micros_of(*room.roster.starts_at));
  const PlayerId host = room.roster.acting_host != 0 ? room.roster.acting_host : room.roster.owner;
  for (const Member& member : room.roster.members) {
    pb::Member& shown = *state.add_members();
    shown.set_seat(member.seat);
    shown.set_name(member.name);
    shown.set_kind(static_cast<pb::PlayerKind>(member.kind));
    shown.set_ready(member.ready || member.kind == PlayerKind::House);
    shown.set_away(member.away() || member.silent());
    to_wire(member.look.value_or(SnakeLook{}), *shown.mutable_look());
    shown.set_team(member.team);
    shown.set_host(host != 0 && member.player == host);
    shown.set_muted(room.roster.is_muted(member.player));
    shown.set_player(member.player);
    if (room.game.snakes[member.seat].state != SnakeState::Dead) continue;
    shown.set_cause(static_cast<pb::Cause>(member.record.cause));
    shown.set_killer(member.record.killer);
    shown.set_ground(static_cast<pb::Ground>(member.record.ground));
  }
  if (const Participant* known = room.roster.participant(host)) state.set_host(known->name());
  state.set_owner(room.roster.label_of({room.roster.owner}));
  state.set_lasts(room.lasts);
  state.set_entry_locked(room.roster.entry_locked);
  state.set_chat(room.chat_on());
  write_kicked(room.roster, state);
  if (!room.config.settings.cup().empty()) state.set_cup_game(room.cup.game() + 1);
  state.set_ranked(room.config.ranked && room.server_has_store);
  if (const auto& run = room.config.daily) {
    state.mutable_daily()->set_day(date_of(run->day()));
    state.mutable_daily()->set_attempt(run->attempt());
  }
  state.set_leaderboard(room.config.leaderboard);
  state.set_map_name(room.config.map_name);
  state.set_on_map(room.config.rules.map != nullptr);
  state.set_locked(!room.password_digest.empty());
  append_frame(out, message);
}

void append_schedule(std::string& out, const RoomData& room) {
  pb::ServerMessage message;
  room.schedule.write(room.game.tick + 1, *message.mutable_schedule());
  append_frame(out, message);
}

void append_keyframe(std::string& out, const RoomData& room) {
  pb::ServerMessage message;
  write_keyframe(room.game, *message.mutable_keyframe());
  append_frame(out, message);
}

std::string sync_frames(const RoomData& room) {
  std::string frames;
  append_room_state(frames, room);
  append_schedule(frames, room);
  append_keyframe(frames, room);
  return frames;
}

std::string joined_frame(const RoomData& room, std::uint32_t request_id,
                         const std::optional<SeatGrant>& grant) {
  pb::ServerMessage message;
  pb::Joined& joined = *message.mutable_joined();
  message.set_request_id(request_id);
  joined.set_room(room.name);
  joined.set_quick(room.kind == RoomKind::Quick);
  joined.set_invite_key(room.invite_key);
  joined.set_code(room_code(room.name, room.invite_key));
  if (grant) {
    joined.set_seat(grant->seat);
    joined.set_token(grant->token);
    joined.set_resumed(grant->resumed);
  }
  return frame(message);
}

std::string results_frame(const RoomData& room) {
  pb::ServerMessage message;
  pb::Results& results = *message.mutable_results() = room.results.value();
  if (results.cup_games() != 0) *results.mutable_cup_standings() = room.cup.players();
  return frame(message);
}

std::string permissions_frame(const RoomData& room, const Permissions& permissions) {
  pb::ServerMessage message;
  permissions.write(*message.mutable_permissions());
  if (permissions.role() == Role::Owner) write_watchers(room.roster, *message.mutable_permissions());
  return frame(message);
}

std::string invite_frame(const RoomData& room) {
  pb::ServerMessage message;
  message.mutable_invite()->set_key(room.invite_key);
  message.mutable_invite()->set_code(room_code(room.name, room.invite_key));
  return frame(message);
}

Listing room_listing(const RoomData& room) {
  const RoomConfig& config = room.config;
  const bool locked = !room.password_digest.empty();
  Listing listing{.quick_key = room.kind == RoomKind::Quick ? quick_key_of(config.settings) : "",
                  .code = room_code(room.name, room.invite_key),
                  .password_digest = room.password_digest,
                  .invite_key = room.invite_key,
                  .owner = room.lasts ? room.roster.owner : 0,
                  .runner = config.daily ? config.daily->player() : 0,
                  .bytes = room_bytes(config.rules),
                  .work = room_work(config, room.roster.house_bots())};
  pb::RoomSummary& summary = listing.summary;
  summary.set_name(room.name);
  summary.set_standing(room.kind == RoomKind::Standing);
  summary.set_locked(locked || room.is_hidden());
  summary.set_daily(room.kind == RoomKind::Daily);
  summary.set_mode(config.settings.mode());
  summary.set_royale(config.settings.royale());
  summary.set_activity(static_cast<pb::Activity>(room.activity()));
  summary.set_seats(config.rules.seats);
  summary.set_players(room.roster.players());
  summary.set_house_bots(room.roster.house_bots());
  summary.set_spectators(static_cast<std::uint32_t>(room.roster.spectators.size()));
  for (const Member& member : room.roster.members) {
    if (member.ranks() && member.has_game_to_resume())
      listing.away_players.emplace_back(member.player, static_cast<pb::PlayerKind>(member.kind));
  }
  if (locked) listing.invited = invited_players(room.roster);
  return listing;
}

}  // namespace snakepit::server
