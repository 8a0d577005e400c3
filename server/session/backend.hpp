// All that differs between a single host and a node of a cluster. LocalBackend and ClusterBackend implement
// it.
#pragma once

#include <variant>

#include "server/session/client_address.hpp"
#include "server/store/listing.hpp"
#include "server/store/store_reader.hpp"
#include "server/store/store_writer.hpp"

namespace snakepit::server {

struct Redirect {
  std::string address;
};
// The chosen room closed or filled up before the player got there, so another try may succeed.
struct StaleListing {
  Error error;
};
using JoinResult = std::variant<RoomAddress, Redirect, StaleListing, Error>;

struct JoinRequest {
  pb::Join join;
  std::uint32_t request_id = 0;
  Subscriber subscriber;
  NamedPlayer player;
  pb::PlayerKind kind = pb::PLAYER_KIND_PERSON;
  ClientAddress client;
  Time received_at;
  std::function<void(JoinResult)> reply;
};

// Any thread may call it unless noted, and callbacks run on any of the server's threads.
class Backend {
 public:
  virtual ~Backend() = default;

  // For client sessions.
  // Why a new client should try another node.
  virtual std::optional<Error> check_available(Time now) const = 0;
  virtual void join(JoinRequest request) = 0;
  // For the room list, a leaderboard or a replay.
  virtual void query(const pb::ClientMessage& request, PlayerId player, QueryCallback done) = 0;

  // For shards.
  virtual void commit(Write write, CommitCallback done) = 0;
  // False while another node may have taken over this node's rooms.
  virtual bool may_broadcast(Time now) const = 0;
  // No listing means that the room is gone.
  virtual void update_listing(RoomId room, std::optional<Listing> listing) = 0;

  // Moves a lasting room that its shard has dropped to the store.
  virtual void park(RoomId room) = 0;

  // For the server.
  // Call it before the threads run. Throws StoreError.
  virtual void start() = 0;
  // Saves every room and lets other nodes take them. Both this and `done` run on the lobby's thread.
  virtual void stop(Task done) = 0;
  virtual bool ready(Time now) const = 0;
};

}  // namespace snakepit::server
