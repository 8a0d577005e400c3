// The server's side of one connection: the order of requests, their limits, and a slow reader's backlog.
#pragma once

#include <memory>
#include <variant>

#include "common/protocol/framing.hpp"
#include "server/room/room.hpp"
#include "server/runtime/executor.hpp"
#include "server/session/admission.hpp"

namespace snakepit::server {

class Shard;

class ClientSession {
 public:
  ClientSession(Shard& station, ConnectionId id, std::shared_ptr<Transport> transport, Admission::Pass pass);

  // From the transport.
  void received(std::string_view bytes);
  void drained();
  void hung_up();

  // From the station.
  void deliver(std::uint64_t visit, DeliveryKind parcel, std::string_view bytes);
  void reply(std::string_view frames);
  void check_deadlines(Time now);
  void dismiss(const Error& refusal);
  // Its seat is not kept.
  void expel(const Error& refusal);
  void tell_of_stall();
  void prefetch_transport() const;
  bool connected() const { return transport_ != nullptr; }
  const std::string& name() const { return name_; }
  Caller caller() const { return pass_.caller(); }
  bool is(const ConnectionId& id) const { return transport_ && id.serial == id_.serial; }

  // The lobby's answers. Requests wait while one is due.
  void named(const std::variant<std::string, Error>& outcome);
  void entered(const std::variant<RoomAddress, Error>& outcome);
  void redirected(const std::string& address);
  void answered(std::string_view frames);

 private:
  void refuse(RejectReason cause, pb::ErrorCode code, std::string sentence);
  void send(std::string_view bytes);
  bool afford(const pb::ClientMessage& message, std::size_t bytes);
  void handle(const pb::ClientMessage& message);
  void hello(const pb::Hello& hello);
  void join(const pb::Join& join);
  void ask(const pb::ClientMessage& question);
  void leave(LeaveReason how);
  void resume();
  void close();
  Subscriber subscriber() const { return {id_.thread, id_.slot, visit_}; }

  std::shared_ptr<Transport> transport_;  // Null once closed.
  std::uint64_t visit_ = 0;               // 0 while in no room.
  Time spent_until_;                      // The rate limit: each request moves this on.
  std::optional<Time> behind_since_;
  bool needs_sync_ = false;
  bool greeted_ = false;
  bool awaiting_ = false;
  bool ever_joined_ = false;
  PlayerKind kind_ = PlayerKind::Person;
  int questions_out_ = 0;

  Shard& station_;
  ConnectionId id_;
  std::optional<RoomAddress> room_;
  Time silent_at_;
  FrameReader reader_;
  std::vector<pb::ClientMessage> waiting_;
  std::string name_;
  Admission::Pass pass_;
};

}  // namespace snakepit::server
