// Two nodes' stores on one database, whose clock the test moves.
#pragma once

#include <gmock/gmock.h>

#include "server/store/postgres/postgres_store.hpp"
#include "tests/server/store/writes.hpp"
#include "tests/support/postgres.hpp"

namespace snakepit::server {

struct TwoNodes : testing::Test {
  struct Enlisted {
    std::unique_ptr<ClusterStore> store;
    Epoch epoch = 0;

    ClusterStore* operator->() const { return store.get(); }
  };

  std::optional<TestDatabase> database;
  Duration now = std::chrono::days(20'000);
  Enlisted a;
  Enlisted b;

  void SetUp() override {
    SKIP_WITHOUT_POSTGRES();
    database.emplace().set_clock(now);
    a = acquire_lease("a", {database->url()});
    b = acquire_lease("b", {database->url()});
  }

  static Enlisted acquire_lease(const std::string& id, const PostgresOptions& options) {
    Enlisted node{open_postgres_store(options)};
    node.epoch = node->acquire_lease({id, id + ":7777"}).value();
    return node;
  }

  void pass(Duration time) { database->set_clock(now += time); }
  std::int64_t count(const std::string& rows) {
    return database->console().number("SELECT count(*) FROM " + rows);
  }

  static Listing listing(const std::string& name, int players = 0,
                         pb::Activity activity = pb::ACTIVITY_RUNNING) {
    Listing made{.quick_key = "key"};
    made.summary.set_name(name);
    made.summary.set_seats(4);
    made.summary.set_players(players);
    made.summary.set_activity(activity);
    return made;
  }

  static void open_room(const Enlisted& node, RoomId room, const Listing& listed) {
    ASSERT_TRUE(node->reserve(node.epoch, room, listed, {}));
    node->commit({.checkpoints = {{room, listed.summary.name()}}});
  }
};

}  // namespace snakepit::server
