#include <gmock/gmock.h>

#include "common/protocol/map_id.hpp"
#include "snakepit/v1/maps.pb.h"
#include "tests/client/ui/test_app.hpp"

namespace snakepit::client {
namespace {

TEST(KeepingAMap, SavesWhatTheServerSendsAsAFile) {
  TestApp app;
  app.room.state.set_on_map(true);
  app.start_in_game();
  app->press(Key::Back);
  app.choose("Keep this map");
  pb::MapRequest request;
  ASSERT_TRUE(parse(app.last(pb::ClientMessage::kMaps).maps(), request) && request.keep());
  pb::MapAnswer answer;
  answer.mutable_source()->set_text("#####\n");
  pb::ServerMessage message;
  message.set_maps(answer.SerializeAsString());
  app.hear(message);
  EXPECT_EQ(contents_of(*std::filesystem::directory_iterator(app.folder / "maps")), "#####\n");
}

TEST(KeepingAMap, IsNotOfferedOnAPlainBoard) {
  TestApp app;
  app.start_in_game();
  app->press(Key::Back);
  EXPECT_THAT(app.labels(), testing::Not(testing::Contains("Keep this map")));
}

TEST(AMapsLink, SkipsTheTitleScreen) {
  TestApp app;
  const std::string id = make_map_id("yard");
  app.start({.server = parse_server_url("http://127.0.0.1:7777/maps/" + id)});
  app.welcome();
  EXPECT_EQ(app.last(pb::ClientMessage::kJoin).join().settings().map(), "map:" + id);
}

}  // namespace
}  // namespace snakepit::client
