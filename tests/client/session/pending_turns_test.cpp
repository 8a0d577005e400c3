#include <gtest/gtest.h>

#include "client/session/pending_turns.hpp"
#include "common/engine/turn_queue.hpp"

namespace snakepit::client {
namespace {

TEST(PendingTurns, KeepsExactlyWhatTheServersQueueKeeps) {
  View view;
  view.board = {.width = 5, .height = 5};
  for (const std::deque<Cell>& body : {std::deque<Cell>{{1, 1}}, std::deque<Cell>{{1, 1}, {1, 2}}}) {
    const SnakeView snake{{.state = SnakeState::Alive}, body, Direction::Up};
    // Every sequence of five turns.
    for (int sequence = 0; sequence < 1 << 10; ++sequence) {
      PendingTurns pending;
      TurnQueue queue;
      for (int shift = 0; shift < 10; shift += 2) {
        const auto direction = static_cast<Direction>(sequence >> shift & 3);
        pending.add({direction, Time{}}, view, snake);
        queue.push(direction, snake.committed_heading());
        ASSERT_EQ(pending.oldest_first().size(), queue.size()) << sequence;
      }
    }
  }
}

}  // namespace
}  // namespace snakepit::client
