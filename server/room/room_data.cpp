#include "server/room/room_data.hpp"

#include "server/room/saved_game.hpp"

namespace snakepit::server {
namespace {

constexpr std::uint32_t kCheckpointFormat = 1;
constexpr Millis kFastForwardTick{35};

}  // namespace

Activity RoomData::activity() const {
  if (lifecycle.is<Lifecycle::Active>())
    return !roster.started ? Activity::Waiting : roster.paused ? Activity::Paused : Activity::Running;
  if (lifecycle.is<Lifecycle::Gathering>()) return Activity::Gathering;
  return lifecycle.is<Lifecycle::Resuming>() ? Activity::Resuming : Activity::Suspended;
}

Millis RoomData::tick_period() const {
  const Millis length = tick_length(game);
  return only_house_bots_alive(game, roster) ? std::min(length, kFastForwardTick) : length;
}

const std::string& RoomData::acting_host() const {
  const auto is_host = [&](const auto& one) { return !one.player.empty() && one.player == roster.host; };
  const bool present = roster.count([&](const Member& m) { return m.connected() && is_host(m); }) > 0 ||
                       std::any_of(roster.spectators.begin(), roster.spectators.end(), is_host);
  const auto oldest = std::find_if(roster.members.begin(), roster.members.end(),
                                   [](const Member& m) { return m.connected(); });
  return kind != RoomKind::Hosted || present || oldest == roster.members.end() ? roster.host : oldest->player;
}

void RoomData::start_new_game(RoomConfig new_config) {
  config = std::move(new_config);
  config.ranked &= publishes_results();
  const Tick tick = game.tick + 1;
  game = new_game(config.rules, config.seed);
  game.tick = tick;
  for (Member& member : roster.members) {
    member.in_game = member.ready = false;
    if (member.dropped()) member.absence()->reason = Away::Reason::Idle;
  }
  roster.for_each_connection([](Connected& connection) { connection.needs_keyframe = true; });
  roster.started = !config.settings.hold();
  roster.paused = false;
  schedule.stop(tick_period());
}

bool only_house_bots_alive(const Game& game, const Roster& roster) {
  if (game.rules.play != Play::Rounds || game.progress.phase != Phase::Playing || roster.connected() == 0)
    return false;
  return roster.count([&](const Member& m) {
    return m.kind != PlayerKind::House && game.snakes[m.seat].state == SnakeState::Alive;
  }) == 0;
}

std::string save_checkpoint(const RoomData& room) {
  saved::Checkpoint checkpoint;
  checkpoint.set_format(kCheckpointFormat);
  checkpoint.set_rules_version(room.config.rules.version);
  checkpoint.set_name(room.name);
  checkpoint.set_quick(room.kind == RoomKind::Quick);
  checkpoint.set_standing(room.kind == RoomKind::Standing);
  checkpoint.set_password_digest(room.password_digest);
  *checkpoint.mutable_settings() = room.config.settings;
  checkpoint.set_seed(room.config.seed);
  checkpoint.set_ranked(room.config.ranked);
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
                .kind = checkpoint.standing() ? RoomKind::Standing
                        : checkpoint.quick()  ? RoomKind::Quick
                                              : RoomKind::Hosted,
                .id = id,
                .config = {checkpoint.settings(), rules, checkpoint.seed(), checkpoint.ranked()},
                .name = checkpoint.name(),
                .password_digest = checkpoint.password_digest(),
                .cup = checkpoint.cup()};
  if (checkpoint.has_results()) room.results = checkpoint.results();
  room.schedule.stop(room.tick_period());
  return room;
}

}  // namespace snakepit::server
