// Fixtures for tests that open tabs: on one server, or also on three nodes.
#pragma once

#include <deque>

#include "tests/server/simulation/tab.hpp"
#include "tests/server/simulation/three_nodes.hpp"

namespace snakepit::server {

class WithTabs : public ThreeNodes {
 public:
  void SetUp() override { start_servers(false); }
  void TearDown() override { tabs_.clear(); }

  void start_servers(bool cluster, const WorldOptions& options = {}) {
    tabs_.clear();
    nodes_ = cluster ? kNodes : 1;
    world_ = cluster ? &start(options) : &single_.emplace(options);
  }

  World& world() { return *world_; }
  int nodes() const { return nodes_; }

  // Each opens on the next node.
  Tab& open(Browser& browser) {
    return tabs_.emplace_back(world(), browser, static_cast<int>(tabs_.size()) % nodes_);
  }
  Tab& open(const std::string& name) { return open(browser(name)); }
  Browser& browser(const std::string& name) { return browsers_.emplace_back(Browser{name}); }

  // Every connection breaks, and the store's clock moves on. The servers run for long enough to park a room.
  void take_a_break(Seconds length) {
    for (Tab& tab : tabs_) tab.drop();
    world().run_for(std::min(length, Seconds(68)));
    if (length > Seconds(68)) jump_clock(length);
  }

  void jump_clock(Seconds by) {
    world().wall_clock_skip += by;
    world().run_for(Seconds(nodes_ > 1 ? 8 : 2));  // In a cluster the leases end, and are taken again.
  }

  void crash_and_restart() {
    for (int node = 0; node < nodes_; ++node) world().crash(node);
    for (Tab& tab : tabs_) tab.drop();
    for (int node = 0; node < nodes_; ++node) world().restart(node);
    world().run_for(nodes_ > 1 ? Seconds(8) : Millis(100));
  }

  std::int64_t rooms_in_memory() {
    std::int64_t rooms = 0;
    for (int node = 0; node < nodes_; ++node)
      rooms += world().node(node).metrics().lobby.suspended_rooms.get() + rooms_on(node);
    return rooms;
  }

 private:
  std::int64_t rooms_on(int node) { return world().node(node).metrics().lobby.rooms.get(); }

  std::optional<World> single_;
  World* world_ = nullptr;
  int nodes_ = 1;
  std::deque<Browser> browsers_;
  std::deque<Tab> tabs_;
};

// The parameter is whether it is a cluster.
class OnAnyServer : public WithTabs, public testing::WithParamInterface<bool> {
 protected:
  void SetUp() override {
    if (GetParam()) {
      SKIP_WITHOUT_POSTGRES();
    }
    start_servers(GetParam());
  }
};

inline std::string server_kind(const testing::TestParamInfo<bool>& each) {
  return each.param ? "ThreeNodes" : "OneServer";
}

inline pb::RoomSettings lobby_of(const std::string& mode, std::uint32_t seats = 0) {
  return settings(mode, [&](auto& s) {
    s.set_hold(true);
    s.set_seats(seats);
  });
}

inline pb::RoomSettings cup_of(int games) {
  pb::RoomSettings cup = lobby_of("");
  for (int game = 0; game < games; ++game) cup.add_cup("wrap");
  return cup;
}

}  // namespace snakepit::server
