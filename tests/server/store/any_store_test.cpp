// What every store does, whichever database it is in.
#include <gmock/gmock.h>

#include "common/grid/random.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sql/shared_maps.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/server/store/writes.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

using saved::AdminCommand;
using testing::ElementsAre;
using testing::EndsWith;

struct AnyStore : testing::TestWithParam<std::string> {
  Scratch folder;
  std::optional<TestDatabase> postgres;
  WallClock::time_point now{std::chrono::days(20'000)};
  Retention retention{.replay_bytes = 1'400'000};
  std::unique_ptr<Store> store;

  void SetUp() override {
    if (GetParam() == "Postgres") {
      SKIP_WITHOUT_POSTGRES();
      postgres.emplace();
    }
    restart();
  }

  // As after a crash.
  void restart() {
    store.reset();
    pass(kLease);
    if (!postgres) {
      store = open_sqlite_store(
          {.folder = folder.path(), .durability = Durability::Process, .retention = retention, .now = [this] {
             return now;
           }});
      store->load();
      return;
    }
    auto shared = open_postgres_store({postgres->url(), retention});
    shared->adopt(shared->acquire_lease({"node", "here"}).value(), {}, 100);
    store = std::move(shared);
  }

  void pass(Duration time) {
    now += time;
    if (postgres) postgres->set_clock(now.time_since_epoch());
  }

  std::int64_t count(const char* sql) {
    if (postgres) return postgres->console().number(sql);
    return Database(folder.path() / "snakepit.db", Database::Access::ReadOnly).number(sql);
  }

  StoredRoom room(RoomId id) const {
    for (StoredRoom& stored : store->load().rooms) {
      if (stored.id == id) return stored;
    }
    return {};
  }
};

INSTANTIATE_TEST_SUITE_P(In, AnyStore, testing::Values("Sqlite", "Postgres"),
                         [](const auto& each) { return each.param; });

TEST_P(AnyStore, GivesBackEachCheckpointWithTheTicksAfterIt) {
  store->commit({.checkpoints = {{1, "one"}, {2, "two"}}});
  store->commit(tick_of(1, 1));
  store->commit(tick_of(2, 1));
  Write both = tick_of(1, 2);
  both.checkpoints = {{1, "one, later"}};
  store->commit(both);
  store->commit({});
  store->commit(tick_of(1, 3));
  store->commit(tick_of(2, 2));
  store->tidy();
  restart();
  store->tidy();
  EXPECT_EQ(room(1).checkpoint, "one, later");
  EXPECT_EQ(room(1).age, kLease);
  EXPECT_THAT(ticks_in(room(1)), ElementsAre(3));
  EXPECT_THAT(ticks_in(room(2)), ElementsAre(1, 2));
  EXPECT_EQ(count("SELECT count(*) FROM journal WHERE entries IS NOT NULL"), 4);
  store->commit({.closed = {1, 2, 99}});
  store->tidy();
  EXPECT_EQ(count("SELECT count(*) FROM journal") + count("SELECT count(*) FROM rooms"), 0);
}

TEST_P(AnyStore, HidesARoomThatIsSetAsideAndDropsItInAMonth) {
  store->commit({.checkpoints = {{1, "damaged"}}, .segments = {{1, 0, "frames"}}});
  store->quarantine(1, "why");
  store->tidy();
  EXPECT_TRUE(store->load().rooms.empty());
  EXPECT_EQ(count("SELECT count(*) FROM rooms"), 1);
  pass(std::chrono::days(31));
  store->tidy();
  EXPECT_EQ(count("SELECT count(*) FROM rooms") + count("SELECT count(*) FROM reels"), 0);
}

TEST_P(AnyStore, CountsAResultWrittenTwiceOnce) {
  const Write round = round_of({"first", "second"}, 1, 5);
  store->commit({.results = {round.results[0], round.results[0]}});
  restart();
  store->commit(round);
  EXPECT_EQ(standing(*store, "first").games(), 1U);
  EXPECT_EQ(standing(*store, "first").wins(), 1U);
  EXPECT_EQ(standing(*store, "first").rating(), 1016U);
  EXPECT_EQ(standing(*store, "second").rating(), 984U);
  EXPECT_EQ(store->replays({}, 0).replays_size(), 1);
  pass(std::chrono::days(8));
  store->tidy();
  EXPECT_EQ(count("SELECT count(*) FROM counted"), 0);
}

TEST_P(AnyStore, CountsOnePlayersResultsInOneWriteInTurn) {
  Write write;
  for (const Write& each : {life("one", 1, 5), life("one", 2, 9), life("one", 3, 7),
                            round_of({"one", "two"}, 1, 4), round_of({"one", "two"}, 1, 5)})
    write.results.push_back(each.results[0]);
  store->commit(write);
  const pb::Standing one = standing(*store, "one");
  EXPECT_THAT((std::array{one.rank(), one.best(), one.games(), one.wins(), one.rating()}),
              ElementsAre(1, 9, 5, 2, 1031));
  EXPECT_EQ(standing(*store, "two").rank(), 2U);
  EXPECT_EQ(store->replays({}, 0).replays_size(), 4);
}

TEST_P(AnyStore, BuildsOnARatingThatIsAWholeNumber) {
  store->commit(round_of({"one", "two"}, 1, 4));
  store->commit(round_of({"one", "two"}, 1, 5));
  EXPECT_EQ(standing(*store, "one").rating(), 1031U);
}

TEST_P(AnyStore, TakesAnyBytesAsData) {
  const std::string name("x'); DROP TABLE standings;--\\ ?1 $1 \0", 37);
  enrol(*store, {name});
  store->commit(life(name, 5, 10));
  EXPECT_EQ(standing(*store, name).name(), name);
  EXPECT_EQ(standing(*store, name.substr(0, 36)).games(), 0U);
  EXPECT_EQ(standing(*store, name, std::string("classic\0\xc3", 9)).games(), 0U);
}

TEST_P(AnyStore, CutsAReplayFromTheReelsThatItSpans) {
  store->commit({.segments = {{1, 0, "a"}, {1, 10, "b"}, {1, 20, "stale"}, {1, 20, "c"}, {2, 20, "other"}}});
  Write write = life("one", 35, 10);
  write.results[0].info.set_first_tick(15);
  write.results[0].last_segment = {1, 30, "d"};
  write.checkpoints = {{1, "one", 25}};
  store->commit(write);
  const std::string file = replay_file(*store, standing(*store, "one").replay());
  EXPECT_THAT(file, testing::AllOf(EndsWith("bcd"), testing::Not(EndsWith("abcd"))));
  EXPECT_EQ(count("SELECT count(*) FROM reels WHERE room = 1"), 1);
}

TEST_P(AnyStore, DropsOldReplaysButForTheTopTenAndThenAnyForSize) {
  for (int i = 1; i <= 12; ++i) store->commit(life("p" + std::to_string(i), i, i, 100'000));
  store->tidy();
  EXPECT_EQ(store->replays({}, 0).replays_size(), 12);
  pass(std::chrono::days(31));
  store->tidy();
  EXPECT_EQ(store->replays({}, 0).replays_size(), 10);
  EXPECT_EQ(standing(*store, "p2").replay(), 0U);
  EXPECT_EQ(standing(*store, "p2").best(), 2U);

  store->commit(life("p1", 20, 50, 1'000'000));
  pass(std::chrono::minutes(2));
  store->tidy();
  EXPECT_LE(count("SELECT sum(length(data)) FROM replay_pieces"), retention.replay_bytes);
  EXPECT_NE(standing(*store, "p1").replay(), 0U);
}

Write life_on(const std::string& leaderboard, const std::string& player, Tick tick, int score,
              std::size_t replay_bytes = 10) {
  Write write = life(player, tick, score, replay_bytes);
  write.results[0].leaderboard = leaderboard;
  return write;
}

TEST_P(AnyStore, RanksAResultOnlyOnTheLeaderboardThatItNames) {
  store->commit(life_on("daily:abc", "one", 1, 30));
  store->commit(life_on("daily:abc", "two", 2, 40));
  EXPECT_EQ(standing(*store, "one", "daily:abc").rank(), 2U);
  EXPECT_EQ(standing(*store, "one", "classic").games(), 0U);
}

TEST_P(AnyStore, KeepsTheTopTenReplaysOfEveryLeaderboardPastTheirAge) {
  for (int i = 1; i <= 11; ++i) store->commit(life_on("daily:abc", "p" + std::to_string(i), i, i));
  store->commit(life_on("daily:2027-01-31", "p1", 20, 5));
  pass(std::chrono::days(31));
  store->tidy();
  EXPECT_EQ(store->replays({}, 0).replays_size(), 11);
  EXPECT_EQ(standing(*store, "p1", "daily:abc").replay(), 0U);
}

TEST_P(AnyStore, LetsNoPlayersOwnLeaderboardsCrowdOutTheReplaysOfOthers) {
  store->commit(life("one", 1, 10, 100'000));
  store->commit(life_on("daily:first", "two", 2, 10, 100'000));
  for (int i = 0; i < 5; ++i) store->commit(life_on("daily:" + std::to_string(i), "hog", 3 + i, 10, 400'000));
  store->tidy();
  EXPECT_LE(count("SELECT sum(length(data)) FROM replay_pieces"), retention.replay_bytes);
  EXPECT_NE(standing(*store, "one").replay(), 0U);
  EXPECT_NE(standing(*store, "two", "daily:first").replay(), 0U);
}

TEST_P(AnyStore, DropsAMapsLeaderboardWithTheMap) {
  const StoredMap map = map_of(1, "yard");
  share_map(*store, map);
  store->commit(life_on("map:" + map.id, "one", 1, 10));
  store->tidy();
  EXPECT_EQ(standing(*store, "one", "map:" + map.id).rank(), 1U);
  EXPECT_TRUE(store->apply_command(command_to(AdminCommand::KIND_DELETE_MAP, map.id)));
  store->commit(life_on("map:" + map.id, "one", 2, 20));
  store->tidy();
  EXPECT_EQ(count("SELECT (SELECT count(*) FROM standings) + (SELECT count(*) FROM replay_pieces) + "
                  "(SELECT count(*) FROM rank_blocks)"),
            0);
}

TEST_P(AnyStore, BoundsTheMapsOfAPlayer) {
  for (int i = 0; i < kMaxMapsOfAPlayer; ++i)
    ASSERT_EQ(share_map(*store, map_of(1, std::to_string(i))), Sharing::Done);
  EXPECT_EQ(share_map(*store, map_of(1, "one more")), Sharing::PlayerIsFull);
  EXPECT_EQ(share_map(*store, map_of(1, "0")), Sharing::Done) << "it is there already";
}

TEST_P(AnyStore, MakesRoomForAMapOnlyByDroppingOneThatIsUnused) {
  const StoredMap played = map_of(1, "played");
  share_map(*store, played);
  pass(Seconds(10));
  const auto fill = [&](Sql& sql, WallClock::time_point at) {
    for (int i = 1; i < kMaxSharedMaps; ++i)
      sql.run("INSERT INTO shared_maps VALUES (?1, 2, ?1, ?2, ?2, ?3)", std::to_string(i), unix_seconds(at),
              Blob{"#"});
  };
  store->with_tables(fill, Flush::Now);
  EXPECT_EQ(share_map(*store, map_of(1, "new")), Sharing::ServerIsFull);
  pass(kUnusedLifetime);
  const auto is_kept = [&](Sql& sql, WallClock::time_point at) {
    EXPECT_TRUE(open_shared_map(sql, played.id, at));
  };
  store->with_tables(is_kept, Flush::Now);
  EXPECT_EQ(share_map(*store, map_of(1, "new")), Sharing::Done);
  store->with_tables(is_kept, Flush::Now);
  EXPECT_EQ(count("SELECT count(*) FROM shared_maps"), kMaxSharedMaps);
}

TEST_P(AnyStore, HasAChangedMapFoundByACheck) {
  StoredMap changed = map_of(1, "changed");
  changed.text += "#";
  share_map(*store, map_of(1, "whole"));
  share_map(*store, changed);
  EXPECT_THAT(
      (postgres ? inspect_postgres_store(postgres->url()) : inspect_sqlite_store(folder.path())).faults,
      ElementsAre("the shared map " + changed.id + " is damaged"));
}

TEST_P(AnyStore, ServesAReplayFromAnyOffset) {
  store->commit(life("one", 1, 10, 100'000));
  pb::GetReplay request;
  request.set_id(standing(*store, "one").replay());
  const std::uint64_t total = store->replay_chunk(request, 0).value().total();
  request.set_offset(total - 7);
  EXPECT_EQ(store->replay_chunk(request, 0).value().data(), "xxxxxxx");
  request.set_offset(total + 1000);
  EXPECT_EQ(store->replay_chunk(request, 0).value().data(), "");
  request.set_id(~std::uint64_t{0});
  EXPECT_FALSE(store->replay_chunk(request, 0));
}

TEST_P(AnyStore, KeepsABanUntilItIsLifted) {
  EXPECT_TRUE(store->apply_command(command_to(AdminCommand::KIND_BAN, "Pest")));
  EXPECT_FALSE(store->apply_command(command_to(AdminCommand::KIND_BAN, "PEST")));
  EXPECT_TRUE(store->apply_command(command_to(AdminCommand::KIND_BAN_ADDRESS, "192.0.2.1")));
  EXPECT_FALSE(store->apply_command(command_to(AdminCommand::KIND_UNBAN, "192.0.2.1")));
  EXPECT_FALSE(store->apply_command(command_to(AdminCommand::KIND_KICK, "Pest")));
  restart();
  ASSERT_EQ(store->bans().size(), 2U);
  EXPECT_EQ(store->bans()[0].subject(), "Pest");
  EXPECT_EQ(store->bans()[1].kind(), AdminCommand::KIND_BAN_ADDRESS);
  EXPECT_TRUE(store->apply_command(command_to(AdminCommand::KIND_UNBAN, "pest")));
  EXPECT_TRUE(store->apply_command(command_to(AdminCommand::KIND_UNBAN_ADDRESS, "192.0.2.1")));
  EXPECT_TRUE(store->bans().empty());
}

TEST_P(AnyStore, RemovesAScoreWithItsLifesReplayButNotARounds) {
  enrol(*store, {"Cheat", "Winner"});
  store->commit(life("Cheat", 1, 999));
  store->commit(round_of({"Winner"}, 1, 2));
  AdminCommand of_bots = command_to(AdminCommand::KIND_REMOVE_SCORE, "Cheat");
  of_bots.set_bots(true);
  EXPECT_FALSE(store->apply_command(of_bots));
  EXPECT_TRUE(store->apply_command(command_to(AdminCommand::KIND_REMOVE_SCORE, "CHEAT")));
  EXPECT_EQ(standing(*store, "Winner").rank(), 1U);
  EXPECT_TRUE(store->apply_command(command_to(AdminCommand::KIND_REMOVE_SCORE, "Winner")));
  EXPECT_EQ(count("SELECT count(*) FROM standings"), 0);
  ASSERT_EQ(store->replays({}, 0).replays_size(), 1);
  EXPECT_TRUE(store->replays({}, 0).replays(0).round());
}

std::vector<std::string> names_on_board(Store& store) {
  pb::GetLeaderboard request;
  request.set_mode("classic");
  const pb::Leaderboard board = store.leaderboard(request, 0);
  std::vector<std::string> names;
  for (const pb::Standing& row : board.standings()) names.push_back(row.name());
  return names;
}

TEST_P(AnyStore, GivesAScoreOfZeroNoRowButCountsItsGame) {
  enrol(*store, {"zero", "one"});
  store->commit(life("zero", 1, 0));
  store->commit(life("one", 2, 1));
  EXPECT_THAT(names_on_board(*store), ElementsAre("one"));
  EXPECT_EQ(standing(*store, "zero").rank(), 0U);
  EXPECT_EQ(standing(*store, "zero").games(), 1U);
}

TEST_P(AnyStore, HidesABannedNameFromTheBoardsUntilTheBanIsLifted) {
  enrol(*store, {"Pést", "Ann"});
  store->commit(life("Ann", 1, 10));
  store->apply_command(command_to(AdminCommand::KIND_BAN, "PÉST"));
  store->commit(life("Pést", 2, 99));
  EXPECT_THAT(names_on_board(*store), ElementsAre("Ann"));
  EXPECT_EQ(standing(*store, "Ann").rank(), 1U);
  store->apply_command(command_to(AdminCommand::KIND_UNBAN, "pést"));
  EXPECT_THAT(names_on_board(*store), ElementsAre("Pést", "Ann"));
  EXPECT_EQ(standing(*store, "Ann").rank(), 2U);
}

TEST_P(AnyStore, GivesExactRanksWhileBlocksFillAndSplit) {
  constexpr int kPlayers = 6000;
  Random random{1};
  std::map<std::string, std::tuple<int, int, PlayerId>> keys;  // Negated best, write, player.
  Tick tick = 0;
  for (int round = 0; round < 24; ++round, pass(Millis(1))) {
    Write write;
    for (int i = 0; i < 400; ++i) {
      const std::string player = std::to_string(random.below(kPlayers));
      const int score = random.percent(50) ? 1 : random.between(1, 12);
      write.results.push_back(life(player, ++tick, score, 0).results[0]);
      if (-score < std::get<0>(keys[player])) keys[player] = {-score, round, player_id_from(player)};
    }
    store->commit(write);
    if (round % 4 != 3) store->tidy();
    enrol(*store, {keys.begin()->first});
    ASSERT_TRUE(store->apply_command(command_to(AdminCommand::KIND_REMOVE_SCORE, keys.begin()->first)));
    keys.erase(keys.begin());
    for (int i = 0; i < 10; ++i) {
      const auto& chosen = *std::next(keys.begin(), random.below(static_cast<int>(keys.size())));
      const auto rank = std::count_if(keys.begin(), keys.end(),
                                      [&](const auto& one) { return one.second <= chosen.second; });
      ASSERT_EQ(standing(*store, chosen.first).rank(), rank) << "after write " << round;
    }
  }
  EXPECT_GE(count("SELECT count(*) FROM rank_blocks"), 3);
  EXPECT_LE(count("SELECT max(size) FROM rank_blocks"), 2500);
}

TEST_P(AnyStore, DropsForSizeFromWhoeverStoresMost) {
  const auto round_paid_by = [&](const std::string& payer, RoomId room, Tick tick) {
    Write write = round_of({}, room, tick);
    write.results[0].info.set_room(payer);
    write.results[0].payer = player_id_from(payer);
    write.results[0].last_segment.frames.assign(100'000, 'x');
    store->commit(write);
  };
  for (Tick tick = 1; tick <= 3; ++tick) round_paid_by("modest", 1, tick);
  for (Tick tick = 1; tick <= 30; ++tick) round_paid_by("greedy", 2, tick);
  store->tidy();
  pb::ListReplays request;
  request.set_room("modest");
  EXPECT_EQ(store->replays(request, 0).replays_size(), 3);
  request.set_room("greedy");
  const pb::ReplayList greedy = store->replays(request, 0);
  ASSERT_EQ(greedy.replays_size(), 10);
  EXPECT_EQ(greedy.replays(0).last_tick(), 30U);
}

TEST_P(AnyStore, TakesAProvisionalScoreAsBestWithoutCountingAGame) {
  Write suspended = life("one", 5, 30);
  suspended.results[0].provisional = true;
  store->commit(suspended);
  EXPECT_EQ(std::pair(standing(*store, "one").best(), standing(*store, "one").games()), std::pair(30U, 0U));
  store->commit(life("one", 5, 30));
  EXPECT_EQ(std::pair(standing(*store, "one").best(), standing(*store, "one").games()), std::pair(30U, 1U));
}

}  // namespace
}  // namespace snakepit::server
