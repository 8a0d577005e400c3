#include "server/room/room_host.hpp"

#include <gtest/gtest.h>

namespace snakepit {
namespace {

struct HandDriven : HostPorts, testing::Test {
  Time time{Seconds(1)};
  Time alarm = Time::max();
  bool crowded = false;
  std::vector<Write> writes;
  std::size_t batches = 0;
  bool leased = true;
  House house;
  ThreadVitals vitals;

  Time now() const override { return time; }
  void wake_at(Time when) override { alarm = when; }
  void write(Write made) override { writes.push_back(std::move(made)); }
  void deliver(std::uint32_t, Batch) override { ++batches; }
  bool congested() const override { return crowded; }
  bool holds_lease() const override { return leased; }
  void report(RoomId, std::optional<Listing>) override {}

  void open(RoomHost& host, RoomId id) {
    host.create(id, {"room", plan_for({}, house, id), "one"});
    host.enter(id, {{0, 0, id}, "one"});
  }

  void run_for(RoomHost& host, Duration duration) {
    const Time end = time + duration;
    while (alarm <= end) {
      time = std::max(time, std::exchange(alarm, Time::max()));
      host.run();
    }
    time = end;
  }
};

TEST_F(HandDriven, RoomsDueTogetherShareOneWriteAndSayNothingBeforeItIsCommitted) {
  RoomHost host(*this, {house, true}, vitals, SIZE_MAX);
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

TEST_F(HandDriven, RoomsWaitWhileSendsAreBehind) {
  RoomHost host(*this, {house, false}, vitals, SIZE_MAX);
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
}  // namespace snakepit
