// The Backend of a single host: every room is here, and the store, if there is one, is this server's alone.
#pragma once

#include "server/lobby/matchmaker.hpp"
#include "server/lobby/name_registry.hpp"

namespace snakepit::server {

class LocalBackend final : public Backend {
 public:
  struct Parts {
    Shards& shards;
    Matchmaker& matchmaker;
    Admission& admission;
    NameRegistry& names;
    StoreReader& reader;
    StoreWriter& writer;
  };

  // `store` is null with --no-store.
  LocalBackend(const Parts& parts, Store* store, const RoomDefaults& defaults);

  std::optional<Error> check_available(Time) const override { return std::nullopt; }
  void claim_name(NameRequest request, std::function<void(NameResult)> done) override;
  void join(JoinRequest request) override;
  void query(const pb::ClientMessage& request, std::string player, QueryCallback done) override;

  void commit(Write write, CommitCallback done) override {
    parts_.writer.commit(std::move(write), std::move(done));
  }
  bool may_broadcast(Time) const override { return true; }
  void update_listing(RoomId room, std::optional<Listing> listing) override;

  void start() override;
  void stop(Task done) override { parts_.shards.stop_rooms(std::move(done)); }
  bool ready(Time) const override { return true; }

 private:
  void route(ParsedJoin request);
  void schedule_tidy();

  Parts parts_;
  Store* store_;
  const RoomDefaults& defaults_;
  Executor& lobby_;
  std::unique_ptr<Timer> tidy_timer_;
  std::uint64_t quick_rooms_made_ = 0;
};

}  // namespace snakepit::server
