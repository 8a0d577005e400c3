// A room list and a quick match among 1,000 rooms in play, with and without suspended ones.
#include <benchmark/benchmark.h>

#include "server/lobby/directory.hpp"

namespace snakepit::server {
namespace {

constexpr RoomId kRoomsInPlay = 1000;

struct Crowded {
  explicit Crowded(const benchmark::State& state) {
    for (RoomId room = 1; room <= kRoomsInPlay + static_cast<RoomId>(state.range(0)); ++room) {
      Listing listing{.quick_key = "classic"};
      listing.summary.set_name("classic-" + std::to_string(room));
      listing.summary.set_seats(8);
      listing.summary.set_players(1 + room % 8);
      listing.summary.set_activity(room <= kRoomsInPlay ? pb::ACTIVITY_RUNNING : pb::ACTIVITY_SUSPENDED);
      if (room > kRoomsInPlay) listing.away_players = {{room + 1, pb::PLAYER_KIND_PERSON}};
      directory.add(room, std::move(listing));
    }
  }

  LobbyMetrics metrics;
  Directory directory{1, metrics};
};

void room_list(benchmark::State& state) {
  const Crowded lobby(state);
  while (state.KeepRunning()) benchmark::DoNotOptimize(lobby.directory.list(1));
}
BENCHMARK(room_list)->ArgName("suspended")->Arg(0)->Arg(40'000)->Unit(benchmark::kMicrosecond);

void quick_match(benchmark::State& state) {
  Crowded lobby(state);
  const MatchQuery wish{"classic", 1};
  while (state.KeepRunning()) benchmark::DoNotOptimize(lobby.directory.quick_match(wish));
}
BENCHMARK(quick_match)->ArgName("suspended")->Arg(0)->Arg(40'000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace snakepit::server
