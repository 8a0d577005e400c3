#include "client/load/stream_meter.hpp"

#include <gtest/gtest.h>

#include "client/load/node_clock.hpp"

namespace snakepit::client::load {
namespace {

// A room whose tick 10 is due at 1 s on the server's clock, seen through a clock that is far ahead of it.
class LoadMeter : public testing::Test {
 protected:
  LoadMeter() {
    view_.schedule = {.tick = 10, .due = Seconds(1), .period = Millis(100)};
    clock_.add(Seconds(0), kZero);
    arrive(9, Millis(80), Applied::Keyframe);
  }

  void arrive(Tick tick, Duration late = {}, Applied applied = Applied::Delta) {
    view_.tick = tick;
    meter_.measure(view_, {.at = due(tick) + late, .bytes = 20, .applied = applied}, clock_, figures_);
  }

  Counters overdue_at(Time now) const {
    Counters counters;
    meter_.add_overdue(view_, clock_, now, counters);
    return counters;
  }

  Time due(Tick tick) const { return kZero + view_.schedule.due_at(tick); }

  static constexpr Time kZero{Seconds(5000)};
  View view_;
  ArrivalClock clock_;
  StreamMeter meter_;
  Counters figures_;
};

TEST_F(LoadMeter, MeasuresLatenessFromTheScheduleNotFromTheLastArrival) {
  for (Tick tick = 10; tick < 20; ++tick) arrive(tick, Millis(30));
  EXPECT_EQ(figures_.tick_late.percentiles()->p50_ms, 30);
  EXPECT_EQ(figures_.tick_late.percentiles()->max_ms, 30);
  EXPECT_EQ(figures_.missed_ticks, 0U);
  EXPECT_EQ(figures_.snapshot_bytes, 11 * 20U);
}

TEST_F(LoadMeter, CountsGapsAndSkipsAsMissed) {
  arrive(13, {}, Applied::Keyframe);
  EXPECT_EQ(figures_.missed_ticks, 3U);
  view_.schedule.skipped = 5;
  arrive(14);
  arrive(15);
  EXPECT_EQ(figures_.missed_ticks, 8U);
}

TEST_F(LoadMeter, SkipsBeforeJoiningAreNotItsOwn) {
  meter_ = {};
  view_.schedule.skipped = 7;
  arrive(50, {}, Applied::Keyframe);
  arrive(51);
  EXPECT_EQ(figures_.missed_ticks, 0U);
}

TEST_F(LoadMeter, CountsADesync) {
  arrive(10, {}, Applied::Desync);
  EXPECT_EQ(figures_.desyncs, 1U);
  EXPECT_EQ(figures_.snapshots, 1U);
}

TEST_F(LoadMeter, AServerThatHangsOwesTicksUnlessPaused) {
  EXPECT_EQ(overdue_at(due(12)).missed_ticks, 0U);
  EXPECT_EQ(overdue_at(due(20)).missed_ticks, 8U);
  view_.schedule.due = {};
  EXPECT_EQ(overdue_at(kZero + Seconds(60)).missed_ticks, 0U);
}

TEST_F(LoadMeter, ALostConnectionOwesTicksThoughItsClockIsGone) {
  meter_.interrupt(view_, clock_);
  clock_ = {};
  EXPECT_EQ(overdue_at(due(20)).missed_ticks, 8U);
}

TEST_F(LoadMeter, AnOutageCountsThoughTheServerGoesOnFromTheSameTick) {
  meter_.interrupt(view_, clock_);
  arrive(9, Millis(500), Applied::Keyframe);
  arrive(10, Seconds(1));
  EXPECT_EQ(figures_.missed_ticks, 8U);
}

TEST_F(LoadMeter, AnOutageCountsOnceIfTheRoomPlayedOn) {
  meter_.interrupt(view_, clock_);
  arrive(20, {}, Applied::Keyframe);
  EXPECT_EQ(figures_.missed_ticks, 10U);
}

TEST_F(LoadMeter, AGapLastsUntilANewTickNotUntilTheRejoin) {
  arrive(10);
  arrive(10, Seconds(4), Applied::Keyframe);
  arrive(11, Seconds(7));
  EXPECT_EQ(figures_.longest_gap, Millis(7100));
  EXPECT_EQ(overdue_at(due(11) + Seconds(20)).longest_gap, Seconds(13));
}

TEST(LoadNodeClock, IsSharedByTheConnectionsToOneNodeOnly) {
  NodeClock::Shared shared;
  const auto greeted_by = [&](const char* node) {
    pb::ServerMessage message;
    message.mutable_welcome()->add_nodes(node);
    NodeClock clock;
    clock.update(shared, message, {});
    return clock;
  };
  NodeClock first = greeted_by("a:1");
  pb::ServerMessage pong;
  pong.mutable_pong()->set_server_us(1'000'000);
  ASSERT_TRUE(first.update(shared, pong, Time(Seconds(9))));
  EXPECT_EQ(greeted_by("a:1").get().arrival_of(Seconds(2)), Time(Seconds(10)));
  EXPECT_FALSE(greeted_by("b:1").get().arrival_of(Seconds(2)));
  first = {};
  EXPECT_FALSE(greeted_by("a:1").get().arrival_of(Seconds(2)));
}

TEST(LoadArrivalClock, FollowsADistantServerThroughJitterAndDrift) {
  for (const int drift_ppm : {-80, 0, 80}) {
    const auto arrival = [&](Micros server) {
      return Time(Seconds(777)) + server + server * drift_ppm / 1'000'000 + Millis(40);
    };
    ArrivalClock clock;
    Micros server{};
    for (int ping = 0; ping < 6000; ++ping) {
      server += Millis(100);
      clock.add(server, arrival(server) + Millis(ping % 20 == 3 ? 0 : 25));
    }
    EXPECT_LT(std::chrono::abs(clock.arrival_of(server).value_or(Time{}) - arrival(server)), Micros(500));
  }
}

TEST(LoadHistogram, PercentilesAreNeverLowAndAtMostOnePercentHigh) {
  for (const int scale : {1, 37, 10'000}) {
    Histogram odd;
    Histogram all;
    for (int i = 1; i <= 1000; ++i) (i % 2 != 0 ? odd : all).add(Micros(i * scale));
    all += odd;
    const Percentiles percentiles = all.percentiles().value();
    EXPECT_GE(percentiles.p50_ms, 500 * scale / 1000.0);
    EXPECT_LE(percentiles.p50_ms, 505 * scale / 1000.0);
    EXPECT_GE(percentiles.p99_ms, 990 * scale / 1000.0);
    EXPECT_LT(percentiles.p99_ms, scale);
    EXPECT_EQ(percentiles.max_ms, scale);
  }
}

TEST(LoadHistogram, TakesAnyDuration) {
  Histogram histogram;
  EXPECT_FALSE(histogram.percentiles());
  histogram.add(-Seconds(1));
  histogram.add(Duration::max());
  EXPECT_EQ(histogram.percentiles()->p50_ms, 0);
  EXPECT_GT(histogram.percentiles()->p99_ms, 2e6);
}

}  // namespace
}  // namespace snakepit::client::load
