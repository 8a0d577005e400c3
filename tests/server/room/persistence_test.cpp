#include "server/room/saving/persistence.hpp"

#include <gtest/gtest.h>

#include "server/room/match/ticking.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/server/store/writes.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

TEST(ManyLongLives, ThatEndTogetherAreScoredAtOnceAndGetTheirReplaysInBoundedWrites) {
  constexpr int kPlayers = 8;
  const RoomConfig config = make_room_config({}, {}, 1);
  RoomData room{.game = new_game(config.rules, 1), .schedule = TickSchedule(0), .id = 1, .config = config};
  for (int i = 0; i < kPlayers; ++i)
    room.roster.add(std::to_string(i), PlayerKind::Person).player = player_id_from(std::to_string(i));
  BotDriver bots;
  TickScratch scratch;
  while (room.game.seats(SnakeState::Alive).size() < kPlayers)
    play_tick(room, bots, gather_inputs(room, bots), scratch);
  for (Snake& snake : room.game.snakes) snake.score = 10;

  Persistence persistence(StoreKind::Local);
  persistence.record(room, {});
  persistence.record(room, std::string(1'500'000, 'x'));
  persistence.scorer(room).on_abandon();
  room.lifecycle.close();

  const Scratch folder;
  const auto store = open_sqlite_store({.folder = folder.path()});
  for (int writes = 1; writes <= kPlayers / 2; ++writes) {
    EXPECT_FALSE(persistence.settled());
    Write write;
    persistence.write(room, nullptr, std::nullopt, {}, write);
    EXPECT_LE(write.bytes, kMaxWriteBytes);
    EXPECT_EQ(write.closed.empty(), writes < kPlayers / 2);
    store->commit(write);
    store->commit(write);  // As after a lost answer.
    persistence.committed();
    EXPECT_EQ(store->replays({}, 0).replays_size(), 2 * writes);
    EXPECT_EQ(standing(*store, "7").best(), 10U);
    EXPECT_EQ(standing(*store, "7").games(), 1U);
  }
  EXPECT_TRUE(persistence.settled());
  EXPECT_GT(replay_file(*store, standing(*store, "7").replay()).size(), 1'500'000U);
}

}  // namespace
}  // namespace snakepit::server
