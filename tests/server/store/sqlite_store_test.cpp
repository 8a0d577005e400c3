#include "server/store/sqlite_store.hpp"

#include <gmock/gmock.h>

#include "server/store/ratings.hpp"
#include "server/store/schema.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct SqliteStoreTest : testing::Test {
  Scratch folder;
  WallClock::time_point now{std::chrono::days(20'000)};
  Retention retention;

  std::unique_ptr<Store> open() {
    auto store =
        open_sqlite_store({.folder = folder.path(), .retention = retention, .now = [this] { return now; }});
    store->load();
    return store;
  }

  Database raw() const { return {folder.path() / "snakepit.db", Database::Access::ReadWrite}; }

  static Write tick_of(RoomId room, Tick tick) {
    Write write;
    saved::Entry& entry = *write.journal.add_entries();
    entry.set_room(room);
    entry.set_tick(tick);
    return write;
  }

  static Write life(const std::string& player, Tick tick, int score, std::size_t replay_bytes = 10) {
    Result result{.room = 1, .last_reel = {1, 0, std::string(replay_bytes, 'x')}};
    result.info.set_mode("classic");
    result.info.set_last_tick(tick);
    result.placings.emplace_back().set_player(player);
    result.placings.back().set_score(score);
    return {.results = {result}};
  }

  static pb::Standing standing(Store& store, const std::string& player) {
    pb::GetLeaderboard request;
    request.set_mode("classic");
    return store.leaderboard(request, player).own();
  }
};

TEST_F(SqliteStoreTest, IsRefusedWhileAnotherServerHoldsIt) {
  const auto first = open();
  EXPECT_THAT([&] { open(); }, ThrowsMessage<StoreError>(HasSubstr("another server")));
}

TEST_F(SqliteStoreTest, FromANewerVersionOrAnotherProgramIsRefusedUntouched) {
  for (const auto& [script, cause] :
       {std::pair("CREATE TABLE notes (text)", "not a Snakepit"), {"PRAGMA user_version = 99", "newer"}}) {
    raw().script(script);
    const std::string before = contents_of(folder.path() / "snakepit.db");
    EXPECT_THAT([&] { open(); }, ThrowsMessage<StoreError>(HasSubstr(cause)));
    EXPECT_EQ(contents_of(folder.path() / "snakepit.db"), before);
  }
}

TEST_F(SqliteStoreTest, MigratesWhollyOrNotAtAll) {
  open()->commit({.claims = {{"one", "digest"}}});
  Database database = raw();
  std::vector<const char*> scripts(migrations().begin(), migrations().end());
  scripts.push_back("ALTER TABLE players ADD COLUMN motto TEXT");
  scripts.push_back("no such statement");
  EXPECT_THROW(migrate(database, scripts), StoreError);
  EXPECT_EQ(schema_version(database), std::ssize(migrations()));
  scripts.pop_back();
  migrate(database, scripts);
  EXPECT_EQ(database.number("SELECT count(*) FROM players WHERE motto IS NULL"), 1);
}

TEST_F(SqliteStoreTest, OfTheFirstSchemaKeepsItsNamesAndTakesBans) {
  std::filesystem::copy(SNAKEPIT_SOURCE_DIR "/tests/server/store/format-1/snakepit.db", folder.path());
  saved::Order ban;
  ban.set_kind(saved::Order::KIND_BAN);
  ban.set_subject("Pest");
  EXPECT_TRUE(open()->obey(ban));
  EXPECT_FALSE(open()->obey(ban));
  EXPECT_EQ(open()->bans().at(0).subject(), "Pest");
  EXPECT_EQ(open()->load().claims.size(), 6U);
}

TEST_F(SqliteStoreTest, KeepsOnlyTheJournalThatSomeRoomNeeds) {
  auto store = open();
  store->commit({.checkpoints = {{1, "one"}, {2, "two"}}});
  store->commit(tick_of(1, 1));
  store->commit(tick_of(2, 1));
  store->commit({.checkpoints = {{1, "one, later"}}});
  store->commit(tick_of(1, 3));
  store.reset();
  store = open();
  store->tidy();
  EXPECT_EQ(raw().number("SELECT count(*) FROM journal"), 2);
  for (const StoredRoom& room : store->load().rooms) {
    ASSERT_EQ(room.entries.size(), 1U);
    EXPECT_EQ(room.entries[0].tick(), room.id == 1 ? 3U : 1U);
  }
  store->commit({.closed = {1, 2}});
  store->tidy();
  EXPECT_EQ(raw().number("SELECT count(*) FROM journal"), 0);
}

TEST_F(SqliteStoreTest, CountsAResultWrittenTwiceOnce) {
  const auto store = open();
  const std::string name = "x'); DROP TABLE standings;--";
  store->commit(life(name, 5, 10));
  store->commit(life(name, 5, 10));
  EXPECT_EQ(standing(*store, name).games(), 1U);
}

TEST_F(SqliteStoreTest, DropsOldReplaysButForTheTopTenAndThenAnyForSize) {
  retention.replay_bytes = 1'400'000;
  const auto store = open();
  for (int i = 1; i <= 12; ++i) store->commit(life("p" + std::to_string(i), i, i, 100'000));
  store->tidy();
  EXPECT_EQ(store->replays({}).replays_size(), 12);
  now += std::chrono::days(31);
  store->tidy();
  EXPECT_EQ(store->replays({}).replays_size(), 10);
  EXPECT_EQ(standing(*store, "p2").replay(), 0U);
  EXPECT_EQ(standing(*store, "p2").best(), 2U);

  store->commit(life("p1", 20, 50, 1'000'000));
  now += std::chrono::minutes(2);
  store->tidy();
  EXPECT_LE(raw().number("SELECT sum(length(data)) FROM replay_pieces"), retention.replay_bytes);
  EXPECT_NE(standing(*store, "p1").replay(), 0U);
}

TEST_F(SqliteStoreTest, ServesAReplayFromAnyOffset) {
  const auto store = open();
  store->commit(life("one", 1, 10, 100'000));
  pb::GetReplay request;
  request.set_id(standing(*store, "one").replay());
  const std::uint64_t total = store->replay_chunk(request).value().total();
  request.set_offset(total - 7);
  EXPECT_EQ(store->replay_chunk(request).value().data(), "xxxxxxx");
  request.set_offset(total + 1000);
  EXPECT_EQ(store->replay_chunk(request).value().data(), "");
  request.set_id(~std::uint64_t{0});
  EXPECT_FALSE(store->replay_chunk(request));
}

TEST_F(SqliteStoreTest, IsBackedUpWhileInUseAndNeverOverABackup) {
  const auto store = open();
  store->commit(life("one", 1, 10));
  const Scratch elsewhere;
  back_up_sqlite_store(folder.path(), elsewhere / "copy");
  EXPECT_THROW(back_up_sqlite_store(folder.path(), elsewhere / "copy"), StoreError);
  EXPECT_EQ(standing(*open_sqlite_store({.folder = elsewhere / "copy"}), "one").best(), 10U);
}

TEST(RatingChanges, RewardAnUpsetMoreAndSumToNothing) {
  const std::vector<Contender> round{{"weak", 800, 3}, {"even", 1000, 2}, {"strong", 1200, 1}};
  const std::vector<double> changes = rating_changes(round);
  EXPECT_NEAR(changes[0], 26.7, 0.1);
  EXPECT_NEAR(changes[0] + changes[1] + changes[2], 0, 1e-9);
}

}  // namespace
}  // namespace snakepit
