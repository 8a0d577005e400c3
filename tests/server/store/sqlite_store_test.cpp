#include "server/store/sqlite_store.hpp"

#include <gmock/gmock.h>

#include "server/store/ratings.hpp"
#include "server/store/sqlite_schema.hpp"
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
  saved::AdminCommand ban;
  ban.set_kind(saved::AdminCommand::KIND_BAN);
  ban.set_subject("Pest");
  EXPECT_TRUE(open()->apply_command(ban));
  EXPECT_FALSE(open()->apply_command(ban));
  EXPECT_EQ(open()->bans().at(0).subject(), "Pest");
  EXPECT_EQ(open()->load().claims.size(), 6U);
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
}  // namespace snakepit::server
