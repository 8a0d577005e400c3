// Leads a Join to a room of this node, making the room if need be. All calls are on the lobby's thread.
#pragma once

#include "server/lobby/directory.hpp"
#include "server/lobby/guest.hpp"

namespace snakepit {

class Node;

// A Join on its way.
struct Errand {
  GuestId guest;
  pb::Join join;
  Visitor visitor;
  Caller caller;
  Time since;
  int tries_left = 8;

  // The lobby fills in one or the other.
  std::string room;
  Wish wish;
};

// A room that has passed every check and is yet to be made.
struct Draft {
  RoomId id = 0;
  NewRoom room;
  Listing listing;
};

class Lobby {
 public:
  Lobby(Node& node, std::uint32_t threads, std::uint64_t seed, LobbyVitals& vitals);

  void join(Errand errand);
  Directory& directory() { return directory_; }
  void park(ParkedRoom room);
  // No listing means that the room is gone.
  void report(RoomId room, std::optional<Listing> listing);
  void close(const Directory::Entry& room, std::string why);
  // With the standing rooms that nobody is in.
  void complete(pb::RoomList& list) const;

  // The steps of join(), which a cluster takes between its questions to the store.
  Directory::Entry* room_for(const Errand& errand);
  void admit(Errand errand, Directory::Entry& room);
  // These two tell the guest if the answer is no.
  bool may_open(const Errand& errand);
  std::optional<Draft> draft(const Errand& errand);
  void open(Errand errand, Draft draft);
  void refuse(const Errand& errand, Refusal refusal);

 private:
  struct Standing {
    const StandingRoom& declared;
    pb::RoomSummary summary;
    std::string lock;
  };

  const Standing* standing(const std::string& name) const;
  std::optional<Refusal> check_lock(const Errand& errand, const std::string& lock);
  std::optional<Refusal> check_space(const Caller& caller, const Listing& listing);
  std::string quick_name(const std::string& mode);
  void send_in(Errand errand, Directory::Entry& room, std::optional<NewRoom> to_create);
  void enter(const Errand& errand, RoomAddress address, std::optional<NewRoom> to_create);

  Node& node_;
  LobbyVitals& vitals_;
  Directory directory_;
  std::map<std::string, Standing> standing_;  // By name_key().
  Random random_;
  std::uint64_t quick_rooms_ = 0;
};

}  // namespace snakepit
