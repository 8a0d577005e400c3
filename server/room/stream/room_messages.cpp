#include "server/room/stream/room_messages.hpp"

#include "common/protocol/convert.hpp"
#include "common/protocol/framing.hpp"
#include "common/snapshot/snapshot.hpp"
#include "server/room/people/chat.hpp"
#include "server/room/people/moderation.hpp"

namespace snakepit::server {
namespace {

void write_kicked(const Roster& roster, pb::RoomState& state) {
  constexpr int kMostShown = 32;
  for (const auto* list : {&roster.banned_by_acting_host, &roster.banned}) {
    for (auto name = list->rbegin(); name != list->rend() && state.kicked_size() < kMostShown; ++name)
      state.add_kicked(*name);
  }
}

// Quick matches look a cup up by its first mode.
std::string quick_key_of(pb::RoomSettings settings) {
  if (!settings.cup().empty()) settings.set_mode(settings.cup(0));
  return settings.SerializeAsString();
}

}  // namespace

void append_room_state(std::string& out, const RoomData& room, SaveStatus status, std::uint32_t request_id) {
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
  const std::string& host = room.acting_host();
  for (const Member& member : room.roster.members) {
    pb::Member& shown = *state.add_members();
    shown.set_seat(member.seat);
    shown.set_name(member.name);
    shown.set_kind(static_cast<pb::PlayerKind>(member.kind));
    shown.set_ready(member.ready || member.kind == PlayerKind::House);
    shown.set_away(member.away());
    to_wire(member.look.value_or(SnakeLook{}), *shown.mutable_look());
    shown.set_team(member.team);
    shown.set_host(!host.empty() && member.player == host);
    shown.set_muted(is_muted(room.roster, member.player));
  }
  state.set_host(host);
  state.set_entry_locked(room.roster.moderation.entry_locked());
  state.set_chat(chat_allowed(room));
  write_kicked(room.roster, state);
  if (!room.config.settings.cup().empty()) state.set_cup_game(room.cup.game() + 1);
  state.set_ranked(room.config.ranked && status != SaveStatus::NoStore);
  state.set_unsaved(status == SaveStatus::Unsaved);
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

std::string sync_frames(const RoomData& room, SaveStatus status) {
  std::string frames;
  append_room_state(frames, room, status);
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
  joined.set_invite_key(invite_key_of(room.password_digest));
  if (grant) {
    joined.set_seat(grant->seat);
    joined.set_token(grant->token);
    joined.set_resumed(grant->resumed);
  }
  return frame(message);
}

std::string results_frame(const pb::Results& results) {
  pb::ServerMessage message;
  *message.mutable_results() = results;
  return frame(message);
}

std::string invite_frame(const RoomData& room) {
  pb::ServerMessage message;
  message.mutable_invite()->set_key(invite_key_of(room.password_digest));
  return frame(message);
}

Listing room_listing(const RoomData& room) {
  const RoomConfig& config = room.config;
  const bool locked = !room.password_digest.empty();
  Listing listing{.quick_key = room.kind == RoomKind::Quick ? quick_key_of(config.settings) : "",
                  .password_digest = room.password_digest,
                  .bytes = room_bytes(config.rules),
                  .work = room_work(config)};
  pb::RoomSummary& summary = listing.summary;
  summary.set_name(room.name);
  summary.set_standing(room.kind == RoomKind::Standing);
  summary.set_locked(locked);
  summary.set_mode(config.settings.mode());
  summary.set_royale(config.settings.royale());
  summary.set_activity(static_cast<pb::Activity>(room.activity()));
  summary.set_seats(config.rules.seats);
  summary.set_players(room.roster.players());
  summary.set_house_bots(room.roster.house_bots());
  summary.set_spectators(static_cast<std::uint32_t>(room.roster.spectators.size()));
  for (const Member& member : room.roster.members) {
    if (!member.ranks()) continue;
    if (locked) listing.members.push_back(member.player);
    if (member.has_game_to_resume())
      listing.away_players.emplace_back(member.player, static_cast<pb::PlayerKind>(member.kind));
  }
  return listing;
}

}  // namespace snakepit::server
