// A program of its own, since it replaces operator new.
#include <gtest/gtest.h>

#include <malloc.h>

#include <cstdlib>

#include "server/shard/room_scheduler.hpp"
#include "tests/server/room/random_play.hpp"

namespace {
std::size_t allocations = 0;
std::size_t bytes_held = 0;
}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  void* memory = std::malloc(size);
  bytes_held += malloc_usable_size(memory);
  return memory;
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return operator new(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  bytes_held -= malloc_usable_size(memory);
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }

namespace snakepit::server {
namespace {

TEST(Step, AllocatesNothingInAnyMode) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const std::size_t before_setup = allocations;
    RandomPlay play(seed);
    const std::size_t before = allocations;
    ASSERT_GT(before, before_setup) << "allocations are not being counted";
    for (int tick = 0; tick < 400; ++tick) play.step(play.inputs());
    ASSERT_EQ(allocations, before) << "seed " << seed;
  }
}

struct NoStorePorts : SchedulerPorts {
  Time time{Seconds(1)};

  Time now() const override { return time; }
  void wake_at(Time) override {}
  void write(Write) override {}
  void deliver(std::uint32_t, Batch) override {}
  bool congested() const override { return false; }
  bool holds_lease() const override { return true; }
  void update_listing(RoomId, std::optional<Listing>) override {}
  void park(RoomId) override {}
  void prepare_config(RoomId, pb::RoomSettings, ConfigCallback) override {}
};

TEST(RefusedRequests, InASuspendedRoomHoldNoMemory) {
  const RoomDefaults defaults;
  NoStorePorts ports;
  ShardMetrics metrics;
  RoomScheduler scheduler(ports, {defaults}, metrics, SIZE_MAX);
  const auto run = [&](int milliseconds) {
    for (int i = 0; i < milliseconds; i += 5, ports.time += Millis(5)) scheduler.run();
  };
  scheduler.create(1, {"room", make_room_config({}, defaults, 1)});
  scheduler.join(1, {{0, 0, 1}, {1, "player"}});
  scheduler.join(1, {{0, 0, 2}, {2, "fan"}, PlayerKind::Person, true});
  run(500);
  scheduler.change(1, [](Room& room, Time now) { room.leave({0, 0, 1}, LeaveReason::Dropped, now); });
  pb::ClientMessage respawn;
  respawn.mutable_respawn();
  std::size_t before = 0;
  for (int i = 0; i < 3000; ++i) {
    if (i == 10) before = bytes_held;
    scheduler.request(1, {0, 0, 2}, respawn);
    run(10);
  }
  EXPECT_EQ(bytes_held, before);
}

TEST(RoomBytes, CoverWhatAFullRoomHolds) {
  const RoomDefaults defaults = built_in_defaults();
  TickScratch scratch;
  for (const Mode& mode : modes()) {
    for (const auto& [side, seats] : {std::pair(0, 2), std::pair(0, 12), std::pair(256, 16)}) {
      pb::RoomSettings settings;
      settings.set_mode(std::string(mode.name));
      settings.set_seats(seats);
      settings.set_house_bots(seats);
      if (!mode.rules.scrolls) settings.set_width(side);
      if (!mode.rules.scrolls) settings.set_height(side);
      if (side != 0 && !mode.rules.scrolls) settings.set_map("random");
      std::optional<Room> room(std::in_place, 1, NewRoom{"room", make_room_config(settings, defaults, 1)},
                               RoomContext{defaults, StoreKind::Local});
      room->join({{}, {1, "one"}}, {});
      while (room->game().tick < 60) {
        Write write;
        Outbox outbox;
        room->advance(room->deadline().value(), scratch, write, outbox);
        room->committed();
      }
      const std::size_t charged = room->listing().bytes;
      const std::size_t with_it = bytes_held;
      room.reset();
      const std::size_t held = with_it - bytes_held + sizeof(Room);
      EXPECT_LE(held, charged) << mode.name << " " << side << " " << seats;
      EXPECT_GE(held * 4, charged) << mode.name << " " << side << " " << seats;
    }
  }
}

}  // namespace
}  // namespace snakepit::server
