// Dealing a test into shards, and merging their reports.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "client/load/report/json.hpp"
#include "client/load/report/merge.hpp"
#include "client/load/scenario.hpp"
#include "common/grid/random.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client::load {
namespace {

using testing::HasSubstr;

struct Shards : testing::Test {
  // As load-report gets it: through a file.
  ReportFile shard(int index, int count, const Counters& counters = {}, const Scenario& scenario = {}) {
    const Report report{
        .scenario = scenario_json(scenario), .shard = Share{index, count}, .counters = counters};
    const std::string name = fmt::format("{}.json", ++written);
    return {name, read_report(files.write(name, json_of(report)))};
  }

  static std::string refusal_of(const std::vector<ReportFile>& shards) {
    try {
      merge_shards(shards);
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
    return "";
  }

  Scratch files;
  int written = 0;
};

TEST_F(Shards, DealOutEveryPlayerOnceInWholeRooms) {
  for (int total = 0; total < 100; ++total) {
    int dealt = 0;
    int broken_rooms = 0;
    for (int index = 1; index <= 3; ++index) {
      dealt += share_of(total, {index, 3}, 8);
      broken_rooms += share_of(total, {index, 3}, 8) % 8 != 0 ? 1 : 0;
    }
    EXPECT_EQ(dealt, total);
    EXPECT_EQ(broken_rooms, total % 8 != 0 ? 1 : 0);
  }
}

TEST_F(Shards, NeedARoomEach) { EXPECT_THROW(shard_of({.players = 16}, {0, 3}), std::invalid_argument); }

TEST_F(Shards, MergedPercentilesAreThoseOfAllTheSamples) {
  Random random{1};
  std::array<Counters, 2> parts;
  Counters whole;
  for (int count = 0; count < 10'000; ++count) {
    const bool slow = random.percent(3);
    const Micros late(random.below(slow ? 900'000 : 3000));
    parts[slow ? 1 : 0].tick_late.add(late);
    whole.tick_late.add(late);
  }
  const Report merged = merge_shards({shard(0, 2, parts[0]), shard(1, 2, parts[1])});
  for (const char* name : {"tick_late_ms.p50", "tick_late_ms.p95", "tick_late_ms.p99", "tick_late_ms.max"})
    EXPECT_EQ(metric_named(metrics_of(merged.counters), name).value,
              metric_named(metrics_of(whole), name).value)
        << name;
}

TEST_F(Shards, CountsAddUpButTimeDoesNot) {
  const Counters one{.elapsed = Seconds(10), .snapshots = 600};
  const Counters merged = merge_shards({shard(1, 2, one), shard(2, 2, one)}).counters;
  EXPECT_EQ(std::pair(merged.elapsed, merged.snapshots),
            std::pair(Duration(Seconds(10)), std::uint64_t{1200}));
}

TEST_F(Shards, AMissingOneIsAnError) {
  EXPECT_EQ(refusal_of({shard(0, 3), shard(2, 3)}), "shard 1/3 is missing.");
}

TEST_F(Shards, ADoubledOneIsAnError) {
  EXPECT_EQ(refusal_of({shard(0, 2), shard(1, 2), shard(2, 2)}), "1.json and 3.json are both shard 2 of 2.");
}

TEST_F(Shards, OneOfAnotherTestIsAnError) {
  EXPECT_THAT(refusal_of({shard(0, 2), shard(1, 3)}), HasSubstr("another number of shards"));
  EXPECT_THAT(refusal_of({shard(0, 2), shard(1, 2, {}, {.players = 7})}), HasSubstr("another scenario"));
  EXPECT_THAT(refusal_of({shard(0, 2), shard(1, 2, {}, {.start_at = 5})}), HasSubstr("--start-at"));
}

TEST_F(Shards, AFileThatIsNoReportIsRefusedByName) {
  for (const std::string& text :
       {std::string(), std::string("{}"), std::string("[1"), std::string(100'000, '[')}) {
    EXPECT_THAT([&] { read_report(files.write("bad.json", text)); },
                testing::ThrowsMessage<std::invalid_argument>(HasSubstr("bad.json: it is not the --json")));
  }
}

}  // namespace
}  // namespace snakepit::client::load
