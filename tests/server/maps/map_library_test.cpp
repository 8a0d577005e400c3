#include <gmock/gmock.h>

#include "common/protocol/map_id.hpp"
#include "snakepit/v1/maps.pb.h"
#include "tests/server/simulation/three_nodes.hpp"

namespace snakepit::server {
namespace {

using testing::HasSubstr;

constexpr const char* kYard =
    "############\n#..........#\n#.....>....#\n#..........#\n#..........#\n#..........#\n#..........#\n"
    "############\n";

struct MapReply {
  pb::MapAnswer answer;
  std::string refusal;

  const pb::MapSource& source() const { return answer.source(); }
  const auto& shared() const { return answer.shared(); }
};

MapReply ask_maps(Player& player, const std::function<void(pb::MapRequest&)>& write) {
  pb::MapRequest request;
  write(request);
  pb::ClientMessage message;
  message.set_maps(request.SerializeAsString());
  const pb::ServerMessage answer = player.ask(message);
  MapReply reply;
  parse(answer.maps(), reply.answer);
  reply.refusal = answer.error().message();
  return reply;
}

MapReply try_to_share(Player& player, const std::string& name, const std::string& text = kYard) {
  return ask_maps(player, [&](auto& request) {
    request.mutable_share()->set_name(name);
    request.mutable_share()->set_text(text);
  });
}

std::string share_yard(Player& player, const std::string& name = "Yard") {
  return try_to_share(player, name).shared().at(0).id();
}

MapReply open_map(Player& player, const std::string& id) {
  return ask_maps(player, [&](auto& request) { request.set_open(id); });
}

pb::RoomSettings maze_on(const std::string& map) {
  return settings("maze", [&](auto& s) { s.set_map(map), s.set_house_bots(0); });
}

void score_and_die(World& world, Player& player) {
  player.strategy = Strategy::Survivor;
  ASSERT_TRUE(world.run_until([&] { return player.is(SnakeState::Alive) && player.snake().score > 0; }));
  player.strategy.reset();
  ASSERT_TRUE(world.run_until([&] { return player.is(SnakeState::Dead); }));
}

TEST(MapChecks, TellOfProblemsAndUnreachableCellsWithoutAName) {
  World world;
  const MapReply reply = ask_maps(world.connect(""), [](auto& request) {
    request.set_check("#######\n#^..#.#\n#...###\n#.....#\n#######");
  });
  ASSERT_EQ(reply.source().problems_size(), 1);
  EXPECT_EQ(reply.source().problems(0).cause(), "this start faces a wall");
  EXPECT_EQ(reply.source().unreachable(), std::string("\0\x10\0\0\0", 5));
}

TEST(MapChecks, RefuseAFileThatIsNoMapWithItsLine) {
  World world;
  EXPECT_THAT(ask_maps(world.connect("ada"), [](auto& request) { request.set_read("#####\n#.!.#"); }).refusal,
              HasSubstr("line 2, column 3"));
}

TEST(MapSources, AreGeneratedInTheSizeAskedFor) {
  World world;
  Player& ada = world.connect("ada");
  const auto generate = [&](int width, int height) {
    return ask_maps(ada, [&](auto& request) {
      request.mutable_generate()->set_width(width);
      request.mutable_generate()->set_height(height);
    });
  };
  EXPECT_EQ(read_map(generate(256, 7).source().text()).board, (Board{256, 7, false}));
  EXPECT_THAT(generate(257, 20).refusal, HasSubstr("7 to 256"));
}

TEST(RoomMaps, CanBeKeptByASpectator) {
  World world;
  world.enter("ada", "den", settings("duel", [](auto& s) { s.set_map_text(kYard); }));
  EXPECT_EQ(ask_maps(world.watch("den"), [](auto& request) { request.set_keep(true); }).source().text(),
            kYard);
}

TEST(RoomMaps, AreNotThereToKeepOnAPlainBoard) {
  World world;
  EXPECT_THAT(ask_maps(world.enter("ada", "den"), [](auto& request) { request.set_keep(true); }).refusal,
              HasSubstr("no map"));
}

TEST(SharedMaps, OpenForAnyoneAfterARestart) {
  World world;
  const std::string id = share_yard(world.connect("ada"));
  world.crash();
  world.restart();
  const MapReply reply = open_map(world.connect(""), id);
  EXPECT_EQ(reply.source().text(), kYard);
  EXPECT_EQ(reply.shared().at(0).author(), "ada");
}

TEST(SharedMaps, WorkWithNoStore) {
  World world({.stores = false});
  Player& ada = world.connect("ada");
  EXPECT_EQ(world.enter("bob", "den", maze_on("map:" + share_yard(ada))).view().room.map, "Yard");
}

TEST(SharedMaps, KeepTheirIdHoweverTheFileWasSaved) {
  World world;
  Player& ada = world.connect("ada");
  EXPECT_EQ(try_to_share(ada, "Yard ", std::string("\xef\xbb\xbf\n") + kYard).shared().at(0).id(),
            share_yard(ada));
}

TEST(SharedMaps, NeedAPlayerANameAndNoProblems) {
  World world;
  Player& ada = world.connect("ada");
  EXPECT_THAT(try_to_share(world.connect(""), "Yard").refusal, HasSubstr("Choose a name"));
  EXPECT_THAT(try_to_share(ada, "a\nb").refusal, HasSubstr("The map's name"));
  EXPECT_THAT(try_to_share(ada, "Yard", "#####\n#A..#\n#...#\n#...#\n#####").refusal,
              HasSubstr("row 2, column 2"));
}

TEST(SharedMaps, TellADamagedLinkFromADeletedMap) {
  World world;
  Player& ada = world.connect("ada");
  const std::string id = share_yard(ada);
  EXPECT_EQ(open_map(ada, id.substr(1)).refusal, kDamagedMapLink);
  EXPECT_EQ(open_map(ada, (id[0] == '0' ? "1" : "0") + id.substr(1)).refusal, kDamagedMapLink);
  EXPECT_EQ(world.order(saved::AdminCommand::KIND_DELETE_MAP, id), AdminResult::Done);
  EXPECT_THAT(open_map(ada, id).refusal, HasSubstr("deleted"));
}

TEST(SharedMaps, AreDeletedOnlyByWhoSharedThem) {
  World world;
  Player& ada = world.connect("ada");
  const std::string id = share_yard(ada);
  const auto unshare = [&](auto& request) { request.set_unshare(id); };
  EXPECT_THAT(ask_maps(world.connect("bob"), unshare).refusal, HasSubstr("Only the player"));
  EXPECT_EQ(open_map(ada, id).refusal, "");
  ask_maps(ada, unshare);
  EXPECT_THAT(open_map(ada, id).refusal, HasSubstr("deleted"));
}

TEST(SharedMaps, RankOnTheirOwnLeaderboardWithReplays) {
  World world;
  Player& ada = world.connect("ada");
  const std::string key = "map:" + share_yard(ada);
  score_and_die(world, world.enter("bob", "den", maze_on(key)));
  const pb::Leaderboard board = ada.leaderboard(key);
  ASSERT_EQ(board.standings_size(), 1);
  EXPECT_NE(ada.download(board.standings(0).replay()), "");
  EXPECT_EQ(ada.leaderboard("maze").standings_size(), 0);
}

TEST(SharedMaps, StillRankThereAfterACrash) {
  World world;
  const std::string key = "map:" + share_yard(world.connect("ada"));
  Player& bob = world.enter("bob", "den", maze_on(key));
  world.crash();
  world.restart();
  score_and_die(world, bob);
  EXPECT_GT(bob.leaderboard(key).own().best(), 0U);
  EXPECT_EQ(bob.view().room.map, "Yard");
}

TEST(SharedMaps, CannotBeImitatedByTheLabelOfAnUpload) {
  World world;
  pb::RoomSettings forged = maze_on("map:" + share_yard(world.connect("ada")));
  forged.set_map_text(".........\n.........\n.........\n.........\n.........");
  EXPECT_FALSE(world.enter("bob", "den", forged).view().room.ranked);
}

TEST(SharedMaps, BringQuickMatchesTogether) {
  World world;
  const pb::RoomSettings wanted = maze_on("map:" + share_yard(world.connect("ada")));
  const std::string room = world.enter("bob", "", wanted).view().room.name;
  EXPECT_EQ(world.enter("cy", "", wanted).view().room.name, room);
}

TEST(SharedMaps, ThatAreGoneRefuseARoom) {
  World world;
  Player& ada = world.connect("ada");
  ada.join("den", maze_on("map:" + make_map_id("never shared")));
  EXPECT_EQ(ada.last_error(), pb::ERROR_CODE_BAD_SETTINGS);
}

using MapsInACluster = ThreeNodes;

TEST_F(MapsInACluster, AreSharedOnOneNodeAndRankedFromAnother) {
  World& world = start();
  Player& ada = connect("ada", 0);
  const std::string key = "map:" + share_yard(ada);
  Player& bob = connect("bob", 2);
  bob.join("den", maze_on(key));
  score_and_die(world, bob);
  EXPECT_EQ(ada.leaderboard(key).standings_size(), 1);
}

TEST(NamedMaps, ReachNewClientsAndRoomsOnceUpdated) {
  World world;
  world.node().maps().update_named_maps(
      [](NamedMaps& maps) { maps["yard"] = std::make_shared<Map>(read_map(kYard)); });
  world.run_for(Seconds(1));
  Player& ada = world.enter("ada", "den", maze_on("yard"));
  EXPECT_THAT(ada.session.welcome().maps(), testing::Contains("yard"));
  EXPECT_EQ(ada.view().room.map, "yard");
}

}  // namespace
}  // namespace snakepit::server
