// The client's side of the protocol, with no socket and no clock of its own. A session outlives its
// connections: on each new one it sends Hello again and rejoins its room.
#pragma once

#include <functional>

#include "client/session/lag_monitor.hpp"
#include "client/session/login.hpp"
#include "client/session/pending_requests.hpp"
#include "client/session/pending_turns.hpp"
#include "client/session/reconnect_policy.hpp"
#include "client/session/room_membership.hpp"
#include "client/session/server_clock.hpp"
#include "common/protocol/framing.hpp"

namespace snakepit::client {

struct SessionOptions {
  bool steady_pings = true;  // One a second, to show the ping. Otherwise only enough to stay connected.
  Duration give_up_after = Seconds(60);  // How long to try to reconnect.
  std::function<Time()> now = Clock::now;
  bool heartbeats = false;  // For people: the server pauses or steers for them soon after they go silent.
};

enum class Link {
  Connecting,    // For the first time. A failure now is final.
  Online,        // Also while following a redirect.
  Reconnecting,  // In a cluster, until the room is found again.
  Ended,
};

// What a message from the server did.
struct Arrival {
  Time at;
  std::size_t bytes = 0;  // Framing included.
  Applied applied = Applied::Nothing;
  bool new_tick = false;                 // The view shows a tick that it did not show before.
  std::optional<Duration> turn_latency;  // From sending a queued turn to this delta, which shows it.
  pb::ClientMessage::BodyCase request = pb::ClientMessage::BODY_NOT_SET;  // What send() sent to cause it.
};

class Session {
 public:
  explicit Session(Identity identity, SessionOptions options = {});

  // Called for every message, after the session has handled it. The callback may send requests.
  std::function<void(const pb::ServerMessage&, const Arrival&)> on_message;
  // Called when link() has changed.
  std::function<void()> on_link;

  // Leaves the present room, if any. It may be called before the link is up.
  void join(const pb::Join& request);
  void leave();
  // Queues a turn. The server holds it until the tick `not_before`; a late one is still played.
  void turn(Direction direction, Tick not_before = 0);
  // A move for one tick, which the server drops if it is late.
  void aim(Direction direction, Tick tick);
  void respawn();
  // Any other request, such as Say or Shout. Like turns, it is dropped unless the link is Online. An
  // Account is signed here.
  void send(const pb::ClientMessage& message);

  const Identity& identity() const { return login_.identity(); }
  const pb::Welcome& welcome() const { return login_.welcome(); }
  Link link() const { return link_; }
  // One printable line: why the link is Reconnecting or Ended.
  const std::string& problem() const { return problem_; }
  // The server's code for the problem, if it gave one.
  pb::ErrorCode problem_code() const { return problem_code_; }
  // The room is not ticking because the server cannot save.
  bool stalled() const { return connection_.stalled; }
  const ServerClock& server_clock() const { return server_clock_; }
  // Empty while the link is down or the room is stalled, which have messages of their own.
  std::optional<Lag> lag() const;
  Time now() const { return options_.now(); }

  // True from Joined until leave() or an Error that is `outside`, reconnections included.
  bool in_room() const { return room_.in_room(); }
  // Names the room, and has the invite key of a private one.
  const pb::Join& room_request() const { return room_.request(); }
  // Such as "K7MQ-4XPA".
  const std::string& room_code() const { return room_.code(); }
  const View& view() const { return view_; }
  // Empty for a spectator, and until the view has that seat.
  std::optional<SeatId> seat() const;
  const SnakeView* snake() const { return seat() ? &view_.snakes[*seat()] : nullptr; }
  // What the server allows in this room now.
  const pb::Permissions& permissions() const { return permissions_; }
  bool may(pb::Action action) const;
  bool is_host() const { return permissions_.role() > pb::ROLE_GUEST; }
  const std::vector<PendingTurn>& pending_turns() const { return turns_.oldest_first(); }

  // The rest is for the transport.
  // With a `node`, that is dialled first.
  void start_at(Address address, const std::optional<Address>& node = {}) {
    reconnect_.start_at(std::move(address), node);
  }
  // For a server behind one public address: after a failure, only that address is dialled.
  void ignore_node_lists() { reconnect_.ignore_node_lists(); }
  // Where to dial: at first, and after closed() has returned a delay.
  const Address& address() const { return reconnect_.endpoints().current(); }
  Duration dial_limit() const { return reconnect_.dial_timeout(now()); }
  // `dialled_host` is needed if it is not that of address(), as when a public address relays to a node.
  void opened(std::function<void(std::string_view)> write, const std::string& dialled_host = {});
  // These two return false when the transport must close, and then call closed().
  bool received(std::string_view bytes);
  bool keep_alive();  // Call once each keep_alive_period().
  Duration keep_alive_period() const;
  // Returns how long to wait before dialling again, or nothing if the session has ended.
  std::optional<Duration> closed(std::string_view why);

 private:
  // Why the session asked the transport to close.
  enum class CloseReason { None, NewHello, Redirect, Retry, Fatal };

  // Starts afresh with each connection.
  struct ConnectionState {
    std::function<void(std::string_view)> write;  // Null while disconnected.
    Time last_sent;
    Time last_received;
    Time last_ping;
    std::uint32_t join_id = 0;  // Of the latest Join.
    bool stalled = false;
    CloseReason close_reason = CloseReason::None;
  };

  void handle(const pb::ServerMessage& message, std::size_t frame_bytes);
  bool is_superseded(const pb::ServerMessage& message) const;
  void handle_challenge(const pb::Challenge& challenge);
  void handle_welcome(const pb::Welcome& welcome);
  void set_nodes(const google::protobuf::RepeatedPtrField<std::string>& addresses);
  void handle_pong(const pb::Pong& pong);
  void handle_joined(const pb::Joined& joined);
  void handle_redirect(const pb::Redirect& redirect);
  void handle_error(const pb::Error& error);
  void handle_stream(const pb::ServerMessage& message, Arrival& arrival);
  void finish_join();
  void send_opening_requests();
  bool can_transmit() const;
  void transmit(const pb::ClientMessage& message);
  void send_join();
  void ping();
  void answer_snapshot();
  void fail(std::string_view why, CloseReason reason);
  void set_link(Link link);

  SessionOptions options_;
  Link link_ = Link::Connecting;
  ConnectionState connection_;
  FrameReader reader_;
  ServerClock server_clock_;
  RoomMembership room_;
  pb::Permissions permissions_;
  View view_;
  std::optional<Tick> shown_tick_;
  PendingTurns turns_;
  LagMonitor lag_;
  PendingRequests requests_;
  Login login_;
  ReconnectPolicy reconnect_;
  std::string problem_;
  pb::ErrorCode problem_code_ = pb::ERROR_CODE_UNSPECIFIED;
};

// Null for a spectator.
inline const MemberView* own_member(const Session& session) {
  return session.seat() ? session.view().room.member(*session.seat()) : nullptr;
}

}  // namespace snakepit::client
