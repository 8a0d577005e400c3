// The server's side of one connection: the order of requests, their limits, and a slow reader's backlog.
#pragma once

#include "common/protocol/framing.hpp"
#include "server/runtime/transport.hpp"
#include "server/session/admission.hpp"
#include "server/session/backend.hpp"
#include "server/session/heartbeat_watch.hpp"
#include "server/session/login.hpp"

namespace snakepit::server {

class SessionTable;

class ClientSession final : public StreamHandler {
 public:
  enum class Closing { Now, Delayed };

  ClientSession(SessionTable& table, ConnectionId id, std::shared_ptr<Transport> transport,
                ConnectionSlot slot);

  void on_bytes(std::string_view bytes) override;
  void on_drained() override;
  void on_end() override;

  // In place of a Hello, for a client within the server. Like a load player, it is in no table.
  void welcome_unstored(NamedPlayer player, std::uint32_t hello_id = 0);
  // Sends what a room has published, unless the client has left that room since.
  void deliver(std::uint64_t membership, DeliveryKind kind, std::string_view bytes, Time now);
  // Sends a message that no request asked for, if the client has been welcomed.
  void notify(const pb::ServerMessage& message);
  // If that is this session's player, tells the client and its room of the new name.
  void on_renamed(const NamedPlayer& player);
  void check_deadlines(Time now);
  // Sends the error and closes. The room keeps the player's seat.
  void disconnect(const Error& error, Closing closing = Closing::Now);
  // As disconnect(), but the player leaves the room.
  void kick(const Error& error);
  void prefetch_transport() const;

  bool open() const { return transport_ != nullptr; }
  const ConnectionId& id() const { return id_; }
  const std::string& name() const { return player_.name; }
  PlayerId player() const { return player_.id; }
  ClientAddress address() const { return slot_.address(); }
  // Null while it is in none.
  const RoomAddress* room() const { return is<InRoom>() ? &std::get<InRoom>(state_).room : nullptr; }

 private:
  static constexpr Duration kHelloTimeout = Seconds(5);

  // While a state waits for the backend or for a Proof, further requests are queued.
  struct AwaitingHello {
    bool challenged;
  };
  struct AwaitingProof {
    std::uint32_t hello_id;
    std::unique_ptr<pb::Hello> hello;
  };
  struct SigningIn {};
  struct InLobby {
    // If so, room requests are ignored: the client may not yet know that it has been removed from its room.
    bool has_joined = false;
  };
  struct Joining {
    std::unique_ptr<JoinRequest> request;
    std::shared_ptr<LeaveReason>
        leave_reason;  // For the seat, if the session has closed when the result comes.
    int retries_left = 8;
  };
  struct InRoom {
    RoomAddress room;
  };
  struct Closed {};
  using State = std::variant<AwaitingHello, AwaitingProof, SigningIn, InLobby, Joining, InRoom, Closed>;

  // Whether the client keeps up with its room's snapshots.
  struct Streaming {};
  struct Behind {
    Time since;
  };
  struct AwaitingKeyframe {};

  template <typename... States>
  bool is() const {
    return (std::holds_alternative<States>(state_) || ...);
  }

  void receive(const pb::ClientMessage& request, std::size_t bytes);
  void handle(const pb::ClientMessage& request);
  void handle_queued();

  // client_requests.cpp has these.
  void dispatch(const pb::ClientMessage& request);
  void challenge(std::uint32_t request_id);
  void hello(const pb::Hello& hello, std::uint32_t request_id);
  void verify(const pb::Proof& proof);
  void welcome(NamedPlayer player, std::uint32_t hello_id);
  void change_account(const pb::Account& request, std::uint32_t request_id);
  void report(const pb::Report& request, std::uint32_t request_id);
  // A callback for Accounts. It calls `then` on this thread, unless the session has closed, and goes on with
  // the queue.
  template <typename Value, typename Then>
  Accounts::Done<Value> after_accounts(Then then);
  void join(const pb::Join& join, std::uint32_t request_id);
  void on_join_result(const JoinResult& result);
  void query(const pb::ClientMessage& request);
  void ask_maps(const std::string& request, QueryCallback done);
  void ask_leagues(const std::string& request, QueryCallback done);
  void forward_to_room(const pb::ClientMessage& request);
  void forward_rename(pb::ClientMessage request);
  void leave(LeaveReason reason);

  void send(std::string_view bytes);
  void reply(std::string_view frames);
  void reply(pb::ServerMessage message, std::uint32_t request_id);
  void reject(RejectReason reason, pb::ErrorCode code, std::string message);
  void close(Closing closing = Closing::Now);
  Subscriber subscriber() const { return {id_.thread, id_.slot, membership_}; }

  // What deliver() reads comes first, to share a cache line.
  std::shared_ptr<Transport> transport_;  // Null once closed.
  std::uint64_t membership_ = 0;          // New for each Join; 0 while in no room.
  RateLimiter requests_;
  std::variant<Streaming, Behind, AwaitingKeyframe> stream_;
  HeartbeatWatch heartbeats_;
  SessionTable& table_;

  State state_;
  ConnectionId id_;
  Time timeout_at_;
  FrameReader reader_;
  std::vector<pb::ClientMessage> queued_;
  std::size_t queued_bytes_ = 0;
  int queries_in_flight_ = 0;
  std::uint32_t current_request_id_ = 0;  // For an error that closes the connection.
  pb::PlayerKind kind_ = pb::PLAYER_KIND_PERSON;
  bool offers_heartbeats_ = false;
  bool awaits_accounts_ = false;  // Further requests are queued meanwhile.
  NamedPlayer player_;
  ConnectionKey key_;
  ConnectionSlot slot_;
};

}  // namespace snakepit::server
