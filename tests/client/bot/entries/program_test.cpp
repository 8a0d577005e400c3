#include "client/bot/entries/program.hpp"

#include <gmock/gmock.h>

#include "tests/support/fake_view.hpp"

namespace snakepit::client::bot::entries {
namespace {

TEST(Program, CatchesUpAfterAPrintAndAMissedDeadline) {
  const View view = fake_duel();
  const contest::GameContext game;
  for (const std::string printed : {"", "thinking"}) {
    // The second move comes only after the third request, and apart from the third move.
    const auto program = program_bot("read a; echo up; read a; echo " + printed +
                                     "; read a; echo up; sleep 0.05; echo left; read a; echo down; read a")
                             .make(0);
    program->start();
    const auto move_within = [&](Duration time) {
      return program->move({view, 0, game, Clock::now() + time}).move;
    };
    EXPECT_EQ(move_within(Seconds(30)), Direction::Up);
    EXPECT_EQ(move_within(Millis(100)), std::nullopt);
    EXPECT_EQ(move_within(Seconds(30)), Direction::Left) << printed;
    EXPECT_EQ(move_within(Seconds(30)), Direction::Down) << printed;
  }
}

}  // namespace
}  // namespace snakepit::client::bot::entries
