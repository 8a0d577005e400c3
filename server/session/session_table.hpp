// The client sessions of one tick thread, and what they share. All calls are on that thread unless noted.
#pragma once

#include <deque>

#include "server/runtime/log_limit.hpp"
#include "server/session/client_session.hpp"
#include "server/session/league_service.hpp"
#include "server/session/map_service.hpp"

namespace snakepit::server {

// How a session reaches a room, which may be on another thread.
class RoomDispatcher {
 public:
  virtual ~RoomDispatcher() = default;

  virtual void request(const RoomAddress& room, const Subscriber& from, const pb::ClientMessage& message) = 0;
  virtual void leave(const RoomAddress& room, const Subscriber& subscriber, LeaveReason reason) = 0;
  virtual void set_silent(const RoomAddress& room, const Subscriber& subscriber, bool silent) = 0;
  virtual void rename(const RoomAddress& room, const NamedPlayer& player) = 0;
  // In tokens of a connection's rate limit. Nothing if the message is not for a room.
  virtual std::optional<int> cost_of(const pb::ClientMessage& message) const = 0;
};

// The same for every tick thread.
struct SessionServices {
  Admission& admission;
  Accounts& accounts;
  Backend& backend;
  RoomDispatcher& rooms;
  MapService& maps;
  Metrics& metrics;
  pb::Welcome welcome;  // Without the player's name.
  // Replaces Welcome.link for a client on this machine, whose own address for the server is of no use to
  // others.
  std::string link_for_loopback;
  LeagueService* leagues = nullptr;
};

class SessionTable {
 public:
  SessionTable(std::uint32_t thread, Executor& executor, SessionServices services);

  // The session lasts until it has closed its transport.
  ClientSession& add(std::shared_ptr<Transport> transport, ConnectionSlot slot);
  void for_each(const std::function<void(ClientSession&)>& action);
  // Sends `count` of the batch's deliveries, from `first`.
  void deliver(const Batch& batch, std::size_t first, std::size_t count);

  // Every client is told of these three.
  void announce_restart(Seconds delay);
  void set_stalled(bool stalled);
  void set_nodes(const std::vector<std::string>& addresses);
  // For later Welcomes.
  void set_maps(const std::vector<std::string>& names) {
    services_.welcome.mutable_maps()->Assign(names.begin(), names.end());
  }

  // For sessions. Any thread may call the first two.
  void post(Task task) { executor_.post(std::move(task)); }
  // Does nothing if the session has closed by then.
  void post_to(const ConnectionId& id, std::function<void(ClientSession&)> action);
  ClientSession* find(const ConnectionId& id);
  void remove(std::uint32_t slot);
  // For an address that keeps breaking the protocol. The connection is ignored for a few seconds, during
  // which it still counts against that address's limit, so the address cannot come straight back.
  void close_later(std::shared_ptr<Transport> transport, ConnectionSlot slot);
  // Unique over all threads.
  std::uint64_t next_serial() { return serials_++ * services_.metrics.shards.size() + thread_ + 1; }
  spdlog::level::level_enum log_level() { return log_limit_.level(now()); }

  Time now() const { return executor_.now(); }
  Admission& admission() const { return services_.admission; }
  Accounts& accounts() const { return services_.accounts; }
  Backend& backend() const { return services_.backend; }
  RoomDispatcher& rooms() const { return services_.rooms; }
  LeagueService* leagues() const { return services_.leagues; }
  MapService& maps() const { return services_.maps; }
  ShardMetrics& metrics() const { return metrics_; }
  const Rate& request_rate() const { return request_rate_; }
  const pb::Welcome& welcome() const { return services_.welcome; }
  const std::string& link_for_loopback() const { return services_.link_for_loopback; }
  const pb::ServerMessage& stall() const { return stall_; }
  // Nothing unless a restart is still to come.
  std::optional<pb::ServerMessage> restart_notice() const;

 private:
  struct DelayedClose {
    Time due;
    std::shared_ptr<Transport> transport;
    ConnectionSlot slot;
  };

  void schedule_sweep();
  void schedule_delayed_close();

  std::uint32_t thread_;
  Executor& executor_;
  ShardMetrics& metrics_;
  Rate request_rate_;
  SessionServices services_;
  pb::ServerMessage stall_;
  std::optional<Time> restart_at_;
  LogLimit log_limit_{{.tokens = 20}};
  std::vector<std::unique_ptr<ClientSession>> sessions_;  // By slot.
  std::vector<std::uint32_t> free_slots_;
  std::uint64_t serials_ = 0;
  std::unique_ptr<Timer> sweep_timer_;
  std::unique_ptr<Timer> close_timer_;
  std::deque<DelayedClose> delayed_closes_;  // Oldest first.
};

}  // namespace snakepit::server
