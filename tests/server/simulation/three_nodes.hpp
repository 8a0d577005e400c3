// Three Nodes on a fake clock, with a real PostgreSQL that is told the same time.
#pragma once

#include <gtest/gtest.h>

#include <array>

#include "tests/server/simulation/world.hpp"
#include "tests/support/postgres.hpp"

namespace snakepit::server {

class ThreeNodes : public testing::Test {
 protected:
  static constexpr int kNodes = 3;

  void SetUp() override { SKIP_WITHOUT_POSTGRES(); }
  World& start(WorldOptions options = {});

  Player& connect(const std::string& name, int node) { return world_->connect({name}, "127.0.0.1", node); }
  TestDatabase& database() { return database_.value(); }
  static int node_of(const Player& player) { return World::node_at(player.session.address()); }
  std::int64_t rooms_on(int node) { return world_->node(node).metrics().lobby.rooms.get(); }

  std::array<bool, kNodes> cut_off{};  // From the database.
  std::array<bool, kNodes> cannot_commit{};
  std::array<bool, kNodes> cannot_read{};  // On its second connection.
  int percent_of_answers_lost = 0;         // The call takes effect, and then fails.
  bool loses_next_reservation = false;
  std::int64_t commits = 0;

 private:
  class Line;

  std::optional<TestDatabase> database_;
  Time database_time_;
  std::optional<World> world_;
};

}  // namespace snakepit::server
