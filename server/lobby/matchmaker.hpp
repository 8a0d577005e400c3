// The steps that lead a Join to a room of this node: find one, or check and create one. A Backend chooses
// among them. All calls are on the lobby's thread unless noted.
#pragma once

#include <deque>

#include "common/base/crypto.hpp"
#include "common/grid/random.hpp"
#include "server/lobby/join_queue.hpp"
#include "server/lobby/room_capacity.hpp"
#include "server/lobby/standing_room_list.hpp"
#include "server/maps/map_library.hpp"

namespace snakepit::server {

constexpr int kMaxRoomsOwned = 20;

// A room that has passed every check and is yet to be made.
struct RoomDraft {
  RoomId id = 0;
  NewRoom room;
  Listing listing;
};

class Matchmaker final : public ConfigSource {
 public:
  // The request has been taken, and will be answered or routed again later.
  struct Taken {};
  // No step answers a Join. It returns the answer, which route() sends.
  using Routed = std::variant<Taken, Redirect, Error>;
  using Router = std::function<Routed(ParsedJoin&)>;

  struct Parts {
    Shards& shards;
    Admission& admission;
    StoreReader& reader;
    RoomQueries* stored_rooms;  // Null with --no-store.
    MapLibrary& maps;
    LobbyMetrics& metrics;
  };

  Matchmaker(const Parts& parts, const std::vector<StandingRoom>& standing_rooms, const RoomContext& context,
             std::uint64_t seed);
  void set_router(Router router) { router_ = std::move(router); }

  // Where a Join enters. Any thread may call it.
  void join(JoinRequest request);
  // Runs the router, or the rest of its steps, and answers if that fails.
  void route(ParsedJoin request) { route(std::move(request), router_); }
  void route(ParsedJoin request, const Router& steps);
  // For a request that held its key in queue(): routes it, and then the Joins that waited for it.
  void resume(ParsedJoin request, const Router& steps);

  // The steps.
  // Null if there is none; that is no error.
  Directory::Entry* find_room(const ParsedJoin& request);
  Routed join_existing(ParsedJoin& request, Directory::Entry& room);
  std::optional<Error> check_may_create(const ParsedJoin& request) const;
  // Charges the client for a new room, drafts it, and passes it to `create`. The request is taken while a map
  // is built or the store is asked. A quick room is named after its mode and the first free number that
  // `next_number` gives.
  Routed draft_room(ParsedJoin& request, const std::function<std::uint64_t()>& next_number,
                    const std::function<void(RoomDraft)>& create);
  void create_and_join(ParsedJoin request, RoomDraft draft);

  // For a Configure. Any thread may call it.
  void prepare_config(RoomId room, pb::RoomSettings settings, ConfigCallback done) override;

  // Releases the seats that rooms keep for a player who is away.
  void release_kept_seats(PlayerId player);
  // For a room from the store.
  void add_suspended(SuspendedRoom room);
  // See Backend::park(). Any thread may call it.
  void park(RoomId room, Backend& backend);
  // `done` runs once the directory has heard that the room is closed.
  void close(
      const Directory::Entry& room, std::string why, Task done = [] {});

  Directory& directory() { return directory_; }
  JoinQueue& queue() { return queue_; }
  const StandingRoomList& standing_rooms() const { return standing_rooms_; }

 private:
  struct UncheckedRun {
    Time check_at;
    PlayerId player;
    std::string room;
  };

  Routed look_up_code(ParsedJoin& request);
  // These three are in daily_join.cpp.
  Routed look_up_daily_run(ParsedJoin& request);
  void check_run_later(PlayerId player, std::string room);
  void check_oldest_run();
  Routed count_rooms_owned(ParsedJoin& request);
  // Nothing if the request has its config now.
  std::optional<Routed> ensure_config(ParsedJoin& request);
  // Builds the config on the map builder's thread, and calls `done` on the lobby's.
  void build_config(pb::RoomSettings settings, ConfigCallback done);
  NewRoom new_room_for(const ParsedJoin& request, const std::function<std::uint64_t()>& next_number);
  void send_to_room(ParsedJoin request, Directory::Entry& room, std::optional<NewRoom> to_create);
  Executor& lobby() const { return parts_.shards.lobby_executor(); }

  Parts parts_;
  RoomContext context_;
  Directory directory_;
  RoomCapacity capacity_;
  StandingRoomList standing_rooms_;
  JoinQueue queue_;
  Random random_;
  Router router_;
  std::string daily_secret_ = random_bytes(32);  // Used only with --no-store.
  std::deque<UncheckedRun> unchecked_runs_;
  std::unique_ptr<Timer> run_check_timer_;
};

}  // namespace snakepit::server
