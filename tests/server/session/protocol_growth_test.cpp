// What lets newer clients and this server understand each other.
#include <gmock/gmock.h>

#include "tests/server/simulation/raw_peer.hpp"

namespace snakepit::server {
namespace {

using Reply = pb::ServerMessage;

TEST(ProtocolGrowth, AnUnknownRequestIsRefusedAndTheConnectionStaysOpen) {
  World world;
  RawPeer peer(world);
  EXPECT_THAT(peer.greet_as_spectator().welcome().capabilities(),
              testing::IsSupersetOf({"request-ids", "name-proof"}));

  // Field 99, an empty message; and request_id 7.
  peer.send_bytes(std::string("\x06\x9a\x06\x00\x88\x01\x07", 7));
  const Reply unknown = peer.await(Reply::kError);
  EXPECT_EQ(unknown.error().code(), pb::ERROR_CODE_UNKNOWN_REQUEST);
  EXPECT_EQ(unknown.request_id(), 7U);
  EXPECT_FALSE(unknown.error().closing() || unknown.error().outside());

  peer.send(
      [](auto& m) { m.mutable_join()->mutable_settings()->set_bot_level(static_cast<pb::BotLevel>(9)); });
  const pb::Error new_enum = peer.await(Reply::kError).error();
  EXPECT_TRUE(new_enum.code() == pb::ERROR_CODE_UNKNOWN_REQUEST && new_enum.outside());

  peer.send([](auto& m) { m.mutable_ping(); });
  EXPECT_TRUE(peer.await(Reply::kPong).has_pong());
  peer.send([](auto& m) { m.set_request_id(8); });
  EXPECT_EQ(peer.await(Reply::kError).error().code(), pb::ERROR_CODE_MALFORMED)
      << "an id alone is no request";
}

TEST(ProtocolGrowth, AnswersAndErrorsEchoTheRequestId) {
  World world;
  RawPeer peer(world);
  std::uint32_t id = 0;
  const auto expect_echo = [&](Reply::BodyCase kind, const std::function<void(pb::ClientMessage&)>& write) {
    peer.send([&](pb::ClientMessage& m) { write(m), m.set_request_id(++id); });
    const Reply reply = peer.await(kind);
    EXPECT_EQ(reply.body_case(), kind) << id;
    EXPECT_EQ(reply.request_id(), id);
  };
  expect_echo(Reply::kWelcome, [](auto& m) { m.mutable_hello()->set_version(kProtocolVersion); });
  expect_echo(Reply::kPong, [](auto& m) { m.mutable_ping(); });
  expect_echo(Reply::kRooms, [](auto& m) { m.mutable_list_rooms(); });
  expect_echo(Reply::kLeaderboard, [](auto& m) { m.mutable_get_leaderboard()->set_mode("duel"); });
  expect_echo(Reply::kReplays, [](auto& m) { m.mutable_list_replays(); });
  expect_echo(Reply::kError, [](auto& m) { m.mutable_get_replay()->set_id(5); });
  expect_echo(Reply::kError, [](auto& m) { m.mutable_join(); });
  expect_echo(Reply::kError, [](auto& m) { m.mutable_join()->set_watch(true); });
  expect_echo(Reply::kError, [](auto& m) { m.mutable_hello(); });
}

}  // namespace
}  // namespace snakepit::server
