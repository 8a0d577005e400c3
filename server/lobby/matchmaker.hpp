// Leads a Join to a room of this node, making the room if need be. All calls are on the lobby's thread.
#pragma once

#include "server/lobby/directory.hpp"
#include "server/session/client_session.hpp"

namespace snakepit::server {

class Server;

// A Join on its way.
struct JoinRequest {
  ConnectionId guest;
  pb::Join join;
  Joiner visitor;
  Caller caller;
  Time since;
  int tries_left = 8;

  // The lobby fills in one or the other.
  std::string room;
  MatchQuery wish;
};

// A room that has passed every check and is yet to be made.
struct Draft {
  RoomId id = 0;
  NewRoom room;
  Listing listing;
};

class Matchmaker {
 public:
  Matchmaker(Server& node, std::uint32_t threads, std::uint64_t seed, LobbyMetrics& metrics);

  void join(JoinRequest errand);
  Directory& directory() { return directory_; }
  void park(SuspendedRoom room);
  // No listing means that the room is gone.
  void report(RoomId room, std::optional<Listing> listing);
  void close(const Directory::Entry& room, std::string why);
  // With the standing rooms that nobody is in.
  void complete(pb::RoomList& list) const;

  // The steps of join(), which a cluster takes between its questions to the store.
  Directory::Entry* room_for(const JoinRequest& errand);
  void admit(JoinRequest errand, Directory::Entry& room);
  // These two tell the guest if the answer is no.
  bool may_open(const JoinRequest& errand);
  std::optional<Draft> draft(const JoinRequest& errand);
  void open(JoinRequest errand, Draft draft);
  void refuse(const JoinRequest& errand, Error refusal);

 private:
  struct Standing {
    const StandingRoom& declared;
    pb::RoomSummary summary;
    std::string lock;
  };

  const Standing* standing(const std::string& name) const;
  std::optional<Error> check_lock(const JoinRequest& errand, const std::string& lock);
  std::optional<Error> check_space(const Caller& caller, const Listing& listing);
  std::string quick_name(const std::string& mode);
  void send_in(JoinRequest errand, Directory::Entry& room, std::optional<NewRoom> to_create);
  void enter(const JoinRequest& errand, RoomAddress address, std::optional<NewRoom> to_create);

  Server& node_;
  LobbyMetrics& metrics_;
  Directory directory_;
  std::map<std::string, Standing> standing_;  // By name_key().
  Random random_;
  std::uint64_t quick_rooms_ = 0;
};

}  // namespace snakepit::server
