// The Backend of a single host: every room is here, and the store, if there is one, is this server's alone.
#pragma once

#include "server/lobby/matchmaker.hpp"

namespace snakepit::server {

class LocalBackend final : public Backend {
 public:
  struct Parts {
    Shards& shards;
    Matchmaker& matchmaker;
    Admission& admission;
    StoreReader& reader;
    StoreWriter& writer;
  };

  // `store` and `store_reader` are null with --no-store.
  LocalBackend(const Parts& parts, Store* store, LocalReader* store_reader, const RoomDefaults& defaults);

  std::optional<Error> check_available(Time) const override { return std::nullopt; }
  void join(JoinRequest request) override { parts_.matchmaker.join(std::move(request)); }
  void query(const pb::ClientMessage& request, PlayerId player, QueryCallback done) override;

  void commit(Write write, CommitCallback done) override {
    parts_.writer.commit(std::move(write), std::move(done));
  }
  bool may_broadcast(Time) const override { return true; }
  void update_listing(RoomId room, std::optional<Listing> listing) override;

  void park(RoomId room) override { parts_.matchmaker.park(room, *this); }

  void start() override;
  void stop(Task done) override;
  bool ready(Time) const override { return true; }

 private:
  Matchmaker::Routed route(ParsedJoin& request);
  void look_for_parked_room(ParsedJoin request);
  void wake(ParsedJoin request, Recovery recovery);
  void schedule_upkeep();

  Parts parts_;
  Store* store_;
  LocalReader* store_reader_;
  const RoomDefaults& defaults_;
  Executor& lobby_;
  std::unique_ptr<Timer> upkeep_timer_;
  Time next_tidy_;
  bool stalled_ = false;
  std::uint64_t quick_rooms_made_ = 0;
};

}  // namespace snakepit::server
