// The steps that lead a Join to a room of this node: find one, or check and create one. A Backend calls them
// in order. All calls are on the lobby's thread.
#pragma once

#include "server/lobby/directory.hpp"
#include "server/lobby/standing_room_list.hpp"
#include "server/shard/shards.hpp"

namespace snakepit::server {

// A JoinRequest whose room name and settings have been checked.
struct ParsedJoin : JoinRequest {
  std::string room;                  // Empty for a quick match.
  MatchQuery query;                  // For a quick match.
  std::optional<RoomConfig> config;  // For the room that it would create, once ensure_config() has built it.
};

// The same for two requests that would create the same room.
std::string room_key(const ParsedJoin& request);

// A room that has passed every check and is yet to be made.
struct RoomDraft {
  RoomId id = 0;
  NewRoom room;
  Listing listing;
};

// Unless noted, a step that returns nullopt or false has replied to the request with an error.
class Matchmaker final : public ConfigSource {
 public:
  Matchmaker(Shards& shards, Admission& admission, const std::vector<StandingRoom>& standing_rooms,
             const RoomContext& context, Executor& map_builder, LobbyMetrics& metrics, std::uint64_t seed);

  std::optional<ParsedJoin> parse(JoinRequest request) const;
  // Null if there is none; that is no error.
  Directory::Entry* find_room(const ParsedJoin& request);
  void join_existing(ParsedJoin request, Directory::Entry& room);
  bool may_create(const ParsedJoin& request) const;
  // Charges the client for a new room, and gives the request its config. If that needs a map, this takes the
  // request and returns false, and `retry` gets it back once the map is built.
  bool ensure_config(ParsedJoin& request, std::function<void(ParsedJoin)> retry);
  // A quick room is named after its mode and the first free number that `next_number` gives.
  std::optional<RoomDraft> draft_room(const ParsedJoin& request,
                                      const std::function<std::uint64_t()>& next_number);
  void create_and_join(ParsedJoin request, RoomDraft draft);

  // For a Configure. Any thread may call it.
  void prepare_config(RoomId room, pb::RoomSettings settings, ConfigCallback done) override;
  // Releases the seats that rooms keep for a player who is away.
  void release_kept_seats(const std::string& player);

  // For a room from the store.
  void add_suspended(SuspendedRoom room);
  // No listing means that the room is gone.
  void update_listing(RoomId room, std::optional<Listing> listing);
  // `done` runs once the directory has heard that the room is closed.
  void close(
      const Directory::Entry& room, std::string why, Task done = [] {});

  Directory& directory() { return directory_; }
  const StandingRoomList& standing_rooms() const { return standing_rooms_; }

 private:
  std::optional<Error> check_password(const ParsedJoin& request, const std::string& digest);
  std::optional<Error> check_capacity(const ClientAddress& client, const Listing& listing);
  std::optional<Error> check_work(const std::string& address, std::int64_t more);
  std::optional<Error> check_memory(std::int64_t more);
  std::optional<Error> reserve_for_config(RoomId room, const RoomConfig& config);
  // Builds the config on the map builder's thread, and calls `done` on the lobby's.
  void build_config(pb::RoomSettings settings, ConfigCallback done);
  std::string free_quick_name(const std::string& mode, const std::function<std::uint64_t()>& next_number);
  void send_to_room(ParsedJoin request, Directory::Entry& room, std::optional<NewRoom> to_create);
  Time now() const { return shards_.lobby_executor().now(); }

  Shards& shards_;
  Admission& admission_;
  RoomContext context_;
  Executor& map_builder_;
  LobbyMetrics& metrics_;
  Directory directory_;
  StandingRoomList standing_rooms_;
  Random random_;
  // By room_key(): the Join whose map is being built, and then those that wait for the same room.
  std::map<std::string, std::vector<ParsedJoin>> awaiting_maps_;
};

}  // namespace snakepit::server
