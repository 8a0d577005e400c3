#include "tests/server/simulation/three_nodes.hpp"

#include "server/store/postgres/postgres_store.hpp"

namespace snakepit::server {

class ThreeNodes::Line final : public ClusterStore {
  struct AnswerLost : StoreError {
    using StoreError::StoreError;
  };

  template <typename Result, typename Class, typename... Parameters, typename... Arguments>
  Result call(Result (Class::*method)(Parameters...), const Arguments&... arguments) {
    if (test_.cut_off.at(node_) || (reads_ && test_.cannot_read.at(node_)))
      throw StoreError("the line is cut");
    if (world_.now() - test_.database_time_ >= Millis(50)) {
      test_.database_time_ = world_.now();
      test_.database_.value().set_clock(Seconds(1'800'000'000) + world_.now().time_since_epoch() +
                                        world_.wall_clock_skip);
    }
    if (!world_.random.percent(test_.percent_of_answers_lost)) return (*real_.*method)(arguments...);
    (*real_.*method)(arguments...);
    throw AnswerLost("the answer was lost");
  }

 public:
  Line(ThreeNodes& test, World& world, int node, bool reads)
      : test_(test),
        world_(world),
        node_(node),
        reads_(reads),
        real_(open_postgres_store({test.database_.value().url()})) {}

  StoreContents load() override { return call(&Store::load); }
  void commit(const Write& write) override {
    ++test_.commits;
    if (test_.cannot_commit.at(node_)) throw StoreError("a row is locked");
    // The real store was not the one to lose the answer, so it would not know the repeat for one.
    if (unanswered_ && !test_.cut_off.at(node_)) {
      EXPECT_EQ(write.journal.SerializeAsString(), std::exchange(unanswered_, std::nullopt));
      return;
    }
    try {
      call(&Store::commit, write);
      world_.on_commit(write);
    } catch (const AnswerLost&) {
      world_.on_commit(write);
      unanswered_ = write.journal.SerializeAsString();
      throw;
    }
  }
  void quarantine(RoomId room, const std::string& why) override {
    ADD_FAILURE() << "room " << room << " was set aside: " << why;
    call(&Store::quarantine, room, why);
  }
  void tidy() override { call(&Store::tidy); }
  bool apply_command(const saved::AdminCommand& order) override { return call(&Store::apply_command, order); }
  std::vector<saved::AdminCommand> bans() override { return call(&Store::bans); }
  pb::Leaderboard leaderboard(const pb::GetLeaderboard& request, PlayerId asker) override {
    return call(&Store::leaderboard, request, asker);
  }
  pb::ReplayList replays(const pb::ListReplays& request, PlayerId asker) override {
    return call(&Store::replays, request, asker);
  }
  std::optional<pb::ReplayChunk> replay_chunk(const pb::GetReplay& request, PlayerId asker) override {
    return call(&Store::replay_chunk, request, asker);
  }
  std::optional<Epoch> acquire_lease(const NodeName& name) override {
    unanswered_.reset();
    return call(&ClusterStore::acquire_lease, name);
  }
  HeartbeatReply renew_lease(const Heartbeat& beat) override {
    return call(&ClusterStore::renew_lease, beat);
  }
  void release_lease() override { call(&ClusterStore::release_lease); }
  std::vector<StoredRoom> adopt(Epoch owner, Partition partition, int most) override {
    return call(&ClusterStore::adopt, owner, partition, most);
  }
  bool reserve(Epoch owner, RoomId room, const Listing& listing,
               const std::optional<MatchQuery>& query) override {
    const bool reserved = call(&ClusterStore::reserve, owner, room, listing, query);
    if (std::exchange(test_.loses_next_reservation, false)) throw AnswerLost("the answer was lost");
    return reserved;
  }
  std::optional<RoomLocation> find(const std::string& room) override {
    return call(&ClusterStore::find, room);
  }
  std::optional<RoomLocation> quick_match(Epoch asker, const MatchQuery& query) override {
    return call(&ClusterStore::quick_match, asker, query);
  }
  pb::RoomList rooms(PlayerId player) override { return call(&ClusterStore::rooms, player); }
  std::string room_with_code(const std::string& code) override {
    return call(&ClusterStore::room_with_code, code);
  }
  int rooms_owned(PlayerId player) override { return call(&ClusterStore::rooms_owned, player); }
  NextRun next_daily_run(PlayerId player) override { return call(&ClusterStore::next_daily_run, player); }
  void with_players(const std::function<void(PlayerTable&)>& body, Flush flush) override {
    call(&Store::with_players, body, flush);
  }
  void with_tables(const TableWork& body, Flush flush) override { call(&Store::with_tables, body, flush); }

 private:
  ThreeNodes& test_;
  World& world_;
  int node_;
  bool reads_;
  std::unique_ptr<ClusterStore> real_;
  std::optional<std::string> unanswered_;
};

World& ThreeNodes::start(WorldOptions options) {
  database_.emplace();
  options.nodes = kNodes;
  options.connect_to_store = [this, made = 0](World& world, int node) mutable {
    return std::make_unique<Line>(*this, world, node, made++ % 2 == 1);
  };
  World& world = world_.emplace(std::move(options));
  world.run_for(Millis(600));  // Until each has heard of the others.
  return world;
}

}  // namespace snakepit::server
