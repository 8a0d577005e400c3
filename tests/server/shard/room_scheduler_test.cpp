#include "server/shard/room_scheduler.hpp"

#include <gtest/gtest.h>

namespace snakepit::server {
namespace {

struct HandDriven : SchedulerPorts, testing::Test {
  Time time{Seconds(1)};
  Time alarm = Time::max();
  bool crowded = false;
  std::vector<Write> writes;
  std::size_t batches = 0;
  bool leased = true;
  RoomDefaults defaults;
  ShardMetrics metrics;

  Time now() const override { return time; }
  void wake_at(Time when) override { alarm = when; }
  void write(Write made) override { writes.push_back(std::move(made)); }
  void deliver(std::uint32_t, Batch) override { ++batches; }
  bool congested() const override { return crowded; }
  bool holds_lease() const override { return leased; }
  void update_listing(RoomId, std::optional<Listing>) override {}
  void park(RoomId) override {}
  void prepare_config(RoomId, pb::RoomSettings, ConfigCallback) override {}

  void open(RoomScheduler& scheduler, RoomId id, const pb::RoomSettings& settings = {}) {
    scheduler.create(id, {"room", make_room_config(settings, defaults, id), {1, "one"}});
    scheduler.join(id, {{0, 0, id}, {1, "one"}});
  }

  void run_for(RoomScheduler& scheduler, Duration duration) {
    const Time end = time + duration;
    while (alarm <= end) {
      time = std::max(time, std::exchange(alarm, Time::max()));
      scheduler.run();
    }
    time = end;
  }
};

TEST_F(HandDriven, RoomsDueTogetherShareOneWriteAndSayNothingBeforeItIsCommitted) {
  RoomScheduler scheduler(*this, {defaults, StoreKind::Local}, metrics, SIZE_MAX);
  open(scheduler, 1);
  open(scheduler, 2);
  run_for(scheduler, Millis(400));
  ASSERT_EQ(writes.size(), 1U);
  EXPECT_EQ(writes[0].checkpoints.size(), 2U);
  EXPECT_EQ(batches, 0U);
  scheduler.on_written(true);
  EXPECT_EQ(batches, 1U);
  ASSERT_EQ(writes.size(), 2U);
  EXPECT_EQ(writes[1].journal.entries_size(), 2);
}

TEST_F(HandDriven, InAClusterNothingIsSaidWithoutACommitAndALease) {
  RoomScheduler scheduler(*this, {defaults, StoreKind::Cluster}, metrics, SIZE_MAX);
  open(scheduler, 1);
  run_for(scheduler, Seconds(5));
  EXPECT_EQ(writes.size(), 1U);
  leased = false;
  scheduler.on_written(true);
  run_for(scheduler, Seconds(1));
  EXPECT_EQ(batches, 0U);
  leased = true;
  run_for(scheduler, Millis(25));
  EXPECT_EQ(batches, 1U);
  ASSERT_EQ(writes.size(), 2U);
  scheduler.abandon();
  scheduler.on_written(true);
  run_for(scheduler, Seconds(5));
  EXPECT_EQ(batches, 1U);
}

TEST(DeadlineQueues, HoldOneDeadlineForEachRoomAndGiveTheEarliestFirst) {
  constexpr int kRooms = 50;
  DeadlineQueue queue;
  std::vector<DeadlineQueue::Handle> handles(kRooms);
  for (DeadlineQueue::Handle& handle : handles) handle = queue.acquire();
  std::map<RoomId, Time> expected;
  Random random{1};
  for (int step = 0; step < 20'000; ++step) {
    const RoomId room = random.below(kRooms);
    const int roll = random.below(10);
    if (roll < 6) {
      expected[room] = Time(Millis(random.below(40)));
      queue.set(handles[room], room, expected[room]);
    } else if (roll < 8) {
      expected.erase(room);
      queue.release(handles[room]);
      handles[room] = queue.acquire();
    } else if (!expected.empty()) {
      const auto first = std::min_element(expected.begin(), expected.end(),
                                          [](const auto& a, const auto& b) { return a.second < b.second; });
      ASSERT_EQ(queue.earliest(), first->second);
      ASSERT_EQ(queue.pop(), first->first);
      expected.erase(first);
    }
    ASSERT_EQ(queue.size(), expected.size());
  }
}

TEST(SuspendedRooms, DropsTheLargestRoomWhenItIsOutOfMemory) {
  SuspendedRooms suspended(1000);
  const Time now{Seconds(1)};
  suspended.add({1, std::string(300, 'x'), {}, Seconds(60)}, now);
  suspended.add({2, std::string(600, 'x'), {}, Seconds(600)}, now);
  EXPECT_TRUE(suspended.due(now).empty());
  suspended.add({3, std::string(300, 'x'), {}, Seconds(60)}, now);
  suspended.add({4, std::string(300, 'x'), {}, Seconds(60)}, now);
  EXPECT_LE(suspended.next_check(), now);
  EXPECT_EQ(suspended.due(now), (std::vector{std::pair(RoomId{2}, SuspendedRooms::Step::Close)}));
}

TEST(SuspendedRooms, SparesInterruptedGamesAndTakesFromWhoeverHasMost) {
  SuspendedRooms suspended(SIZE_MAX);
  const Time now{Seconds(1)};
  const auto away_players = [](const char* player) {
    return Listing{.away_players = {{player_id_from(player), pb::PLAYER_KIND_PERSON}}};
  };
  suspended.add({1, "", away_players("ann"), Seconds(60)}, now);
  for (RoomId id = 2; id <= 10'000; ++id)
    suspended.add({id, "", away_players("bob"), Seconds(600 + id)}, now);
  suspended.add({10'001, "", away_players("bob"), Seconds(1), SuspendCause::Handover, true, true}, now);
  suspended.add({10'002, "", away_players("cy"), Seconds(60), SuspendCause::LeftOrRestarted, true}, now);
  EXPECT_TRUE(suspended.due(now).empty());
  suspended.add({10'003, "", away_players("di"), Seconds(60)}, now);
  EXPECT_EQ(suspended.due(now), (std::vector{std::pair(RoomId{2}, SuspendedRooms::Step::Close)}));
}

TEST_F(HandDriven, ARoomThatStandsStillAndKeepsChangingIsCheckpointedOnlyNowAndThen) {
  RoomScheduler scheduler(*this, {defaults, StoreKind::Local}, metrics, SIZE_MAX);
  open(scheduler, 1);
  pb::ClientMessage pause;
  pause.mutable_pause()->set_paused(true);
  for (std::size_t step = 0, answered = 0; step < 160; ++step) {
    if (step < 80) scheduler.request(1, {0, 0, 1}, pause);
    run_for(scheduler, Millis(100));
    for (; answered < writes.size(); ++answered) scheduler.on_written(true);
  }
  EXPECT_GE(writes.size(), 80U);
  EXPECT_EQ(
      std::count_if(writes.begin(), writes.end(), [](const Write& w) { return !w.checkpoints.empty(); }), 3);
  EXPECT_FALSE(writes.back().checkpoints.empty()) << "or it would hold the journal for ever";
}

TEST_F(HandDriven, ACrowdOfResultsIsSharedAmongWrites) {
  constexpr RoomId kRooms = 400;
  RoomScheduler scheduler(*this, {defaults, StoreKind::Local}, metrics, SIZE_MAX);
  std::size_t answered = 0;
  const auto play_for = [&](Duration duration) {
    for (const Time end = time + duration; time < end;) {
      run_for(scheduler, Millis(100));
      for (; answered < writes.size(); ++answered) scheduler.on_written(true);
    }
  };
  pb::RoomSettings no_walls;
  no_walls.set_mode("wrap");
  for (RoomId id = 1; id <= kRooms; ++id) open(scheduler, id, no_walls);
  play_for(Seconds(5));
  for (RoomId id = 1; id <= kRooms; ++id) scheduler.change(id, [](Room& room, Time now) { room.close(now); });
  play_for(Seconds(1));
  std::size_t results = 0;
  for (const Write& write : writes) {
    EXPECT_LE(write.results.size(), 256U);
    results += write.results.size();
  }
  EXPECT_EQ(results, kRooms);
}

TEST_F(HandDriven, LargeCheckpointsAreSharedAmongWritesAlsoAtShutdown) {
  constexpr RoomId kRooms = 80;
  RoomScheduler scheduler(*this, {defaults, StoreKind::Local}, metrics, SIZE_MAX);
  pb::RoomSettings large;
  large.set_map("random");
  large.set_width(256);
  large.set_height(256);
  large.set_hold(true);
  const RoomConfig config = make_room_config(large, defaults, 1);
  for (RoomId id = 1; id <= kRooms; ++id) {
    scheduler.create(id, {"room", config, {1, "one"}});
    scheduler.join(id, {{0, 0, id}, {1, "one"}});
  }
  std::size_t answered = 0;
  const auto expect_all_saved = [&] {
    std::size_t checkpoints = 0;
    const std::size_t first = answered;
    for (; answered < writes.size(); ++answered) {
      std::size_t bytes = 0;
      for (const SavedRoom& room : writes[answered].checkpoints) bytes += room.checkpoint.size();
      EXPECT_LT(bytes, kMaxWriteBytes + 200'000);
      checkpoints += writes[answered].checkpoints.size();
      scheduler.on_written(true);
    }
    EXPECT_EQ(checkpoints, kRooms);
    EXPECT_GT(answered - first, 1U);
  };
  run_for(scheduler, Millis(10));
  expect_all_saved();
  bool stopped = false;
  scheduler.stop([&] { stopped = true; });
  expect_all_saved();
  EXPECT_TRUE(stopped);
}

TEST_F(HandDriven, TheLastSaveMayBeSlowButItsFailureIsReported) {
  for (const bool committed : {true, false}) {
    RoomScheduler scheduler(*this, {defaults, StoreKind::Local}, metrics, SIZE_MAX);
    open(scheduler, 1);
    bool stopped = false;
    scheduler.stop([&] { stopped = true; });
    run_for(scheduler, Seconds(5));
    EXPECT_FALSE(stopped);
    scheduler.on_written(committed);
    EXPECT_TRUE(stopped);
    EXPECT_EQ(metrics.last_save_failed, !committed);
  }
}

TEST(TakingOver, DoesNotLengthenTheTimeThatASuspendedRoomIsKept) {
  const RoomDefaults defaults;
  Room room(1, {"room", make_room_config({}, defaults, 1)}, {defaults, StoreKind::Local});
  room.join({{}, {1, "one"}}, {});
  room.mark_restored();
  const Recovery recovery = take_over({{1, room.checkpoint(), std::chrono::days(10)}}, defaults);
  EXPECT_EQ(recovery.rooms.at(0).lifetime, std::chrono::days(20));
  EXPECT_EQ(recovery.write.checkpoints.at(0).checkpoint, room.checkpoint()) << "so the store keeps its age";
}

TEST_F(HandDriven, RoomsWaitWhileSendsAreBehind) {
  RoomScheduler scheduler(*this, {defaults, StoreKind::None}, metrics, SIZE_MAX);
  open(scheduler, 1);
  run_for(scheduler, Seconds(1));
  crowded = true;
  batches = 0;
  run_for(scheduler, Seconds(5));
  EXPECT_EQ(batches, 0U);
  crowded = false;
  run_for(scheduler, Millis(2));
  EXPECT_EQ(batches, 3U) << "the tick that was due, and two to catch up";
}

}  // namespace
}  // namespace snakepit::server
