#include "server/room/saving/checkpoint.hpp"

#include "common/protocol/convert.hpp"
#include "server/room/saving/saved_game.hpp"

namespace snakepit::server {
namespace {

constexpr std::uint32_t kCheckpointFormat = 2;

Presence saved_presence(const saved::Member& member) {
  if (member.kind() == pb::PLAYER_KIND_HOUSE) return HouseBot{};
  if (!member.away()) return Connected{};
  return Away{member.dropped()      ? Away::Reason::Dropped
              : member.saved_game() ? Away::Reason::SavedGame
                                    : Away::Reason::Idle};
}

}  // namespace

void save_roster(const Roster& roster, saved::Roster& out) {
  for (const Member& member : roster.members) {
    saved::Member& record = *out.add_members();
    record.set_seat(member.seat);
    record.set_name(member.name);
    record.set_player(member.player);
    record.set_kind(static_cast<pb::PlayerKind>(member.kind));
    record.set_token_digest(member.token_digest);
    record.set_ready(member.ready);
    record.set_in_game(member.in_game);
    record.set_away(member.away());
    record.set_dropped(member.dropped());
    record.set_saved_game(member.away(Away::Reason::SavedGame));
    if (member.look) to_wire(*member.look, *record.mutable_look());
    record.set_team(member.team);
    record.set_team_chosen(member.team_chosen);
    record.set_best(member.record.best);
    record.set_cause(static_cast<pb::Cause>(member.record.cause));
    record.set_killer(member.record.killer);
    record.set_ground(static_cast<pb::Ground>(member.record.ground));
  }
  out.mutable_participants()->Add(roster.participants.begin(), roster.participants.end());
  out.mutable_leavers()->Add(roster.leavers.begin(), roster.leavers.end());
  out.set_owner(roster.owner);
  out.set_owner_is_person(roster.owner_is_person);
  out.set_entry_locked(roster.entry_locked);
  out.set_chat_off(roster.chat_off);
  out.set_paused_by(roster.paused_by);
  out.set_started(roster.started);
  out.set_paused(roster.paused);
}

Roster load_roster(const saved::Roster& saved, int seats) {
  Roster roster{.participants = {saved.participants().begin(), saved.participants().end()},
                .owner = saved.owner(),
                .owner_is_person = saved.owner_is_person(),
                .entry_locked = saved.entry_locked(),
                .chat_off = saved.chat_off(),
                .leavers = {saved.leavers().begin(), saved.leavers().end()},
                .started = saved.started(),
                .paused = saved.paused(),
                .paused_by = saved.paused_by()};
  for (const saved::Member& record : saved.members()) {
    const auto seat = static_cast<SeatId>(record.seat());
    require_intact(record.seat() < static_cast<unsigned>(seats) && roster.at(seat) == nullptr,
                   "a seat is impossible");
    roster.members.push_back({.presence = saved_presence(record),
                              .in_game = record.in_game(),
                              .kind = static_cast<PlayerKind>(record.kind()),
                              .seat = seat,
                              .team = team_from_wire(record.team()),
                              .team_chosen = record.team_chosen(),
                              // Checkpoints of the first release have no looks.
                              .look = record.has_look() ? from_wire(record.look()) : numbered_look(seat),
                              .record = {small_int(record.best()), static_cast<Cause>(record.cause()),
                                         static_cast<Ground>(record.ground()), record.killer()},
                              .ready = record.ready(),
                              .name = record.name(),
                              .player = record.player(),
                              .token_digest = record.token_digest()});
  }
  return roster;
}

std::string save_checkpoint(const RoomData& room) {
  saved::Checkpoint checkpoint;
  checkpoint.set_format(kCheckpointFormat);
  checkpoint.set_rules_version(room.config.rules.version);
  checkpoint.set_name(room.name);
  checkpoint.set_quick(room.kind == RoomKind::Quick);
  checkpoint.set_standing(room.kind == RoomKind::Standing);
  checkpoint.set_password_digest(room.password_digest);
  checkpoint.set_invite_key(room.invite_key);
  checkpoint.set_lasts(room.lasts);
  checkpoint.set_private_until(room.private_until);
  checkpoint.set_scores_posted_at(room.scores_posted_at);
  *checkpoint.mutable_settings() = room.config.settings;
  checkpoint.set_seed(room.config.seed);
  checkpoint.set_ranked(room.config.ranked);
  if (room.config.daily) *checkpoint.mutable_daily() = *room.config.daily;
  checkpoint.set_leaderboard(room.config.leaderboard);
  checkpoint.set_map_name(room.config.map_name);
  if (room.config.rules.map) save_map(*room.config.rules.map, *checkpoint.mutable_map());
  if (!room.config.settings.cup().empty()) *checkpoint.mutable_cup() = room.cup;
  if (room.results) *checkpoint.mutable_results() = *room.results;
  save_roster(room.roster, *checkpoint.mutable_roster());
  save_game(room.game, *checkpoint.mutable_game());
  return checkpoint.SerializeAsString();
}

RoomData load_checkpoint(RoomId id, const saved::Checkpoint& checkpoint, TickSchedule schedule) {
  require_intact(checkpoint.format() == kCheckpointFormat, "the checkpoint has an unknown format");
  require_intact(checkpoint.rules_version() <= kRulesVersion, "its rules are from a newer Snakepit");
  const auto map = checkpoint.has_map() ? std::make_shared<const Map>(load_map(checkpoint.map())) : nullptr;
  const Rules rules = saved_rules(checkpoint.settings(), map, checkpoint.rules_version());
  RoomData room{.game = load_game(checkpoint.game(), rules),
                .roster = load_roster(checkpoint.roster(), rules.seats),
                .schedule = schedule,
                .kind = checkpoint.has_daily()  ? RoomKind::Daily
                        : checkpoint.standing() ? RoomKind::Standing
                        : checkpoint.quick()    ? RoomKind::Quick
                                                : RoomKind::Hosted,
                .lasts = checkpoint.lasts(),
                .id = id,
                .config = {checkpoint.settings(), rules, checkpoint.seed(), checkpoint.ranked(),
                           checkpoint.leaderboard(), checkpoint.map_name()},
                .name = checkpoint.name(),
                .password_digest = checkpoint.password_digest(),
                .invite_key = checkpoint.invite_key(),
                .private_until = checkpoint.private_until(),
                .scores_posted_at = checkpoint.scores_posted_at(),
                .cup = checkpoint.cup()};
  if (checkpoint.has_daily()) room.config.daily = checkpoint.daily();
  if (checkpoint.has_results()) room.results = checkpoint.results();
  room.schedule.stop(room.tick_period());
  return room;
}

}  // namespace snakepit::server
