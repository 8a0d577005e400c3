// A whole server, less its sockets and threads: stations, the lobby that they share, and the store.
#pragma once

#include "server/cluster/cluster_backend.hpp"
#include "server/shard/shard.hpp"
#include "server/store/store_writer.hpp"

namespace snakepit::server {

struct ServerOptions {
  RoomDefaults house;
  Policy policy;
  std::uint64_t seed = 0;
  Store* store = nullptr;  // May be null. In a cluster it is the writer.
  std::optional<Membership> cluster;
};

enum class AdminResult { Done, NothingToDo, BadSubject, StoreFailed };

// Calls are from any thread unless they say otherwise, and answers come on one of the node's.
class Server {
 public:
  // Restores what the store holds; call it before the runners run. Throws StoreError.
  Server(ServerOptions options, const std::vector<Executor*>& tick_runners, Executor& store_runner);

  // Saves every room, tells every client, and then calls `done` on the lobby's thread.
  void stop(Task done);

  // For whoever watches and steers it.
  bool healthy(Time now) const;
  bool ready(Time now) const;
  const ShardMetrics& metrics(std::uint32_t thread) const { return stations_[thread]->metrics(); }
  const StoreMetrics& store_metrics() const { return store_metrics_; }
  const LobbyMetrics& lobby_metrics() const { return lobby_metrics_; }
  // For the room list, a leaderboard or a replay. The answer may be an Error.
  void ask(const pb::ClientMessage& question, std::string asker, Answer answer);
  void order(saved::Order order, std::function<void(AdminResult)> answer);
  void bans(const std::function<void(std::vector<saved::Order>)>& answer) { answer(gate_.bans()); }

  // For its parts.
  const RoomDefaults& house() const { return options_.house; }
  const Policy& policy() const { return options_.policy; }
  const MemoryBudget& budget() const { return budget_; }
  bool stores() const { return archive_.stores(); }
  Admission& gate() { return gate_; }
  StoreReader& library() { return library_; }
  Matchmaker& lobby() { return lobby_; }
  ClusterBackend* cluster() { return cluster_ ? &*cluster_ : nullptr; }
  std::uint32_t threads() const { return threads_; }
  Shard& station(std::uint32_t thread) { return *stations_[thread]; }
  void in_lobby(Task task) { stations_.front()->runner().post(std::move(task)); }
  Time lobby_now() const { return stations_.front()->now(); }
  // On the guest's thread, if it is still there.
  void tell(ConnectionId guest, std::function<void(ClientSession&)> news);

  // For stations and guests.
  std::string welcome_frame(const std::string& name) const;
  void claim(ConnectionId guest, Claim claim, Caller caller);
  void write(Write write, std::function<void(std::string error)> answer);
  void report(RoomId room, std::optional<Listing> listing);
  // On the lobby's thread. Returns when to call it again.
  Time do_chores(Time now);

  // For the cluster, on the lobby's thread.
  // This node's part of an order. The answer is whether it found anything to do.
  void carry_out(const saved::Order& order, std::function<void(bool)> answer);
  void tell_of_stall(bool stalled);
  // Drops every room unsaved, and closes every connection.
  void abandon(const Error& why, Task done);

 private:
  void restore(Store& store);
  Naming claim_here(const Claim& claim, const Caller& caller);
  void dismiss_all(const Error& why, Task done);
  void on_each_station(const std::function<void(Shard&, Task finished)>& action, Task done);

  ServerOptions options_;
  std::uint32_t threads_;
  std::atomic<bool> stopping_ = false;
  StoreMetrics store_metrics_;
  LobbyMetrics lobby_metrics_;
  MemoryBudget budget_;
  Admission gate_;
  StoreWriter archive_;
  StoreReader library_;
  std::vector<std::unique_ptr<Shard>> stations_;

  // On the lobby's thread, which is the first station's.
  Matchmaker lobby_;
  NameRegistry names_;
  std::optional<ClusterBackend> cluster_;
};

}  // namespace snakepit::server
