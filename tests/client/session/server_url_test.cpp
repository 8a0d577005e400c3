#include <gtest/gtest.h>

#include "client/session/server_url.hpp"
#include "common/protocol/map_id.hpp"

namespace snakepit::client {
namespace {

std::string parts_of(std::string_view text) {
  const ServerUrl url = parse_server_url(text);
  return to_string(url.address) + (url.tls ? " tls " : " ") + url.web_path.value_or("native") + "|" +
         url.room + "|" + url.invite_key + (url.watch ? "|watch" : "");
}

TEST(ServerUrls, AreReadAsPeoplePasteThem) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {" pit.example ", "pit.example:7777 native||"},
      {"http://pit.example", "pit.example:80 /||"},
      {" HTTPS://pit.example/snake/r/Zo%C3%AB's%20den/#key=a-B\r\n",
       "pit.example:443 tls /snake/|Zoë's den|a-B"},
      {"http://[::1]:9/r/a%2Fr%2Fb?utm=1&watch", "[::1]:9 /|a/r/b||watch"},
      {"http://[::1]/r/r/Zoë", "[::1]:80 /r/|Zoë|"},
      {"ws://pit.example:7777", "pit.example:7777 /||"},
      {"wss://pit.example/snake/ws", "pit.example:443 tls /snake/||"}};
  for (const auto& [text, parts] : cases) EXPECT_EQ(parts_of(text), parts);
}

TEST(ServerUrls, ThatCouldMisleadOrBreakARequestAreRefused) {
  for (const char* bad :
       {"ftp://pit", "http://", "http://good@evil/", "http://pit/a b/r/x", "http://pit/a\r\nHost: x/",
        "http://pit/r/a%0Ab", "http://pit/r/x#key=%FF", "http://pit:99999/"})
    EXPECT_THROW(parse_server_url(bad), std::invalid_argument) << bad;
}

TEST(MapLinks, AskForAMazeOnThatMap) {
  const std::string id = make_map_id("yard");
  const ServerUrl url = parse_server_url("https://pit.example/snake/maps/" + id + "/?utm=1");
  pb::Join join;
  add_room_of(url, join);
  EXPECT_EQ(url.web_path, "/snake/");
  EXPECT_EQ(join.settings().map(), "map:" + id);
  EXPECT_EQ(join.settings().mode(), "maze");
}

TEST(MapLinks, ThatAreDamagedSaySo) {
  try {
    parse_server_url("https://pit.example/maps/" + make_map_id("yard").substr(0, 15));
    FAIL();
  } catch (const std::invalid_argument& error) {
    EXPECT_STREQ(error.what(), kDamagedMapLink);
  }
}

TEST(RoomLinks, ComeFromThePublicUrlOrElseTheAddressThatWasDialled) {
  pb::Join room;
  room.set_room("Zoë's #1/2");
  room.set_invite_key("k");
  const auto link = [&](const char* announced, const Destination& server) {
    pb::Welcome welcome;
    welcome.set_link(announced);
    return room_link(server, welcome, room);
  };
  const std::string ending = "r/Zo%C3%AB%27s%20%231%2F2#key=k";
  EXPECT_EQ(link("/", {{"pit", 7}}), "http://pit:7/" + ending);
  EXPECT_EQ(link("/", {.address = {"pit", 80}, .web_path = "/snake/"}), "http://pit/snake/" + ending);
  EXPECT_EQ(parts_of(link("https://pit.example/", {})), "pit.example:443 tls /|Zoë's #1/2|k");
  for (const char* unusable : {"", "javascript:/", "http://\x1b[2J/"}) EXPECT_EQ(link(unusable, {}), "");
}

TEST(RoomLinks, KeepANameThatLooksLikeAFolder) {
  pb::Welcome welcome;
  welcome.set_link("http://pit/");
  pb::Join room;
  for (const std::string name : {"..", "a/"}) {
    room.set_room(name);
    EXPECT_TRUE(room_link({}, welcome, room).ends_with("%20")) << name;
    EXPECT_EQ(parse_server_url(room_link({}, welcome, room)).room, name);
  }
}

}  // namespace
}  // namespace snakepit::client
