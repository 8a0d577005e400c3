// Runs queries on the store's reading thread, through bounded queues. Any thread may call it.
#pragma once

#include "server/runtime/executor.hpp"
#include "server/runtime/rejections.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

// Receives the reply to a client's query, which may be an Error.
using QueryCallback = std::function<void(pb::ServerMessage)>;
pb::ServerMessage error_message(const Error& error);

class StoreReader {
 public:
  // `store` is null with --no-store, and every query then has an empty reply.
  StoreReader(StoreQueries* store, Executor& executor, Rejections& rejections)
      : store_(store), executor_(executor), rejections_(rejections) {}

  // For GetLeaderboard, ListReplays and GetReplay.
  void query(const pb::ClientMessage& request, PlayerId player, QueryCallback done);
  // For any other query of a client's. `read` may throw StoreError.
  void query(std::function<pb::ServerMessage()> read, QueryCallback done);

  // For the server's own lookups, which are never refused. `done` gets nothing if `read` throws StoreError.
  template <typename Read, typename Done>
  void lookup(Read read, Done done) {
    ++queued_lookups_;
    executor_.post([this, read = std::move(read), done = std::move(done)] {
      --queued_lookups_;
      std::optional<decltype(read())> result;
      attempt([&] { result.emplace(read()); });
      done(std::move(result));
    });
  }

  // So many lookups are queued that no Hello should add to them.
  bool overloaded() const;
  int failures_in_a_row() const { return failures_in_a_row_; }

 private:
  bool attempt(const Task& read);
  pb::ServerMessage reply_to(const pb::ClientMessage& request, PlayerId player);

  StoreQueries* store_;
  Executor& executor_;
  Rejections& rejections_;
  std::atomic<int> queued_queries_ = 0;
  std::atomic<int> queued_lookups_ = 0;
  std::atomic<int> failures_in_a_row_ = 0;
  Time fail_fast_until_;
};

}  // namespace snakepit::server
