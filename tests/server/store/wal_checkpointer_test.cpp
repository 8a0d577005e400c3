#include "server/store/sqlite/wal_checkpointer.hpp"

#include <gtest/gtest.h>

#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

struct WalCheckpointerTest : testing::TestWithParam<std::launch> {
  static constexpr int kPageBytes = 512;
  static constexpr int kPagesInACommit = 500;
  static constexpr std::uintmax_t kCheckpointBytes = std::uintmax_t{WalCheckpointer::kPages} * kPageBytes;

  WalCheckpointerTest() {
    writer.script(
        "PRAGMA page_size = 512; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; "
        "PRAGMA journal_size_limit = 0; CREATE TABLE blobs (bytes BLOB)");
    checkpointer.emplace(writer, file, GetParam());
  }

  // Returns the most bytes that the WAL held.
  std::uintmax_t write_pages(int pages) {
    std::uintmax_t most = 0;
    for (; pages > 0; pages -= kPagesInACommit, ++commits) {
      writer.run("INSERT INTO blobs VALUES (zeroblob(?))", kPagesInACommit * kPageBytes);
      most = std::max(most, std::filesystem::file_size(file.string() + "-wal"));
    }
    return most;
  }

  Scratch folder;
  std::filesystem::path file = folder.path() / "test.db";
  Database writer{file, Database::Access::ReadWrite};
  std::optional<WalCheckpointer> checkpointer;
  int commits = 0;
};

TEST_P(WalCheckpointerTest, BoundsTheWalAndLosesNothing) {
  EXPECT_LT(write_pages(5 * WalCheckpointer::kPages), kCheckpointBytes * 5 / 2);
  Database reader(file, Database::Access::ReadOnly);
  EXPECT_EQ(reader.number("SELECT count(*) FROM blobs"), commits);
  EXPECT_EQ(reader.number("SELECT count(*) FROM pragma_integrity_check WHERE integrity_check = 'ok'"), 1);
}

TEST_P(WalCheckpointerTest, CatchesUpAfterALongRead) {
  Database reader(file, Database::Access::ReadOnly);
  reader.transaction([&] {
    EXPECT_EQ(reader.number("SELECT count(*) FROM blobs"), 0);
    EXPECT_GT(write_pages(3 * WalCheckpointer::kPages), 3 * kCheckpointBytes);
  });
  write_pages(2 * kPagesInACommit);
  EXPECT_LT(write_pages(1), kCheckpointBytes);
}

INSTANTIATE_TEST_SUITE_P(Threads, WalCheckpointerTest,
                         testing::Values(std::launch::async, std::launch::deferred), [](const auto& test) {
                           return test.param == std::launch::async ? "Another" : "Same";
                         });

}  // namespace
}  // namespace snakepit::server
