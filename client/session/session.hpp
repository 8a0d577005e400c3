// A client's side of the protocol, with no socket and no clock of its own. It outlives connections:
// on each new one it says hello again and asks for its seat back. In a cluster it also says which node to
// dial.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/session/endpoint_list.hpp"
#include "client/session/server_clock.hpp"
#include "common/protocol/framing.hpp"
#include "common/view/view.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

struct Identity {
  std::string name;  // Empty for one who only watches.
  std::string secret;
  PlayerKind kind = PlayerKind::Person;
  std::string password;  // The server's.
  std::string load_token;
};

struct SessionOptions {
  bool steady_pings = true;  // One a second, for a display. Otherwise only enough to stay connected.
  Duration give_up_after = Seconds(60);  // Of trying to reconnect.
  std::function<Time()> now = Clock::now;
};

enum class Link {
  Connecting,    // For the first time. A failure now is final.
  Online,        // Also while following a redirect.
  Reconnecting,  // In a cluster, until the room is found again.
  Ended,
};

struct Arrival {
  Time at;
  std::size_t bytes = 0;  // Framing included.
  Applied applied = Applied::Nothing;
  bool new_tick = false;                 // The view shows a tick that it did not show before.
  std::optional<Duration> turn_latency;  // From sending a queued turn to this delta, which shows it.
};

struct PendingTurn {
  Direction direction;
  Time sent_at;
};

class Session {
 public:
  explicit Session(Identity identity, SessionOptions options = {});

  // Called for every message, after the session has taken it in. It may make requests.
  std::function<void(const pb::ServerMessage&, const Arrival&)> on_message;
  // Called when link() has changed.
  std::function<void()> on_link;

  // Leaves the present room, if any. It may be called before the link is up.
  void join(const pb::Join& request);
  void leave();
  void turn(Direction direction);
  void aim(Direction direction, Tick tick);
  void respawn();
  // Any other request. Like turns, it is dropped unless the link is Online.
  void send(const pb::ClientMessage& message);

  const Identity& identity() const { return identity_; }
  Link link() const { return link_; }
  // One printable line: why the link is Reconnecting or Ended.
  const std::string& problem() const { return problem_; }
  // The server's code for it, if the server gave one.
  pb::ErrorCode problem_code() const { return problem_code_; }
  // The room stands still because the cluster's database is away.
  bool stalled() const { return stalled_; }
  const pb::Welcome& welcome() const { return welcome_; }
  const ServerClock& server_clock() const { return server_clock_; }
  Time now() const { return options_.now(); }

  // True from Joined until leave() or an Error that is `outside`, reconnections included.
  bool in_room() const { return in_room_; }
  const View& view() const { return view_; }
  // Empty for a spectator, and until the view has that seat.
  std::optional<SeatId> seat() const;
  const SnakeView* snake() const { return seat() ? &view_.snakes[*seat()] : nullptr; }
  bool is_host() const { return !view_.room.host.empty() && view_.room.host == welcome_.name(); }
  // Turns sent that the server should queue and that no delta has shown yet, oldest first.
  const std::vector<PendingTurn>& pending_turns() const { return pending_turns_; }

  // The transport's side.
  // With a `node`, that is dialled first.
  void start_at(Address address, const std::optional<Address>& node = {});
  // Where to dial: at first, and after closed() has returned a delay.
  const Address& address() const { return itinerary_.current(); }
  Duration dial_limit() const;
  void opened(std::function<void(std::string_view)> transmit);
  // These two return false when the transport must close, and then call closed().
  bool received(std::string_view bytes);
  bool keep_alive();  // Call once each keep_alive_period().
  Duration keep_alive_period() const;
  // Returns how long to wait before dialling again, or nothing if the session has ended.
  std::optional<Duration> closed(std::string_view why);

 private:
  bool take(const pb::ServerMessage& incoming, std::size_t frame_bytes);
  void take_welcome(const pb::Welcome& welcome);
  bool take_redirect(const pb::Redirect& redirect);
  bool take_error(const pb::Error& error);
  void take_joined(const pb::Joined& joined);
  void take_stream(const pb::ServerMessage& incoming, Arrival& arrival);
  std::optional<Duration> settle_turns(Time at);
  void settle_join();
  void settle_question(const pb::ServerMessage& answer);
  Duration redial_delay();
  bool hurried() const;
  void transmit(const pb::ClientMessage& message);
  void send_join();
  void ping();
  bool fail(std::string_view why, bool final);
  void set_link(Link link);

  Identity identity_;
  SessionOptions options_;
  std::function<void(std::string_view)> transmit_;
  FrameReader reader_;
  bool greeted_ = false;  // On this connection.

  Link link_ = Link::Connecting;
  std::string problem_;
  pb::ErrorCode problem_code_ = pb::ERROR_CODE_UNSPECIFIED;
  bool failing_ = false;  // problem_ already says why this connection is closing.
  bool final_ = false;
  Time lost_at_;
  int redials_ = 0;
  Time last_sent_;
  Time last_heard_;
  Time last_ping_;
  ServerClock server_clock_;
  pb::Welcome welcome_;

  Itinerary itinerary_;
  bool clustered_ = false;
  bool stalled_ = false;
  bool redirected_ = false;                    // That is why this connection is closing.
  int hops_ = 0;                               // Redirects in a row, with no failure between them.
  std::vector<pb::ClientMessage> unanswered_;  // What a redirect would lose.

  bool joining_ = false;            // The Join has had no answer on this connection.
  std::optional<pb::Join> wanted_;  // After Joined it has the room's name and the token.
  int pongs_due_ = 0;
  int stale_pongs_ = 0;  // Until these have come, news of a room is of one that was left.
  bool left_ = false;
  bool in_room_ = false;
  std::optional<SeatId> seat_;
  View view_;
  std::optional<Tick> shown_tick_;
  std::vector<PendingTurn> pending_turns_;
};

}  // namespace snakepit::client
