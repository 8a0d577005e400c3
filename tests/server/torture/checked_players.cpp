#include "tests/server/torture/checked_players.hpp"

namespace snakepit::server {
namespace {

constexpr int kRoomsInPlay = 3;
constexpr std::string_view kPrivateRoom = "private";
constexpr std::string_view kRenamed = "renamed ";

std::vector<std::pair<std::string, pb::RoomSettings>> kinds_of_room() {
  std::vector<std::pair<std::string, pb::RoomSettings>> rooms{
      {"warps", settings("maze", [](auto& s) { s.set_map("gates"); })},
      {"team-rounds", settings("duel",
                               [](auto& s) {
                                 s.set_teams(2);
                                 s.set_house_bots(3);
                                 s.set_first_to(2);
                               })},
      {"team-points", settings("naga",
                               [](auto& s) {
                                 s.set_teams(3);
                                 s.set_house_bots(3);
                                 s.set_map("quarters");
                                 s.set_match_seconds(15);
                               })},
      {"knockout", settings("constrictor",
                            [](auto& s) {
                              s.set_heat_size(2);
                              s.set_house_bots(4);
                            })},
      {"cup", settings("",
                       [](auto& s) {
                         s.add_cup("wrap");
                         s.add_cup("duel");
                         s.add_cup("maze");
                         s.set_match_seconds(5);
                       })},
      {"crowd", settings("wrap",
                         [](auto& s) {
                           s.set_seats(14);
                           s.set_house_bots(12);
                         })},
      {"battlesnake", settings("duel",
                               [](auto& s) {
                                 s.set_battlesnake(true);
                                 s.set_royale(true);
                               })},
      {std::string(kPrivateRoom), settings("duel", [](auto& s) {
         s.set_hold(true);
         s.set_first_to(1);
       })}};
  for (const Mode& mode : modes()) rooms.emplace_back(mode.name, settings(std::string(mode.name)));
  for (auto& [name, room] : rooms) {
    if (!room.has_house_bots()) room.set_house_bots(2);
    room.set_bot_level(pb::BOT_LEVEL_EASY);
  }
  return rooms;
}

std::string without_names(pb::Results results) {
  for (pb::PlayerResult& row : *results.mutable_players()) row.clear_name();
  for (pb::CupStanding& row : *results.mutable_cup_standings()) row.clear_name();
  return results.SerializeAsString();
}

bool has_placing_for(const Result& result, PlayerId player) {
  return std::any_of(result.placings.begin(), result.placings.end(),
                     [&](const auto& p) { return p.player() == player; });
}

}  // namespace

CheckedPlayers::Observer::Observer(Player& seated) : witness(seated) {
  seated.on_snapshot = [this](const Arrival&) {
    witness.look();
    check_room();
    note_endings();
  };
}

// A rename stays, results do not change, and each game of a cup has left at least its one point.
void CheckedPlayers::Observer::check_room() {
  Player& player = witness.player;
  const std::string& name = player.view().room.member(witness.seat.value())->name;
  const int number = name.starts_with(kRenamed) ? std::stoi(name.substr(kRenamed.size())) : 0;
  ASSERT_GE(number, std::exchange(renames, number)) << "a rename was undone";
  for (const pb::ServerMessage& reply : player.replies) {
    if (!reply.has_results()) continue;
    const pb::Results& next = reply.results();
    ASSERT_GE(next.tick(), results.tick()) << "results were undone";
    if (next.tick() == results.tick()) {
      ASSERT_EQ(without_names(next), without_names(results)) << "results changed";
    }
    for (const pb::PlayerResult& row : next.players()) {
      if (row.seat() == witness.seat) {
        ASSERT_GE(row.cup_points(), next.cup_game()) << "cup points were lost";
      }
    }
    results = next;
  }
  std::erase_if(player.replies, [](const auto& reply) { return reply.has_results() || reply.has_said(); });
}

void CheckedPlayers::Observer::note_endings() {
  const View& view = witness.player.view();
  if (!view.room.ranked) return;
  if (!view.traits.rounds) {
    for (const Death& death : view.happened.deaths) {
      if (death.seat == witness.seat) endings.insert(view.tick);
    }
  } else if (view.happened.phase_changed && view.progress.phase == Phase::RoundOver &&
             alive_in_round_at == view.tick - 1) {
    endings.insert(view.tick);
  }
  // This advances only over consecutive ticks, so a round with a missed tick is not checked.
  const bool still_in_round = alive_in_round_at == view.tick - 1 || witness.player.is(SnakeState::Alive);
  if (view.progress.phase == Phase::Playing && still_in_round) alive_in_round_at = view.tick;
}

CheckedPlayers::CheckedPlayers(World& world, int nodes) : world_(world) {
  world.on_commit = [this](const Write& write) {
    for (const Result& result : write.results) {
      if (result.provisional) continue;
      const pb::ReplayInfo& info = result.info;
      committed_.emplace(ResultKey{result.room, info.first_tick(), info.last_tick(),
                                   info.round() ? -1 : static_cast<int>(info.seat())},
                         Result{result.room, info, result.placings});
    }
  };
  auto rooms = kinds_of_room();
  for (int i = 0; i < kRoomsInPlay; ++i) {
    const auto room = rooms.begin() + world.random.below(static_cast<int>(rooms.size()));
    seat(room->first, room->second, nodes);
    rooms.erase(room);
  }
  // Until a held room has started, a player who drops loses the seat.
  world.run_for(Seconds(1));
}

CheckedPlayers::~CheckedPlayers() {
  world_.on_commit = [](const Write&) {};
}

void CheckedPlayers::seat(const std::string& room, const pb::RoomSettings& settings, int nodes) {
  pb::Join join;
  join.set_room(room);
  *join.mutable_settings() = settings;
  if (room == kPrivateRoom) join.set_password("secret");
  for (const char* role : {" host", " guest"}) {
    Player& player = world_.connect({room + role}, "127.0.0.1", world_.random.below(nodes));
    player.join(join);
    player.strategy = Strategy::Wander;
    player.respawns = true;
    observers_.emplace_back(player);
  }
  std::prev(observers_.end(), 2)->witness.player.tell([](auto& m) { m.mutable_start(); });
}

Player& CheckedPlayers::random_player() {
  return std::next(observers_.begin(), world_.random.below(static_cast<int>(observers_.size())))
      ->witness.player;
}

void CheckedPlayers::send_host_requests() {
  const auto host = std::next(observers_.begin(), std::ptrdiff_t{2} * world_.random.below(kRoomsInPlay));
  Player& player = host->witness.player;
  const MemberView* guest = player.view().room.member(std::next(host)->witness.seat.value());
  if (player.session.link() != Link::Online || !player.session.in_room() || guest == nullptr) return;
  player.tell([&, name = guest->name](auto& m) {
    m.mutable_moderate()->set_member(name);
    m.mutable_moderate()->set_rename(std::string(kRenamed) + std::to_string(++renames_));
  });
  player.tell([&](auto& m) {
    switch (world_.random.below(5)) {
      case 0: return m.mutable_moderate()->set_lock(world_.random.percent(50));
      case 1: return m.mutable_look()->set_colour(world_.random.below(16));
      case 2: return m.mutable_say()->set_emote(pb::EMOTE_NICE);
      default: m.mutable_start();
    }
  });
}

void CheckedPlayers::start_held_rooms() {
  for (Observer& observer : observers_)
    observer.witness.player.tell([](auto& m) { m.mutable_ready()->set_ready(true); });
}

void CheckedPlayers::resume_rooms() {
  for (Observer& observer : observers_)
    observer.witness.player.tell([](auto& m) { m.mutable_pause()->set_paused(false); });
}

void CheckedPlayers::expect_play_to_go_on() {
  world_.run_for(Seconds(20));
  for (Observer& observer : observers_) {
    Player& player = observer.witness.player;
    const Tick tick = player.view().tick;
    const bool plays = world_.run_until([&] {
      if (player.view().room.activity == Activity::Waiting) start_held_rooms();
      if (player.view().room.activity == Activity::Paused) resume_rooms();
      return player.view().tick > tick;
    });
    EXPECT_TRUE(plays) << player.session.identity().name << ": " << player.session.problem();
    EXPECT_EQ(player.desyncs, 0);
  }
}

void CheckedPlayers::expect_results_counted_once() {
  for (Observer& observer : observers_) {
    Player& player = observer.witness.player;
    const std::string name = player.session.identity().name;
    const auto results_of = [&] {
      std::vector<pb::ReplayInfo> own;
      for (const auto& [key, result] : committed_) {
        if (has_placing_for(result, player.session.welcome().player())) own.push_back(result.info);
      }
      return own;
    };
    std::set<Tick> uncounted = observer.endings;
    const std::vector<pb::ReplayInfo> before = results_of();
    std::set<std::string> modes_played;
    Tick last_end = 0;
    for (const pb::ReplayInfo& info : before) {
      EXPECT_GE(info.first_tick(), std::exchange(last_end, info.last_tick()))
          << "two results of " << name << " overlap";
      uncounted.erase(info.last_tick());
      modes_played.insert(info.mode());
    }
    EXPECT_TRUE(uncounted.empty()) << name << " saw an ending that was never counted, on tick "
                                   << *uncounted.begin();
    // Play goes on while the leaderboards are read.
    std::size_t games = 0;
    for (const std::string& mode : modes_played)
      games += world_.connect(name).leaderboard(mode).own().games();
    EXPECT_GE(games, before.size()) << "a result of " << name << " was lost";
    EXPECT_LE(games, results_of().size()) << "a result of " << name << " was counted twice";
  }
}

void CheckedPlayers::expect_whole_replays() {
  constexpr int kReplaysPlayed = 3;
  Player& stranger = world_.connect("");
  const pb::ReplayList list = stranger.replays();
  for (int i = 0; i < list.replays_size(); ++i) {
    EXPECT_NE(list.replays(i).room(), kPrivateRoom);
    if (i < kReplaysPlayed) replayed(stranger.download(list.replays(i).id()));
  }
}

}  // namespace snakepit::server
