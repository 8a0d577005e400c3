// Who may enter, steer and keep a room.
#include <gmock/gmock.h>

#include "common/protocol/name_proof.hpp"
#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

using testing::HasSubstr;

// A client that sends requests exactly as they are written.
struct BareClient {
  BareClient(World& its_world, const std::string& name) : world(its_world), wire(its_world.open_wire()) {
    const std::string secret(16, 's');
    const std::vector<pb::ServerMessage> answers = ask(0, [&](auto& m) {
      m.mutable_hello()->set_version(1);
      m.mutable_hello()->set_name(name);
      m.mutable_hello()->set_public_key(public_key_of(secret));
    });
    ask(0,
        [&](auto& m) { *m.mutable_proof() = prove_name(secret, answers.at(0).challenge().nonce(), name); });
  }

  // Returns the messages that arrive next and carry this request id.
  std::vector<pb::ServerMessage> ask(std::uint32_t id, const std::function<void(pb::ClientMessage&)>& write) {
    pb::ClientMessage request;
    write(request);
    request.set_request_id(id);
    wire->received.clear();
    wire->send(frame(request));
    world.run_for(Millis(120));
    return received(id);
  }

  std::vector<pb::ServerMessage> received(std::uint32_t id) const {
    std::vector<pb::ServerMessage> messages;
    std::string_view bytes = wire->received;
    pb::ServerMessage message;
    for (std::string_view payload; take_frame(bytes, kMaxServerFrameBytes, payload) == Framing::Whole;) {
      if (parse(payload, message) && message.request_id() == id) messages.push_back(message);
    }
    return messages;
  }

  World& world;
  std::shared_ptr<Wire> wire;
};

void pause_as(Player& player) {
  player.tell([](auto& m) { m.mutable_pause()->set_paused(true); });
}

void disconnect(Player& player) {
  player.redials = false;
  player.drop();
  player.world.run_for(Millis(50));
}

pb::Join invitation(const std::string& room, const std::string& key, const std::string& password = "") {
  pb::Join join;
  join.set_room(room);
  join.set_invite_key(key);
  join.set_password(password);
  return join;
}

TEST(RoomAnswers, EchoTheRequestId) {
  World world;
  BareClient ann(world, "ann");
  EXPECT_TRUE(ann.ask(1, [](auto& m) { m.mutable_join()->set_room("pit"); }).at(0).has_joined());
  EXPECT_TRUE(ann.ask(2, [](auto& m) { m.mutable_kick()->set_seat(9); }).at(0).has_error());
  EXPECT_TRUE(ann.ask(3, [](auto& m) { m.mutable_configure()->mutable_settings()->set_mode("x"); })
                  .at(0)
                  .has_error());
  EXPECT_TRUE(ann.ask(4, [](auto& m) { m.mutable_resync(); }).at(0).has_room());
  const auto unasked = ann.received(0);
  EXPECT_EQ(std::count_if(unasked.begin(), unasked.end(), [](const auto& m) { return m.has_keyframe(); }), 1);
}

TEST(InviteKey, OpensOnlyItsOwnPrivateRoom) {
  World world;
  Player& ann = world.connect("ann");
  ann.join(invitation("den", "", "moss"));
  const std::string key = ann.replies.at(0).joined().invite_key();
  EXPECT_THAT(key, testing::MatchesRegex("[0-9a-f]{20}"));
  world.connect("cy").join(invitation("nest", "", "moss"));
  EXPECT_EQ(world.enter("di", "hall").replies.at(0).joined().invite_key(), "");

  Player& bob = world.connect("bob");
  for (const auto& [room, code] : {std::pair("nest", pb::ERROR_CODE_WRONG_PASSWORD),
                                   {"gone", pb::ERROR_CODE_NO_SUCH_ROOM},
                                   {"", pb::ERROR_CODE_BAD_SETTINGS}}) {
    bob.join(invitation(room, key));
    EXPECT_EQ(bob.last_error(), code) << room;
  }
  EXPECT_EQ(world.node().metrics().rejections.count(RejectReason::WrongPassword), 1);
  bob.join(invitation("DEN", key));
  EXPECT_EQ(bob.view().room.members.size(), 2U);
}

TEST(Kick, IsRefusedWhenTheSeatHasChangedHands) {
  World world;
  Player& host = world.enter("host", "pit");
  world.enter("pest", "pit").session.leave();
  Player& newcomer = world.enter("newcomer", "pit");
  host.tell([](auto& m) { m.mutable_kick()->set_seat(1), m.mutable_kick()->set_name("pest"); });
  EXPECT_EQ(host.last_error(), pb::ERROR_CODE_NOT_ALLOWED);
  EXPECT_TRUE(newcomer.session.in_room());
  host.tell([](auto& m) { m.mutable_kick()->set_seat(1), m.mutable_kick()->set_name("newcomer"); });
  EXPECT_FALSE(newcomer.session.in_room());
}

TEST(Host, GetsTheRoomBackAfterLeavingAndAfterARestart) {
  World world;
  Player& teacher = world.connect("teacher");
  teacher.join("class", settings("wrap"), true);
  Player& first = world.enter("first", "class");
  disconnect(teacher);
  ASSERT_TRUE(world.run_until([&] { return first.view().room.host == "first"; }));

  world.run_for(Seconds(1));
  world.crash();
  world.restart();
  ASSERT_TRUE(world.run_until([&] { return first.view().room.activity == Activity::Resuming; }));
  world.connect("teacher").join("class", {}, true);
  world.run_for(Millis(50));
  EXPECT_EQ(first.view().room.host, "teacher");
}

TEST(Configure, IsAppliedBeforeTheSendersNextRequest) {
  World world;
  Player& host = world.enter("host", "pit");
  pb::ClientMessage configure;
  *configure.mutable_configure()->mutable_settings() = settings("maze", [](auto& s) { s.set_hold(true); });
  host.session.send(configure);
  host.tell([](auto& m) { m.mutable_start(); });
  EXPECT_EQ(host.view().room.mode, "maze");
  EXPECT_EQ(host.view().room.activity, Activity::Running);
}

TEST(Maps, AreBuiltOffTheTickThreadsAndOnceForEachRoom) {
  World world({.policy = {.limits = {.new_rooms_per_minute = 1}}});
  Player& host = world.enter("host", "pit");
  Player& ann = world.connect({"ann"}, "192.0.2.1");
  Player& bob = world.connect({"bob"}, "192.0.2.1");
  world.map_delay = Seconds(3);
  pb::Join join;
  join.mutable_settings()->set_map("random");
  ann.session.join(join);
  bob.session.join(join);
  host.tell([](auto& m) { m.mutable_configure()->mutable_settings()->set_mode("maze"); });
  const Tick tick = host.view().tick;
  world.run_for(Millis(2000));
  EXPECT_GE(host.view().tick, tick + 13);
  EXPECT_FALSE(ann.session.in_room() || host.view().room.mode == "maze");
  world.run_for(Millis(1500));
  EXPECT_EQ(host.view().room.mode, "maze");
  EXPECT_EQ(ann.view().room.members.size(), 2U);
}

TEST(SavedGame, SurvivesAStrangerWhoAsksForItsRoom) {
  for (const bool quits : {true, false}) {
    World world;
    Player& ann = world.enter("ann", "", settings("wrap"));
    ASSERT_TRUE(world.run_until([&] { return ann.is(SnakeState::Alive); }));
    const View before = ann.view();
    quits ? ann.session.leave() : disconnect(ann);
    Player& stranger = world.enter("stranger", before.room.name);
    EXPECT_EQ(stranger.last_error(), pb::ERROR_CODE_ROOM_FULL);
    world.run_for(Seconds(120));
    EXPECT_TRUE(same_board(world.enter("ann", before.room.name).view(), before));
    stranger.join(before.room.name);
    EXPECT_TRUE(stranger.session.in_room());
  }
}

TEST(SavedGame, IsNotKeptForAPlayerWhoIsKickedOrBanned) {
  World world;
  Player& ann = world.enter("Ann", "one", settings("wrap"));
  Player& bob = world.enter("Bob", "two", settings("wrap"));
  Player& cy = world.enter("Cy", "three", settings("wrap"));
  ASSERT_TRUE(world.run_until([&] { return cy.is(SnakeState::Alive); }));
  ASSERT_TRUE(ann.is(SnakeState::Alive) && bob.is(SnakeState::Alive));
  cy.session.leave();
  world.run_for(Millis(100));
  const LobbyMetrics& lobby = world.node().metrics().lobby;
  ASSERT_EQ(lobby.suspended_rooms.get(), 1);
  world.order(saved::AdminCommand::KIND_KICK, "ann");
  world.order(saved::AdminCommand::KIND_BAN, "bob");
  world.order(saved::AdminCommand::KIND_BAN, "cy");
  world.run_for(Millis(100));
  EXPECT_EQ(lobby.rooms.get() + lobby.suspended_rooms.get(), 0);
}

TEST(Pause, CannotStopOtherPlayersBots) {
  World world({.policy = {.standing_rooms = {{"arena"}}}});
  Player& person = world.enter("person", "arena");
  pause_as(person);
  EXPECT_EQ(person.view().room.activity, Activity::Paused);
  Player& bot = world.enter("bot", "arena", {}, PlayerKind::Bot);
  EXPECT_TRUE(world.run_until([&] { return bot.view().room.activity == Activity::Running; }, Seconds(3)));
  pause_as(person);
  EXPECT_EQ(person.last_error(), pb::ERROR_CODE_NOT_ALLOWED);

  world.enter("bot", "hosted", {}, PlayerKind::Bot);
  Player& guest = world.enter("guest", "hosted");
  pause_as(guest);
  EXPECT_EQ(guest.last_error(), pb::ERROR_CODE_NOT_ALLOWED);
}

// Toggles Ready for ten seconds. Returns the bytes a second that a spectator gets meanwhile.
std::size_t spectator_bytes_with_toggling(World& world, Player& player, Duration period) {
  BareClient fan(world, "fan");
  fan.ask(0, [](auto& m) { m.mutable_join()->set_room("pit"), m.mutable_join()->set_watch(true); });
  fan.wire->received.clear();
  pb::ClientMessage toggle;
  for (const Time end = world.now() + Seconds(10); world.now() < end; world.run_for(period)) {
    toggle.mutable_ready()->set_ready(!toggle.ready().ready());
    player.session.send(toggle);
  }
  return fan.wire->received.size() / 10;
}

TEST(Ready, ToggledInARunningRoomReachesNobodyAndEarnsNoRefund) {
  World world;
  Player& player = world.enter("player", "pit");
  EXPECT_LT(spectator_bytes_with_toggling(world, player, Millis(12)), 300U);
  EXPECT_EQ(player.session.link(), Link::Online);
  spectator_bytes_with_toggling(world, player, Micros(3333));
  EXPECT_EQ(player.session.problem_code(), pb::ERROR_CODE_FLOOD);
}

TEST(Ready, ToggledInAHeldRoomIsLimited) {
  World world;
  world.enter("host", "pit", settings("", [](auto& s) { s.set_hold(true); }));
  Player& player = world.enter("player", "pit");
  EXPECT_LT(spectator_bytes_with_toggling(world, player, Millis(12)), 1300U);
  EXPECT_EQ(player.last_error(), pb::ERROR_CODE_UNAVAILABLE);
}

}  // namespace
}  // namespace snakepit::server
