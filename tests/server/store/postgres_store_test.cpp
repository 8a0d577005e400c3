// Opening, checking and filling a PostgreSQL store.
#include "server/store/postgres/postgres_store.hpp"

#include <gmock/gmock.h>

#include <future>

#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/server/store/writes.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

struct PostgresStoreTest : testing::Test {
  std::optional<TestDatabase> database;
  Scratch folder;

  void SetUp() override {
    SKIP_WITHOUT_POSTGRES();
    database.emplace();
    std::filesystem::copy(SNAKEPIT_SOURCE_DIR "/tests/server/store/format-1/snakepit.db", folder.path());
  }

  std::unique_ptr<ClusterStore> open() const { return open_postgres_store({database->url()}); }
  Copied copy() const { return copy_to_postgres(folder.path(), database->url()); }
};

TEST(PostgresUrl, ThatFailsGivesOneLineWithoutThePassword) {
  const Scratch nothing_here;
  const std::string query = "/pit?host=" + nothing_here.path().string();
  for (const std::string& url :
       {"postgresql://me:hush@" + query, "postgresql://me:a@hush@" + query, "postgresql://me:hush/a@" + query,
        "postgresql://me:hush%zz@" + query, "postgresql://" + query + "&password=a&hush",
        "postgresql://me:hush@[" + query}) {
    EXPECT_THAT(
        [&] { open_postgres_store({url}); },
        ThrowsMessage<StoreError>(AllOf(HasSubstr("--store"), Not(HasSubstr("hush")), Not(HasSubstr("\n")))));
  }
}

TEST(PostgresUrl, WithAnUnknownParameterNamesIt) {
  EXPECT_THAT(postgres_url_problem("postgresql://me:hush@db/pit?sslmod=require"),
              AllOf(HasSubstr("\"sslmod\""), Not(HasSubstr("hush"))));
}

TEST(PostgresUrl, WhereNoServerAnswersGivesTheCause) {
  const Scratch nothing_here;
  EXPECT_THAT(why_postgres_is_down("postgresql://me:hush@/pit?host=" + nothing_here.path().string()),
              testing::Optional(AllOf(HasSubstr("No such file"), Not(HasSubstr("hush")))));
}

TEST_F(PostgresStoreTest, ThatFailsOnSeveralHostsGivesEachCause) {
  const Scratch nothing_here;
  const std::string hosts =
      nothing_here.path().string() + "," + database->console().run("SHOW unix_socket_directories");
  EXPECT_THAT([&] { open_postgres_store({database->url() + "&dbname=nodb&host=" + hosts}); },
              ThrowsMessage<StoreError>(AllOf(HasSubstr("No such file"), HasSubstr("\"nodb\" does not exist"),
                                              Not(HasSubstr("\n")))));
}

TEST_F(PostgresStoreTest, IsMadeOnceByNodesThatStartTogether) {
  std::vector<std::future<Epoch>> starts(4);
  for (std::size_t i = 0; i < starts.size(); ++i)
    starts[i] = std::async(std::launch::async, [this, i] {
      return open()->acquire_lease({std::to_string(i), ""}).value();
    });
  for (auto& start : starts) EXPECT_GT(start.get(), 0);
}

TEST_F(PostgresStoreTest, FromANewerVersionIsRefusedUntouched) {
  open();
  database->console().run("UPDATE store SET version = 99");
  EXPECT_THAT([&] { open(); }, ThrowsMessage<StoreError>(HasSubstr("newer")));
  EXPECT_THAT([&] { copy(); }, ThrowsMessage<StoreError>(HasSubstr("newer")));
  EXPECT_THAT([&] { inspect_postgres_store(database->url()); },
              ThrowsMessage<StoreError>(HasSubstr("newer")));
  EXPECT_EQ(database->console().number("SELECT version FROM store"), 99);
}

TEST_F(PostgresStoreTest, NeedsNoMoreThanASchemaOfItsOwn) {
  const std::string role = database->console().run("SELECT current_database()");
  database->console().run("CREATE ROLE " + role + " LOGIN; CREATE SCHEMA snakepit AUTHORIZATION " + role);
  const auto store = open_postgres_store({database->url() + "&user=" + role});
  store->acquire_lease({"node", ""});
  EXPECT_EQ(store->renew_lease({.revoke_expired_leases = true}).nodes.size(), 1U);
}

TEST_F(PostgresStoreTest, TakesACopyOfTheFirstFormatAndLeavesItAsItWas) {
  const std::string before = contents_of(folder / "snakepit.db");
  const Copied copied = copy();
  EXPECT_EQ(contents_of(folder / "snakepit.db"), before);
  const Inspection source = inspect_sqlite_store(folder.path());
  EXPECT_EQ(std::tie(copied.names, copied.rooms, copied.replays), std::tuple(6, 6, source.replays));
  EXPECT_THAT(inspect_postgres_store(database->url()).faults, testing::IsEmpty());

  const auto store = open();
  store->tidy();
  EXPECT_EQ(store->find("MAZE").value().owner, 0);
  EXPECT_EQ(database->console().number("SELECT count(*) FROM credentials WHERE length(credential) = 32"), 6);
  std::map<RoomId, StoredRoom> adopted;
  for (const StoredRoom& room : store->adopt(store->acquire_lease({"node", ""}).value(), {}, 99))
    adopted[room.id] = room;
  for (const StoredRoom& room : source.contents.rooms) {
    EXPECT_EQ(adopted[room.id].checkpoint, room.checkpoint);
    EXPECT_EQ(ticks_in(adopted[room.id]), ticks_in(room));
  }
  EXPECT_EQ(replay_file(*store, standing(*store, "classic-player").replay()),
            contents_of(SNAKEPIT_SOURCE_DIR "/tests/server/store/format-1/life.replay"));
}

TEST_F(PostgresStoreTest, TakesBansRatingsReelsAndWhatWasSetAsideOrCounted) {
  const Write round = round_of({"first", "second"}, 1, 5);
  auto source = open_sqlite_store({.folder = folder.path()});
  source->commit({.checkpoints = {{1, "damaged"}}, .segments = {{1, 0, "frames"}}, .results = round.results});
  enrol(*source, {"first", "second", "cheat"});
  source->quarantine(1, "why");
  source->apply_command(command_to(saved::AdminCommand::KIND_BAN, "Pest"));
  for (Tick tick = 1; tick <= 1100; ++tick) source->commit(life("busy", tick, 0));
  source->commit(life("cheat", 2000, 99));
  const std::uint64_t dropped = standing(*source, "cheat").replay();
  source->apply_command(command_to(saved::AdminCommand::KIND_REMOVE_SCORE, "cheat"));
  const std::string expected = standing(*source, "second").SerializeAsString();
  EXPECT_THAT([&] { copy(); }, ThrowsMessage<StoreError>(HasSubstr("Stop that server")));
  source.reset();
  copy();

  const auto store = open();
  store->acquire_lease({"node", ""});
  store->commit(round);
  store->commit(life("busy", 1100, 0));
  EXPECT_EQ(standing(*store, "second").SerializeAsString(), expected);
  EXPECT_EQ(standing(*store, "busy").games(), 1100U);
  EXPECT_EQ(store->bans().at(0).subject(), "Pest");
  EXPECT_THAT(inspect_postgres_store(database->url()).faults,
              testing::ElementsAre("room 1 was set aside: why"));
  EXPECT_EQ(database->console().number("SELECT count(*) FROM reels WHERE room = 1"), 1);
  store->commit(life("new", 3000, 1));
  EXPECT_GT(standing(*store, "new").replay(), dropped);
}

TEST_F(PostgresStoreTest, TakesACopyOfSharedMaps) {
  const StoredMap map = map_of(1, "yard");
  share_map(*open_sqlite_store({folder.path()}), map);
  copy();
  open()->with_tables(
      [&](Sql& sql, WallClock::time_point now) {
        EXPECT_EQ(open_shared_map(sql, map.id, now).value().text, map.text);
      },
      Flush::Now);
}

TEST_F(PostgresStoreTest, TakesTheDailyCourseAndTheRunsOnIt) {
  const Day today = day_of(WallClock::now());
  auto source = open_sqlite_store({.folder = folder.path()});
  source->commit({.checkpoints = {{1, "checkpoint"}},
                  .started_runs = {{1, "a run", new_daily_run("", 7, today, 1).run}}});
  const NextRun before = open_sqlite_reader({.folder = folder.path()})->next_daily_run(8);
  source.reset();
  copy();
  const auto store = open();
  const NextRun after = store->next_daily_run(8);
  // Midnight may have passed.
  EXPECT_EQ(after.seed == before.seed, after.run.day() == before.run.day());
  EXPECT_EQ(store->next_daily_run(7).room, "a run");
}

TEST_F(PostgresStoreTest, TakesNoCopyWhileInUseOrOverAnother) {
  const auto store = open();
  store->acquire_lease({"node", ""});
  EXPECT_THAT([&] { copy(); }, ThrowsMessage<std::invalid_argument>(HasSubstr("a server is using")));
  store->release_lease();
  database->console().run("ALTER TABLE replay_pieces ADD CONSTRAINT fails CHECK (false)");
  EXPECT_THROW(copy(), StoreError);
  database->console().run("ALTER TABLE replay_pieces DROP CONSTRAINT fails");
  EXPECT_EQ(copy().names, 6);
  EXPECT_THAT([&] { copy(); }, ThrowsMessage<std::invalid_argument>(HasSubstr("already holds")));
}

}  // namespace
}  // namespace snakepit::server
