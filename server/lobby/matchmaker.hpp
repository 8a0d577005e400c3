// The steps that lead a Join to a room of this node: find one, or check and create one. A Backend calls them
// in order. All calls are on the lobby's thread.
#pragma once

#include "server/lobby/directory.hpp"
#include "server/lobby/standing_room_list.hpp"
#include "server/shard/shards.hpp"

namespace snakepit::server {

// A JoinRequest whose room name and settings have been checked.
struct ParsedJoin : JoinRequest {
  std::string room;  // Empty for a quick match.
  MatchQuery query;  // For a quick match.
};

// A room that has passed every check and is yet to be made.
struct RoomDraft {
  RoomId id = 0;
  NewRoom room;
  Listing listing;
};

// A step that returns nothing, or false, has replied to the request with an error.
class Matchmaker {
 public:
  Matchmaker(Shards& shards, Admission& admission, const std::vector<StandingRoom>& standing_rooms,
             const RoomContext& context, LobbyMetrics& metrics, std::uint64_t seed);

  std::optional<ParsedJoin> parse(JoinRequest request) const;
  // Null if there is none; that is no error.
  Directory::Entry* find_room(const ParsedJoin& request);
  void join_existing(ParsedJoin request, Directory::Entry& room);
  bool may_create(const ParsedJoin& request) const;
  // A quick room is named after its mode and the first free number that `next_number` gives.
  std::optional<RoomDraft> draft_room(const ParsedJoin& request,
                                      const std::function<std::uint64_t()>& next_number);
  void create_and_join(ParsedJoin request, RoomDraft draft);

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
  std::string free_quick_name(const std::string& mode, const std::function<std::uint64_t()>& next_number);
  void send_to_room(ParsedJoin request, Directory::Entry& room, std::optional<NewRoom> to_create);
  Time now() const { return shards_.lobby_executor().now(); }

  Shards& shards_;
  Admission& admission_;
  RoomContext context_;
  LobbyMetrics& metrics_;
  Directory directory_;
  StandingRoomList standing_rooms_;
  Random random_;
};

}  // namespace snakepit::server
