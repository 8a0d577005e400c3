// Who holds which room, whatever happens to nodes and their connections.
#include <future>

#include "tests/server/store/relay.hpp"
#include "tests/server/store/two_nodes.hpp"
#include "tests/support/process.hpp"

namespace snakepit::server {
namespace {

using testing::ElementsAre;
using Leases = TwoNodes;

std::vector<RoomId> ids_of(const std::vector<StoredRoom>& rooms) {
  std::vector<RoomId> ids;
  ids.reserve(rooms.size());
  for (const StoredRoom& room : rooms) ids.push_back(room.id);
  return ids;
}

TEST_F(Leases, ShowEachNodeToTheOthers) {
  a->renew_lease({.load = 7, .leaving = true});
  pass(Seconds(1));
  const Peer seen = b->renew_lease({}).nodes.at(0);
  EXPECT_EQ(std::tie(seen.epoch, seen.name.address, seen.load, seen.leaving, seen.silent_for),
            std::tuple(a.epoch, "a:7777", 7, true, Seconds(1)));
}

TEST_F(Leases, KeepAnIdUntilItsNodeIsSilent) {
  const auto twin = open_postgres_store({database->url()});
  pass(kLease - Micros(1));
  EXPECT_FALSE(twin->acquire_lease({"a", "elsewhere"}));
  pass(Micros(1));
  const Epoch taken = twin->acquire_lease({"a", "elsewhere"}).value();
  EXPECT_THROW(a->renew_lease({}), LeaseLost);
  EXPECT_GT(twin->acquire_lease({"a", "elsewhere"}).value(), taken);
  EXPECT_EQ(b->renew_lease({}).nodes.size(), 2U);
}

TEST_F(Leases, WorkUntilReapedAndThenNeverAgain) {
  open_room(a, 1, listing("saved"));
  a->reserve(a.epoch, 2, listing("only reserved"), {});
  pass(kLease - Micros(1));
  EXPECT_FALSE(b->renew_lease({.revoke_expired_leases = true}).orphans);
  pass(Seconds(10));
  EXPECT_FALSE(b->renew_lease({}).orphans);
  a->commit(tick_of(1, 1));
  EXPECT_TRUE(b->renew_lease({.revoke_expired_leases = true}).orphans);

  EXPECT_THROW(a->commit(tick_of(1, 2)), LeaseLost);
  EXPECT_THROW(a->commit(life("one", 2, 10)), LeaseLost);
  EXPECT_THROW(a->renew_lease({}), LeaseLost);
  EXPECT_THROW(a->reserve(a.epoch, 3, listing("late"), {}), LeaseLost);
  EXPECT_THROW(a->adopt(a.epoch, {}, 1), LeaseLost);
  a->tidy();
  b->tidy();
  EXPECT_EQ(count("standings"), 0);
  EXPECT_EQ(b->find("saved").value().owner, 0);
  EXPECT_FALSE(b->find("only reserved"));
  EXPECT_THAT(ticks_in(b->adopt(b.epoch, {}, 1).at(0)), ElementsAre(1));
}

TEST_F(Leases, LeaveAJournalUntilAnAdopterHasSavedItsRooms) {
  open_room(a, 1, listing("room"));
  a->commit(tick_of(1, 1));
  a->release_lease();
  b->adopt(b.epoch, {}, 1);
  b.epoch = b->acquire_lease({"b", "again"}).value();
  b->tidy();
  EXPECT_THAT(ticks_in(b->adopt(b.epoch, {}, 1).at(0)), ElementsAre(1));
  EXPECT_EQ(b->adopt(b.epoch, {}, 0).size(), 1U);
  EXPECT_TRUE(b->renew_lease({}).orphans);

  b->commit({.checkpoints = {{1, "adopted"}}});
  b->commit(tick_of(1, 2));
  EXPECT_FALSE(b->renew_lease({}).orphans);
  EXPECT_TRUE(b->adopt(b.epoch, {}, 1).empty());
  EXPECT_THAT(ticks_in(b->load().rooms.at(0)), ElementsAre(2));
  b->tidy();
  EXPECT_EQ(count("journal"), 1);
  EXPECT_EQ(count("ended"), 0);
}

TEST_F(Leases, ShareOutOrphansThoseInPlayFirst) {
  open_room(a, 1, listing("idle", 0, pb::ACTIVITY_SUSPENDED));
  open_room(a, 3, listing("other share", 4));
  open_room(a, 5, listing("busy", 2));
  a->release_lease();
  EXPECT_THAT(ids_of(b->adopt(b.epoch, {0, 2}, 1)), ElementsAre(5));
  EXPECT_THAT(ids_of(b->adopt(b.epoch, {0, 2}, 9)), ElementsAre(5));
  b->commit({.checkpoints = {{5, "adopted"}}});
  EXPECT_THAT(ids_of(b->adopt(b.epoch, {0, 2}, 9)), ElementsAre(1));
  EXPECT_THAT(ids_of(a->adopt(a->acquire_lease({"a", "again"}).value(), {}, 9)), ElementsAre(3));
}

TEST_F(Leases, ChangeHandsAFewMegabytesAtATime) {
  for (RoomId room = 11; room < 16; ++room) a->commit({.checkpoints = {{room, std::string(3 << 19, 'x')}}});
  a->release_lease();
  const std::vector<RoomId> ids = ids_of(b->adopt(b.epoch, {}, 9));
  EXPECT_EQ(std::count_if(ids.begin(), ids.end(), [](RoomId id) { return id > 10; }), 3);
}

TEST_F(Leases, DoNotMakeARoomYoungerByMovingIt) {
  open_room(a, 1, listing("idle"));
  pass(Seconds(100));
  a->release_lease();
  b->commit({.checkpoints = {{1, b->adopt(b.epoch, {}, 1).at(0).checkpoint}}});
  EXPECT_EQ(b->load().rooms.at(0).age, Seconds(100));
}

TEST_F(Leases, KeepOneNodeOutOfAnothersRooms) {
  open_room(a, 1, listing("room"));
  b->commit(tick_of(1, 1));
  b->commit(tick_of(1, 2));
  b->commit({.checkpoints = {{1, "forged"}}, .closed = {1}});
  b->quarantine(1, "why");
  b->renew_lease({.listings = {{1, listing("room", 3)}}});
  const StoredRoom room = a->load().rooms.at(0);
  EXPECT_EQ(room.checkpoint, "room");
  EXPECT_TRUE(room.entries.empty());
  EXPECT_EQ(a->find("room").value().listing.summary.players(), 0U);
}

TEST_F(Leases, LetACommitOrAReapWinButNotBoth) {
  for (RoomId room = 1; room <= 10; ++room) {
    a.epoch = a->acquire_lease({"a", "again"}).value();
    open_room(a, room, listing(std::to_string(room)));
    pass(kLease);
    std::atomic<Tick> shown = 0;
    auto playing = std::async(std::launch::async, [&] {
      while (true) a->commit(tick_of(room, shown + 1)), ++shown;
    });
    eventually([&] { return shown > 0 && b->renew_lease({.revoke_expired_leases = true}).orphans; });
    const std::size_t adopted = b->adopt(b.epoch, {}, 1).at(0).entries.size();
    EXPECT_THROW(playing.get(), StoreError);
    // One more may have been made as its connection was cut, and never shown.
    EXPECT_THAT(adopted, testing::AnyOf(shown.load(), shown + 1));
    EXPECT_EQ(b->load().rooms.at(0).entries.size(), adopted);
    b->commit({.closed = {room}});
  }
}

TEST_F(Leases, AreReapedFromANodeThatFrozeHalfWayThroughSending) {
  Relay relay(*database);
  const Enlisted frozen = acquire_lease("frozen", {.url = relay.url(), .patience = kPatience});
  open_room(frozen, 1, listing("room"));
  Write large = tick_of(1, 1);
  large.checkpoints = {{1, std::string(1'000'000, 'x')}};
  relay.to_database = 100'000;
  auto sending = std::async(std::launch::async, [&] { frozen->commit(large); });
  ASSERT_TRUE(eventually([&] {
    return count(
               "pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL AND "
               "application_name LIKE 'snakepit %'") == 1;
  }));
  pass(kLease);
  EXPECT_TRUE(eventually([&] { return b->renew_lease({.revoke_expired_leases = true}).orphans; }));
  EXPECT_EQ(b->adopt(b.epoch, {}, 1).at(0).checkpoint, "room");
  relay.hang_up = true;
  EXPECT_THROW(sending.get(), StoreError);
}

TEST_F(Leases, CountACommitOnceWhicheverWayItsFirstTryWasLost) {
  Relay relay(*database);
  const Enlisted node = acquire_lease("far", {.url = relay.url(), .patience = Seconds(2)});
  open_room(node, 1, listing("room"));
  node->commit(tick_of(1, 1));
  Tick tick = 1;
  // First the answer is lost. Then the end of the question is, which leaves a transaction open.
  for (const auto& [way, bytes] : {std::pair(&relay.from_database, 0), {&relay.to_database, 100}}) {
    *way = bytes;
    const Write write = tick_of(1, ++tick);
    EXPECT_THROW(node->commit(write), StoreError);
    *way = Relay::kAll;
    node->renew_lease({});
    node->tidy();
    node->commit(write);
  }
  node->commit(tick_of(1, 4));
  EXPECT_THAT(ticks_in(a->load().rooms.at(0)), ElementsAre(1, 2, 3, 4));
}

TEST_F(Leases, MoveBothConnectionsOffASilentHostAfterOneTimeout) {
  Relay primary(*database);
  const PostgresOptions options{
      .url = primary.url() + "," + database->console().run("SHOW unix_socket_directories"),
      .patience = Seconds(2)};
  const Enlisted writer = acquire_lease("far", options);
  const auto reader = open_postgres_store(options);
  primary.from_database = 0;
  EXPECT_THROW(writer->renew_lease({}), StoreError);
  const std::int64_t sent_before = primary.to_database = 1'000'000;
  writer->renew_lease({});
  EXPECT_EQ(reader->find("room"), std::nullopt);
  EXPECT_GT(primary.to_database, sent_before - 20) << "the silent host gets nothing but goodbyes";
}

TEST_F(Leases, OutliveAConnectionThatEndedWhileIdle) {
  database->console().run(
      "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
      "WHERE datname = current_database() AND application_name LIKE 'snakepit %'");
  EXPECT_EQ(a->renew_lease({}).nodes.size(), 2U);
}

TEST_F(Leases, CostOneRoundTripForATickAndOneForABeat) {
  Relay relay(*database);
  const Enlisted node = acquire_lease("far", {relay.url()});
  open_room(node, 1, listing("room"));
  relay.round_trips = 0;
  Write write = tick_of(1, 1);
  write.checkpoints = {{1, "later"}};
  write.segments = {{1, 0, "frames"}};
  node->commit(write);
  node->renew_lease({.listings = {{1, listing("room", 1)}}, .revoke_expired_leases = true});
  EXPECT_EQ(relay.round_trips, 2);
}

}  // namespace
}  // namespace snakepit::server
