#include "server/store/store_reader.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr int kMaxQueuedQueries = 256;
constexpr int kMaxQueuedLookups = 4096;  // About a second of work.
// After a failure that took this long, the reads that queued behind it fail at once.
constexpr Duration kSlowFailure = Millis(250);

}  // namespace

pb::ServerMessage error_message(const Error& error) {
  pb::ServerMessage message;
  message.mutable_error()->set_code(error.code);
  message.mutable_error()->set_message(error.message);
  return message;
}

void StoreReader::query(const pb::ClientMessage& request, PlayerId player, QueryCallback done) {
  query([this, request, player] { return reply_to(request, player); }, std::move(done));
}

void StoreReader::query(std::function<pb::ServerMessage()> read, QueryCallback done) {
  if (++queued_queries_ > kMaxQueuedQueries) {
    --queued_queries_;
    return done(error_message(rejections_.reject(RejectReason::StoreBusy, pb::ERROR_CODE_UNAVAILABLE,
                                                 "The server is busy. Ask again in a moment.")));
  }
  executor_.post([this, read = std::move(read), done = std::move(done)] {
    --queued_queries_;
    pb::ServerMessage reply;
    if (attempt([&] { reply = read(); })) return done(std::move(reply));
    done(error_message(rejections_.reject(RejectReason::StoreAway, pb::ERROR_CODE_UNAVAILABLE,
                                          "The server cannot read its store just now.")));
  });
}

bool StoreReader::overloaded() const { return queued_lookups_ >= kMaxQueuedLookups; }

bool StoreReader::attempt(const Task& read) {
  const Time start = executor_.now();
  if (start < fail_fast_until_) return false;
  try {
    read();
    failures_in_a_row_ = 0;
    return true;
  } catch (const StoreError& error) {
    spdlog::log(failures_in_a_row_++ == 0 ? spdlog::level::warn : spdlog::level::debug,
                "cannot read the store: {}", printable(error.what()));
    if (executor_.now() - start >= kSlowFailure) fail_fast_until_ = executor_.now() + kSlowFailure;
    return false;
  }
}

pb::ServerMessage StoreReader::reply_to(const pb::ClientMessage& request, PlayerId player) {
  const bool stores = store_ != nullptr;
  pb::ServerMessage reply;
  if (request.has_get_leaderboard()) {
    pb::Leaderboard& board = *reply.mutable_leaderboard();
    board.set_mode(request.get_leaderboard().mode());
    board.set_bots(request.get_leaderboard().bots());
    if (stores) board = store_->leaderboard(request.get_leaderboard(), player);
  } else if (request.has_list_replays()) {
    *reply.mutable_replays() = stores ? store_->replays(request.list_replays(), player) : pb::ReplayList{};
  } else if (auto chunk = stores ? store_->replay_chunk(request.get_replay(), player) : std::nullopt) {
    *reply.mutable_replay_chunk() = std::move(*chunk);
  } else {
    reply = error_message({pb::ERROR_CODE_NO_SUCH_REPLAY, "That replay is no longer kept."});
  }
  return reply;
}

}  // namespace snakepit::server
