// backup --keep.
#include <gmock/gmock.h>

#include "server/store/sqlite/sqlite_store.hpp"
#include "server/tools/dated_backups.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

struct DatedBackups : testing::Test {
  void back_up_on_day(int day, const std::filesystem::path& from) {
    add_dated_backup(from, backups.path(), 2, WallClock::time_point(std::chrono::days(20'000 + day)));
  }

  std::set<std::string> kept() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(backups.path()))
      names.insert(entry.path().filename());
    return names;
  }

  Scratch data;
  Scratch backups;
  std::unique_ptr<Store> running = open_sqlite_store({data.path(), Durability::Process});
};

TEST_F(DatedBackups, KeepTheLastFewAndWhateverElseIsThere) {
  backups.write("notes.txt", "mine");
  for (int day = 0; day < 4; ++day) back_up_on_day(day, data.path());
  EXPECT_THAT(kept(), testing::ElementsAre("2024-10-06T000000.000Z", "2024-10-07T000000.000Z", "notes.txt"));
}

TEST_F(DatedBackups, OneThatFailsDeletesNone) {
  for (int day = 0; day < 2; ++day) back_up_on_day(day, data.path());
  EXPECT_THROW(back_up_on_day(2, data / "nothing"), StoreError);
  EXPECT_EQ(kept().size(), 2);
}

TEST_F(DatedBackups, TheNewestStaysIfTheClockWentBack) {
  for (const int day : {5, 6, 0}) back_up_on_day(day, data.path());
  EXPECT_THAT(kept(), testing::ElementsAre("2024-10-04T000000.000Z", "2024-10-10T000000.000Z"));
}

}  // namespace
}  // namespace snakepit::server
