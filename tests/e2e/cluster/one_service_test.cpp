// It does not matter which node a client dials.
#include <gmock/gmock.h>

#include <set>

#include "tests/e2e/cluster/real_cluster.hpp"

namespace snakepit::client {
namespace {

using testing::HasSubstr;
using OneService = RealCluster;

TEST_F(OneService, BringsPlayersTogetherAndAnswersAlikeFromEveryNode) {
  start_nodes();
  // All of these are on their way before any is answered.
  for (std::size_t i = 0; i < 12; ++i) enter(i, "named" + std::to_string(i), "room" + std::to_string(i / 3));
  for (std::size_t i = 0; i < 3; ++i) enter(i, "quick" + std::to_string(i), "");
  ASSERT_TRUE(until([&] {
    return std::ranges::all_of(witnesses, [](const Witness& w) { return w.view().room.members.size() == 3; });
  }));
  std::set<std::size_t> holders;
  for (const auto& room : history) holders.insert(holder_of(room.first));
  EXPECT_GT(holders.size(), 1U);

  // Only a life with a score has a replay, and snakes that never turn may take long to eat.
  Witness& duellist = enter(0, "left", "duel", "duel");
  enter(1, "right", "duel", "duel");
  ASSERT_TRUE(until([&] { return duellist.view().traits.rounds && duellist.games() > 0; }));
  // Neither duellist need have eaten, and a score of 0 has no row.
  query("UPDATE standings SET best = best + 1 WHERE mode = 'duel'");
  std::set<std::string> downloads;
  for (std::size_t node = 0; node < kNodes; ++node) {
    Witness& impostor = connect(node, "LEFT", "guess");
    ASSERT_TRUE(until([&] { return impostor.session.link() == Link::Ended; }));
    EXPECT_EQ(impostor.session.problem_code(), pb::ERROR_CODE_NAME_TAKEN);

    Witness& asker = connect(node);
    pb::ClientMessage question;
    question.mutable_list_rooms();
    EXPECT_EQ(ask(asker, question).rooms().total(), 6U);
    EXPECT_EQ(leaderboard(asker, "duel").standings_size(), 2);
    question.mutable_list_replays()->set_room("duel");
    const pb::ReplayList replays = ask(asker, question).replays();
    ASSERT_FALSE(replays.replays().empty());
    question.mutable_get_replay()->set_id(replays.replays().rbegin()->id());
    downloads.insert(ask(asker, question).replay_chunk().data());
  }
  EXPECT_THAT(downloads, testing::ElementsAre(testing::StartsWith("SNAKEPIT")));
}

TEST_F(OneService, PlaysOnFromACopyOfASingleHostsStore) {
  const Scratch data;
  std::filesystem::copy(SNAKEPIT_SOURCE_DIR "/tests/server/store/format-1/snakepit.db", data.path());
  const Arguments copy{built("snakepit-server"), "copy", "--data", data.path(), "--store", postgres->url()};
  Process first(copy);
  EXPECT_EQ(first.wait(), 0) << first.errors();
  EXPECT_THAT(first.output(), HasSubstr("6 names, 6 rooms"));
  Process second(copy);
  EXPECT_EQ(second.wait(), 2);
  Process backup({built("snakepit-server"), "backup", "--store", postgres->url(), data / "backup"});
  EXPECT_EQ(backup.wait(), 2);
  EXPECT_THAT(backup.errors(), HasSubstr("pg_dump"));

  start_nodes();
  const Witness& watcher = enter(2, "", "naga", "");
  ASSERT_TRUE(until([&] { return watcher.view().synced; }));
  EXPECT_EQ(history["naga"].begin()->first, 235U);
}

}  // namespace
}  // namespace snakepit::client
