#include "server/store/store_reader.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

// On a single host commits queue behind questions, so a crowd that asks must not make that queue long.
constexpr int kMaxQuestionsQueued = 256;
// About a second's worth.
constexpr int kMaxConsultsQueued = 4096;
// After a failure that took this long, all that queued behind it fails at once.
constexpr Duration kSlowFailure = Millis(250);

pb::ServerMessage error_message(const Error& refusal) {
  pb::ServerMessage message;
  message.mutable_error()->set_code(refusal.code);
  message.mutable_error()->set_message(refusal.message);
  return message;
}

}  // namespace

void StoreReader::ask(const pb::ClientMessage& question, std::string asker, Answer answer) {
  ask([this, question,
       asker = std::move(asker)](pb::ServerMessage& message) { answer_to(question, asker, message); },
      std::move(answer));
}

void StoreReader::ask(std::function<void(pb::ServerMessage&)> read, Answer answer) {
  if (++questions_out_ > kMaxQuestionsQueued) {
    --questions_out_;
    return answer(error_message(gate_.refuse(RejectReason::StoreBusy, pb::ERROR_CODE_UNAVAILABLE,
                                             "The server is busy. Ask again in a moment.")));
  }
  runner_.post([this, read = std::move(read), answer = std::move(answer)] {
    --questions_out_;
    pb::ServerMessage message;
    if (attempt([&] { read(message); })) return answer(message);
    answer(error_message(gate_.refuse(RejectReason::StoreAway, pb::ERROR_CODE_UNAVAILABLE,
                                      "The server cannot read its store just now.")));
  });
}

void StoreReader::consult(Task read, std::function<void(bool)> done) {
  ++consults_out_;
  runner_.post([this, read = std::move(read), done = std::move(done)] {
    --consults_out_;
    done(attempt(read));
  });
}

bool StoreReader::swamped() const { return consults_out_ >= kMaxConsultsQueued; }

bool StoreReader::attempt(const Task& read) {
  const Time start = runner_.now();
  if (start < resting_until_) return false;
  try {
    read();
    failures_in_a_row_ = 0;
    return true;
  } catch (const StoreError& error) {
    spdlog::log(failures_in_a_row_++ == 0 ? spdlog::level::warn : spdlog::level::debug,
                "cannot read the store: {}", printable(error.what()));
    if (runner_.now() - start >= kSlowFailure) resting_until_ = runner_.now() + kSlowFailure;
    return false;
  }
}

void StoreReader::answer_to(const pb::ClientMessage& question, const std::string& asker,
                            pb::ServerMessage& message) {
  const bool stores = store_ != nullptr;
  if (question.has_get_leaderboard()) {
    pb::Leaderboard& board = *message.mutable_leaderboard();
    board.set_mode(question.get_leaderboard().mode());
    board.set_bots(question.get_leaderboard().bots());
    if (stores) board = store_->leaderboard(question.get_leaderboard(), asker);
  } else if (question.has_list_replays()) {
    *message.mutable_replays() = stores ? store_->replays(question.list_replays()) : pb::ReplayList{};
  } else if (auto chunk = stores ? store_->replay_chunk(question.get_replay()) : std::nullopt) {
    *message.mutable_replay_chunk() = std::move(*chunk);
  } else {
    message = error_message({pb::ERROR_CODE_NO_SUCH_REPLAY, "That replay is no longer kept."});
  }
}

}  // namespace snakepit::server
