#include "server/shard/room_scheduler.hpp"

#include <gtest/gtest.h>

namespace snakepit::server {
namespace {

struct HandDriven : HostPorts, testing::Test {
  Time time{Seconds(1)};
  Time alarm = Time::max();
  bool crowded = false;
  std::vector<Write> writes;
  std::size_t batches = 0;
  bool leased = true;
  RoomDefaults house;
  ShardMetrics metrics;

  Time now() const override { return time; }
  void wake_at(Time when) override { alarm = when; }
  void write(Write made) override { writes.push_back(std::move(made)); }
  void deliver(std::uint32_t, Batch) override { ++batches; }
  bool congested() const override { return crowded; }
  bool holds_lease() const override { return leased; }
  void report(RoomId, std::optional<Listing>) override {}

  void open(RoomScheduler& host, RoomId id, const pb::RoomSettings& settings = {}) {
    host.create(id, {"room", make_room_config(settings, house, id), "one"});
    host.enter(id, {{0, 0, id}, "one"});
  }

  void run_for(RoomScheduler& host, Duration duration) {
    const Time end = time + duration;
    while (alarm <= end) {
      time = std::max(time, std::exchange(alarm, Time::max()));
      host.run();
    }
    time = end;
  }
};

TEST_F(HandDriven, RoomsDueTogetherShareOneWriteAndSayNothingBeforeItIsCommitted) {
  RoomScheduler host(*this, {house, true}, metrics, SIZE_MAX);
  open(host, 1);
  open(host, 2);
  run_for(host, Millis(400));
  ASSERT_EQ(writes.size(), 1U);
  EXPECT_EQ(writes[0].checkpoints.size(), 2U);
  EXPECT_EQ(batches, 0U);
  host.written({});
  EXPECT_EQ(batches, 1U);
  ASSERT_EQ(writes.size(), 2U);
  EXPECT_EQ(writes[1].journal.entries_size(), 2);
}

TEST_F(HandDriven, InAClusterNothingIsSaidWithoutACommitAndALease) {
  RoomScheduler host(*this, {house, true, true}, metrics, SIZE_MAX);
  open(host, 1);
  run_for(host, Seconds(5));
  EXPECT_EQ(writes.size(), 1U);
  leased = false;
  host.written({});
  run_for(host, Seconds(1));
  EXPECT_EQ(batches, 0U);
  leased = true;
  run_for(host, Millis(25));
  EXPECT_EQ(batches, 1U);
  ASSERT_EQ(writes.size(), 2U);
  host.abandon();
  host.written({});
  run_for(host, Seconds(5));
  EXPECT_EQ(batches, 1U);
}

TEST(SuspendedRooms, DropsTheLargestRoomWhenItIsOutOfMemory) {
  SuspendedRooms parking(1000);
  const Time now{Seconds(1)};
  parking.add({1, std::string(300, 'x'), {}, Seconds(60)}, now);
  parking.add({2, std::string(600, 'x'), {}, Seconds(600)}, now);
  EXPECT_TRUE(parking.expired(now).empty());
  parking.add({3, std::string(300, 'x'), {}, Seconds(60)}, now);
  parking.add({4, std::string(300, 'x'), {}, Seconds(60)}, now);
  EXPECT_LE(parking.next_check(), now);
  EXPECT_EQ(parking.expired(now), std::vector<RoomId>{2});
}

TEST(SuspendedRooms, SparesInterruptedGamesAndTakesFromWhoeverHasMost) {
  SuspendedRooms parking(SIZE_MAX);
  const Time now{Seconds(1)};
  const auto kept_for = [](const char* player) {
    return Listing{.kept_for = {{player, pb::PLAYER_KIND_PERSON}}};
  };
  parking.add({1, "", kept_for("ann"), Seconds(60)}, now);
  for (RoomId id = 2; id <= 10'000; ++id) parking.add({id, "", kept_for("bob"), Seconds(600 + id)}, now);
  parking.add({10'001, "", kept_for("bob"), Seconds(1), SuspendCause::Handover, true, true}, now);
  parking.add({10'002, "", kept_for("cy"), Seconds(60), SuspendCause::Long, true}, now);
  EXPECT_TRUE(parking.expired(now).empty());
  parking.add({10'003, "", kept_for("di"), Seconds(60)}, now);
  EXPECT_EQ(parking.expired(now), std::vector<RoomId>{2});
}

TEST_F(HandDriven, ARoomThatStandsStillAndKeepsChangingIsCheckpointedOnlyNowAndThen) {
  RoomScheduler host(*this, {house, true}, metrics, SIZE_MAX);
  open(host, 1);
  pb::ClientMessage pause;
  pause.mutable_pause()->set_paused(true);
  for (std::size_t step = 0, answered = 0; step < 160; ++step) {
    if (step < 80) host.request(1, {0, 0, 1}, pause);
    run_for(host, Millis(100));
    for (; answered < writes.size(); ++answered) host.written({});
  }
  EXPECT_GE(writes.size(), 80U);
  EXPECT_EQ(
      std::count_if(writes.begin(), writes.end(), [](const Write& w) { return !w.checkpoints.empty(); }), 3);
  EXPECT_FALSE(writes.back().checkpoints.empty()) << "or it would hold the journal for ever";
}

TEST_F(HandDriven, ACrowdOfResultsIsSharedAmongWrites) {
  constexpr RoomId kRooms = 400;
  RoomScheduler host(*this, {house, true}, metrics, SIZE_MAX);
  std::size_t answered = 0;
  const auto play_for = [&](Duration duration) {
    for (const Time end = time + duration; time < end;) {
      run_for(host, Millis(100));
      for (; answered < writes.size(); ++answered) host.written({});
    }
  };
  pb::RoomSettings no_walls;
  no_walls.set_mode("wrap");
  for (RoomId id = 1; id <= kRooms; ++id) open(host, id, no_walls);
  play_for(Seconds(5));
  for (RoomId id = 1; id <= kRooms; ++id) host.close(id, "of a test");
  play_for(Seconds(1));
  std::size_t results = 0;
  for (const Write& write : writes) {
    EXPECT_LE(write.results.size(), 256U);
    results += write.results.size();
  }
  EXPECT_EQ(results, kRooms);
}

TEST(TakingOver, DoesNotLengthenTheTimeThatASuspendedRoomIsKept) {
  const RoomDefaults house;
  Room room(1, {"room", make_room_config({}, house, 1)}, {house, true});
  room.enter({{}, "one"}, {});
  room.suspend();
  const Recovery recovery = take_over({{1, room.checkpoint(), std::chrono::days(10)}}, house);
  EXPECT_EQ(recovery.rooms.at(0).kept_for, std::chrono::days(20));
  EXPECT_EQ(recovery.write.checkpoints.at(0).checkpoint, room.checkpoint()) << "so the store keeps its age";
}

TEST_F(HandDriven, RoomsWaitWhileSendsAreBehind) {
  RoomScheduler host(*this, {house, false}, metrics, SIZE_MAX);
  open(host, 1);
  run_for(host, Seconds(1));
  crowded = true;
  batches = 0;
  run_for(host, Seconds(5));
  EXPECT_EQ(batches, 0U);
  crowded = false;
  run_for(host, Millis(2));
  EXPECT_EQ(batches, 3U) << "the tick that was due, and two to catch up";
}

}  // namespace
}  // namespace snakepit::server
