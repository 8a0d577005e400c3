// How players share the workers.
#include <gmock/gmock.h>

#include "server/league/job_queue.hpp"

namespace snakepit::server {
namespace {

struct Queue : testing::Test {
  void push(PlayerId payer, int count, JobPriority priority = JobPriority::Awaited) {
    for (; count > 0; --count) queue.push({priority, payer});
  }

  // Plays that many jobs, each of which takes its payer's number in seconds.
  std::vector<PlayerId> play(int count) {
    std::vector<PlayerId> payers;
    for (; count > 0; --count) {
      const Job job = queue.pop();
      queue.charge(job, Seconds(job.payer));
      payers.push_back(job.payer);
    }
    return payers;
  }

  JobQueue queue;
};

TEST_F(Queue, ARunGoesBeforeLeagueGames) {
  push(1, 2, JobPriority::League);
  push(2, 2);
  EXPECT_THAT(play(3), testing::ElementsAre(2, 2, 1));
}

TEST_F(Queue, EndlessRunsLeaveLeagueGamesATenthOfTheTime) {
  push(1, 100, JobPriority::League);
  push(9, 100);
  EXPECT_THAT(play(41), testing::Contains(1).Times(20));
}

TEST_F(Queue, PlayersGetEqualTimeNotEqualTurns) {
  push(1, 20);
  push(3, 20);
  EXPECT_THAT(play(12), testing::Contains(3).Times(3));
}

TEST_F(Queue, ANewcomerDoesNotWaitForAnothersBacklog) {
  push(1, 20);
  play(5);
  push(2, 1);
  EXPECT_THAT(play(1), testing::ElementsAre(2));
}

TEST_F(Queue, ALongLeagueGameGivesWayToARun) {
  push(1, 1, JobPriority::League);
  const Job running = queue.pop();
  push(2, 1);
  EXPECT_FALSE(queue.should_give_way(running, Millis(10)));
  EXPECT_TRUE(queue.should_give_way(running, Millis(200)));
}

TEST_F(Queue, ARunNeverGivesWayToALeagueGameOrToItsOwnPlayer) {
  push(1, 2);
  const Job running = queue.pop();
  push(2, 1, JobPriority::League);
  EXPECT_FALSE(queue.should_give_way(running, Seconds(100)));
}

TEST_F(Queue, AJobThatGaveWayGetsLongerNextTime) {
  push(1, 1);
  const Job first_try = queue.pop();
  push(2, 1);
  ASSERT_TRUE(queue.should_give_way(first_try, Seconds(1)));
  queue.charge(first_try, Seconds(1));
  queue.push_again(first_try);
  ASSERT_THAT(play(1), testing::ElementsAre(2));
  const Job second_try = queue.pop();
  push(3, 1);
  EXPECT_FALSE(queue.should_give_way(second_try, Seconds(1)));
}

}  // namespace
}  // namespace snakepit::server
