// What a room tells its subscribers and the lobby, and the record of that for replays.
#include "common/protocol/framing.hpp"
#include "server/room/room.hpp"
#include "server/room/snapshot.hpp"

namespace snakepit::server {

template <typename Action>
void Room::each_listener(Action action) {
  for (Member& member : roster_.members) {
    if (member.listener) action(*member.listener);
  }
  for (Spectator& spectator : spectators_) action(spectator);
}

void Room::speak(const TickScratch& bench, bool ticked, Outbox& outbox) {
  thread_local std::string stream;
  stream.clear();
  if (std::exchange(state_untold_, false)) append_state(stream);
  if (pace_.take_change(game_.tick + 1)) append_schedule(stream);
  if (ticked) append_frame(stream, bench.snapshot);
  record(stream);

  for (const DirectMessage& letter : std::exchange(letters_, {})) {
    outbox.open(letter.parcel, letter.bytes);
    outbox.send_to(letter.to);
  }
  bool sync_wanted = false;
  outbox.open(DeliveryKind::Stream, stream);
  each_listener([&](const Listener& listener) {
    sync_wanted |= listener.needs_sync;
    if (!listener.needs_sync && !stream.empty()) outbox.send_to(listener.subscriber);
  });
  if (!sync_wanted) return;
  const std::string sync = sync_frames();
  outbox.open(DeliveryKind::Sync, sync);
  each_listener([&](Listener& listener) {
    if (std::exchange(listener.needs_sync, false)) outbox.send_to(listener.subscriber);
  });
}

void Room::record(std::string_view frames) {
  // Without a working store no checkpoint cuts the reel, so it has a bound of its own.
  constexpr std::size_t kMaxReelBytes = 2 * kMaxServerFrameBytes;
  if (!reel_.frames.empty() && reel_.frames.size() < kMaxReelBytes) {
    reel_.frames += frames;
    return;
  }
  const bool rounds = game_.rules.play == Play::Rounds;
  const auto worth_it = [&](const Member& m) { return m.ranks() || (rounds && m.kind == PlayerKind::House); };
  if (venue_.stores && !secret() && (rounds || plan_.ranked) && roster_.count(worth_it) > 0) {
    reel_ = {id_, game_.tick, sync_frames()};
  }
}

void Room::append_state(std::string& out) const {
  pb::ServerMessage message;
  pb::RoomState& state = *message.mutable_room();
  state.set_name(name_);
  *state.mutable_settings() = plan_.settings;
  state.mutable_settings()->clear_seed();
  state.mutable_settings()->clear_map_text();
  state.set_activity(static_cast<pb::Activity>(activity()));
  if (sleep_ends_at_ && sleep_ != Sleep::Suspended) state.set_until_us(micros_of(*sleep_ends_at_));
  for (const Member& member : roster_.members) {
    pb::Member& shown = *state.add_members();
    shown.set_seat(member.seat);
    shown.set_name(member.name);
    shown.set_kind(static_cast<pb::PlayerKind>(member.kind));
    shown.set_ready(member.ready || member.kind == PlayerKind::House);
    shown.set_away(member.away);
  }
  state.set_host(acting_host());
  state.set_ranked(plan_.ranked && venue_.stores);
  state.set_unsaved(unsaved_);
  state.set_locked(!lock_.empty());
  append_frame(out, message);
}

void Room::append_schedule(std::string& out) const {
  pb::ServerMessage message;
  pace_.write(game_.tick + 1, *message.mutable_schedule());
  append_frame(out, message);
}

std::string Room::sync_frames() const {
  std::string frames;
  append_state(frames);
  append_schedule(frames);
  pb::ServerMessage message;
  write_keyframe(game_, *message.mutable_keyframe());
  append_frame(frames, message);
  return frames;
}

Listing Room::listing() const {
  Listing listing{.quick_key = hostless_ && !standing_ ? plan_.settings.SerializeAsString() : "",
                  .lock = lock_,
                  .bytes = room_bytes(plan_.rules),
                  .work = room_work(plan_)};
  pb::RoomSummary& summary = listing.summary;
  summary.set_name(name_);
  summary.set_standing(standing_);
  summary.set_locked(!lock_.empty());
  summary.set_mode(plan_.settings.mode());
  summary.set_royale(plan_.settings.royale());
  summary.set_activity(static_cast<pb::Activity>(activity()));
  summary.set_seats(plan_.rules.seats);
  summary.set_players(roster_.players());
  summary.set_house_bots(roster_.house_bots());
  summary.set_spectators(static_cast<std::uint32_t>(spectators_.size()));
  for (const Member& member : roster_.members) {
    if (!lock_.empty() && member.ranks()) listing.members.push_back(member.player);
    if (member.away && member.ranks() && (member.awaited || member.saved_game)) {
      listing.kept_for.emplace_back(member.player, static_cast<pb::PlayerKind>(member.kind));
    }
  }
  return listing;
}

}  // namespace snakepit::server
