#include "server/store/sqlite/sqlite_store.hpp"

#include <gmock/gmock.h>

#include <map>

#include "server/store/sql/ratings.hpp"
#include "server/store/sqlite/sqlite_schema.hpp"
#include "tests/server/store/writes.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct SqliteStoreTest : testing::Test {
  Scratch folder;

  std::unique_ptr<Store> open() const { return open_sqlite_store({.folder = folder.path()}); }

  Database raw() const { return {folder.path() / "snakepit.db", Database::Access::ReadWrite}; }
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
  enrol(*open(), {"one"});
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
  saved::AdminCommand ban;
  ban.set_kind(saved::AdminCommand::KIND_BAN);
  ban.set_subject("Pest");
  EXPECT_TRUE(open()->apply_command(ban));
  EXPECT_FALSE(open()->apply_command(ban));
  EXPECT_EQ(open()->bans().at(0).subject(), "Pest");
  EXPECT_EQ(inspect_sqlite_store(folder.path()).players, 6);
}

TEST_F(SqliteStoreTest, IsBackedUpWhileInUseAndNeverOverABackup) {
  const auto store = open();
  store->commit(life("one", 1, 10));
  const Scratch elsewhere;
  back_up_sqlite_store(folder.path(), elsewhere / "copy");
  EXPECT_THROW(back_up_sqlite_store(folder.path(), elsewhere / "copy"), StoreError);
  EXPECT_EQ(standing(*open_sqlite_store({.folder = elsewhere / "copy"}), "one").best(), 10U);
}

std::map<std::string, std::string> files_in(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    files[entry.path().filename()] = contents_of(entry.path());
  return files;
}

TEST_F(SqliteStoreTest, IsCheckedAndBackedUpWithoutAnyChangeToItsFolder) {
  const Scratch crashed;
  {
    const auto store = open();
    store->commit(life("one", 1, 10));
    for (const char* file : {"snakepit.db", "snakepit.db-wal"})
      std::filesystem::copy(folder / file, crashed.path());
  }
  for (const std::filesystem::path& stopped : {folder.path(), crashed.path()}) {
    const auto before = files_in(stopped);
    EXPECT_EQ(inspect_sqlite_store(stopped).replays, 1);
    const Scratch elsewhere;
    back_up_sqlite_store(stopped, elsewhere / "a?b%20#c");
    EXPECT_EQ(inspect_sqlite_store(elsewhere / "a?b%20#c").replays, 1);
    EXPECT_TRUE(files_in(stopped) == before);
  }
}

TEST_F(SqliteStoreTest, ThatIsDamagedIsNamedAndLeftAlone) {
  open()->commit(life("one", 1, 10, 100'000));
  const std::string whole = contents_of(folder / "snakepit.db");
  const auto expect_refused = [&] {
    const auto before = files_in(folder.path());
    const auto named =
        ThrowsMessage<StoreError>(testing::AllOf(HasSubstr("snakepit.db is damaged"), HasSubstr("backup")));
    EXPECT_THAT([&] { inspect_sqlite_store(folder.path()); }, named);
    EXPECT_TRUE(files_in(folder.path()) == before);
    EXPECT_THAT([&] { open()->load(); }, named);
    for (const auto& [name, contents] : before) EXPECT_TRUE(contents_of(folder / name) == contents) << name;
  };
  for (const std::string& damaged : {whole.substr(0, 5000), std::string(5000, 'x')}) {
    folder.write("snakepit.db", damaged);
    expect_refused();
  }
  folder.write("snakepit.db-wal", "recent commits");
  folder.write("snakepit.db", "");
  expect_refused();
  std::filesystem::remove(folder / "snakepit.db");
  expect_refused();
}

TEST_F(SqliteStoreTest, FailsWhileItsFileIsAwayAndWorksWhenItIsBack) {
  const auto store = open();
  for (const char* file : {"snakepit.db", "snakepit.db-wal"}) {
    std::filesystem::rename(folder / file, folder / "moved");
    EXPECT_THAT([&] { store->commit(life("one", 1, 10)); }, ThrowsMessage<StoreError>(HasSubstr(file)));
    std::filesystem::rename(folder / "moved", folder / file);
  }
  store->commit(life("one", 1, 10));
  EXPECT_EQ(open_sqlite_reader({folder.path()})->replays({}, 0).replays_size(), 1);
}

TEST_F(SqliteStoreTest, OfAnOlderSchemaGetsItsRanksAndNameKeys) {
  {
    Database database = raw();
    migrate(database, migrations().first(2));
    database.script(R"sql(
      WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
      INSERT INTO standings (mode, bots, player, best, best_at) SELECT 'classic', 0, 'É' || i, i / 2, -i FROM n;
      INSERT INTO players VALUES ('É2500', x'00', 0);
      INSERT INTO bans VALUES (2, 'é2500', 'é2500', 0))sql");
  }
  const auto store = open();
  for (const unsigned i : {2U, 500U, 501U, 1501U, 2499U})
    EXPECT_EQ(standing(*store, "É" + std::to_string(i)).rank(), 2500 - i);
}

TEST(RatingChanges, RewardAnUpsetMoreAndSumToNothing) {
  const std::vector<Contender> round{{1, 800, 3}, {2, 1000, 2}, {3, 1200, 1}};
  const std::vector<double> changes = rating_changes(round);
  EXPECT_NEAR(changes[0], 26.7, 0.1);
  EXPECT_NEAR(changes[0] + changes[1] + changes[2], 0, 1e-9);
}

}  // namespace
}  // namespace snakepit::server
