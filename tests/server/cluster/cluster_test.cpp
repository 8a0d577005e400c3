// Three nodes are one game service.
#include "tests/server/simulation/replayed.hpp"
#include "tests/server/simulation/three_nodes.hpp"

namespace snakepit::server {
namespace {

using OneService = ThreeNodes;

constexpr Duration kTwoBeats = Millis(700);

TEST_F(OneService, RoomsSpreadOverTheNodesAndAreFoundFromAny) {
  World& world = start();
  for (int i = 0; i < 6; ++i) connect("player " + std::to_string(i), 0).join("room " + std::to_string(i));
  world.run_for(kTwoBeats);
  for (int node = 0; node < kNodes; ++node) {
    EXPECT_EQ(rooms_on(node), 2);
    Player& visitor = connect("visitor", node);
    EXPECT_EQ(visitor.rooms().total(), 6U);
    visitor.join("ROOM 4", {}, true);
    EXPECT_EQ(visitor.view().room.host, "player 4");
  }
}

TEST_F(OneService, ThoseWhoMakeTheSameRoomOrQuickMatchAtOnceEndUpTogether) {
  World& world = start();
  for (int round = 0; round < 8; ++round) {
    pb::Join join;
    if (round % 2 == 0) join.set_room("room " + std::to_string(round));
    join.mutable_settings()->set_seats(10 + round);
    std::array<Player*, 6> players{};
    for (std::size_t i = 0; i < players.size(); ++i)
      players[i] = &connect("player " + std::to_string(i), static_cast<int>(i % kNodes));
    for (Player* player : players) player->session.join(join);
    world.run_for(Seconds(1));
    for (Player* player : players) {
      ASSERT_TRUE(player->session.seat()) << round;
      EXPECT_EQ(player->view().room.name, players[0]->view().room.name);
      EXPECT_EQ(node_of(*player), node_of(*players[0]));
    }
  }
  EXPECT_EQ(rooms_on(0) + rooms_on(1) + rooms_on(2), 8);
}

TEST_F(OneService, ACrowdOfQuickMatchesIsAllSeatedInFewRooms) {
  World& world = start();
  std::vector<Player*> crowd(60);
  for (std::size_t i = 0; i < crowd.size(); ++i)
    crowd[i] = &connect("player " + std::to_string(i), static_cast<int>(i % kNodes));
  pb::Join join;
  join.mutable_settings()->set_seats(4);
  for (Player* player : crowd) player->session.join(join);
  world.run_for(Seconds(2));
  for (const Player* player : crowd) EXPECT_TRUE(player->session.seat());
  EXPECT_LE(rooms_on(0) + rooms_on(1) + rooms_on(2), 15 + kNodes - 1);
}

TEST_F(OneService, NamesScoresReplaysAndSuspendedGamesAreTheSameOnEveryNode) {
  World& world = start();
  Player& ann = connect("Ann", 0);
  EXPECT_EQ(world.connect({"ann", "the secret of another"}, "127.0.0.1", 1).session.problem_code(),
            pb::ERROR_CODE_NAME_TAKEN);
  ann.join("");
  ann.strategy = Strategy::Greedy;
  ASSERT_TRUE(world.run_until([&] { return ann.is(SnakeState::Alive) && ann.snake().score > 0; }));
  const std::string room = ann.view().room.name;
  ann.session.leave();
  world.run_for(kTwoBeats);

  Player& again = connect("ann", 2);
  EXPECT_EQ(again.session.welcome().name(), "Ann");
  again.join("");
  EXPECT_EQ(again.view().room.name, room);
  ASSERT_TRUE(world.run_until([&] { return again.is(SnakeState::Dead); }));
  Player& reader = connect("", 1);
  const pb::Leaderboard board = reader.leaderboard("classic");
  ASSERT_EQ(board.standings_size(), 1);
  replayed(reader.download(board.standings(0).replay()));
}

TEST_F(OneService, PrivateAndStandingRoomsAreOneEach) {
  World& world = start({.policy = {.standing_rooms = {{"Arena", settings("duel")}}}});
  pb::Join den;
  den.set_room("den");
  den.set_password("moss");
  connect("ann", 0).join(den);
  for (int node = 0; node < kNodes; ++node) {
    Player& player = connect("player " + std::to_string(node), node);
    player.join("den");
    EXPECT_EQ(player.last_error(), pb::ERROR_CODE_WRONG_PASSWORD);
    player.join("arena");
  }
  world.run_for(kTwoBeats);
  const pb::RoomList list = connect("", 1).rooms();
  ASSERT_EQ(list.rooms_size(), 1);
  EXPECT_EQ(list.rooms(0).players(), 3U);
}

TEST_F(OneService, ANameIsNotLeftStuckWhenTheAnswerToItsReservationIsLost) {
  World& world = start();
  Player& ann = connect("ann", 0);
  loses_next_reservation = true;
  ann.join("hall");
  EXPECT_FALSE(loses_next_reservation);
  EXPECT_TRUE(ann.session.seat());
  world.run_for(kTwoBeats);
  EXPECT_EQ(ann.rooms().total(), 1U);
}

TEST_F(OneService, AnOrderToOneNodeHoldsOnAll) {
  World& world = start();
  Player& ann = connect("ann", 1);
  ann.join("hall");
  Player& bob = connect("bob", 2);
  EXPECT_EQ(world.order(saved::AdminCommand::KIND_BAN, "bob", 0), AdminResult::Done);
  EXPECT_EQ(world.order(saved::AdminCommand::KIND_CLOSE_ROOM, "hall", (node_of(ann) + 1) % kNodes),
            AdminResult::Done);
  EXPECT_EQ(world.order(saved::AdminCommand::KIND_RELEASE_NAME, "ann", 0), AdminResult::Done);
  world.run_for(kTwoBeats);
  EXPECT_EQ(bob.session.problem_code(), pb::ERROR_CODE_BANNED);
  EXPECT_EQ(ann.last_error(), pb::ERROR_CODE_ROOM_CLOSED);
  EXPECT_EQ(world.connect({"ann", "the secret of another"}, "127.0.0.1", 2).session.link(), Link::Online);
  world.shut_down(1);
  world.restart(1);
  EXPECT_EQ(connect("bob", 1).session.problem_code(), pb::ERROR_CODE_BANNED);
}

TEST_F(OneService, AnOrderAboutWhatNoNodeHasChangesNothing) {
  World& world = start();
  Player& ann = connect("ann", 1);
  EXPECT_EQ(world.order(saved::AdminCommand::KIND_KICK, "anne", 0), AdminResult::NothingToDo);
  EXPECT_EQ(world.order(saved::AdminCommand::KIND_CLOSE_ROOM, "hall", 0), AdminResult::NothingToDo);
  EXPECT_EQ(world.order(saved::AdminCommand::KIND_KICK, "ANN", 0), AdminResult::Done);
  world.run_for(kTwoBeats);
  EXPECT_EQ(ann.session.problem_code(), pb::ERROR_CODE_KICKED);
}

TEST_F(OneService, ANodeWhoseReaderIsSwampedTurnsNewcomersAwayUntilItCatchesUp) {
  World& world = start();
  StoreReader& reader = world.node(0).reader();
  int queued = 0;
  for (; queued < 5000; ++queued) reader.lookup([] { return true; }, [&](std::optional<bool>) { --queued; });
  Player& ann = connect("ann", 0);
  EXPECT_EQ(ann.session.problem(), "The server is busy. Try again in a moment.");
  ASSERT_TRUE(world.run_until([&] { return queued == 0; }));
  EXPECT_EQ(connect("bob", 0).session.link(), Link::Online);
}

}  // namespace
}  // namespace snakepit::server
