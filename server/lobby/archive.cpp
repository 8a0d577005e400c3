#include "server/lobby/archive.hpp"

#include <spdlog/spdlog.h>

#include "common/protocol/framing.hpp"
#include "server/room/outbox.hpp"

namespace snakepit {

constexpr Millis kSlowCommit{5};

void Archive::write(Write write, std::function<void(std::string)> answer) {
  runner_.post(
      [this, write = std::move(write), answer = std::move(answer)]() mutable { answer(commit(write)); });
}

void Archive::keep(Claim claim) {
  if (!stores()) return;
  runner_.post([this, claim = std::move(claim)] {
    // In a burst, the first of these to run commits all that are queued, or a room's write does.
    unwritten_claims_.push_back(claim);
    runner_.post([this] { commit_claims(); });
  });
}

void Archive::tidy() {
  if (!stores()) return;
  runner_.post([this] {
    try {
      commit_claims();
      store_->tidy();
    } catch (const StoreError& error) {
      spdlog::debug("cannot tidy the store: {}", error.what());
    }
  });
}

void Archive::ask(const pb::ClientMessage& question, std::string asker,
                  std::function<void(std::string)> answer) {
  runner_.post([this, question, asker = std::move(asker), answer = std::move(answer)] {
    answer(answer_to(question, asker));
  });
}

void Archive::commit_claims() {
  if (Write write; !unwritten_claims_.empty()) commit(write);
}

std::string Archive::commit(Write& write) {
  write.claims.insert(write.claims.end(), unwritten_claims_.begin(), unwritten_claims_.end());
  unwritten_claims_.clear();
  try {
    const Time start = runner_.now();
    store_->commit(write);
    const auto took = std::chrono::duration_cast<Millis>(runner_.now() - start);
    if (took >= kSlowCommit) spdlog::debug("a commit took {} ms", took.count());
    return {};
  } catch (const StoreError& error) {
    unwritten_claims_ = std::move(write.claims);
    return error.what();
  }
}

std::string Archive::answer_to(const pb::ClientMessage& question, const std::string& asker) {
  pb::ServerMessage message;
  try {
    if (question.has_get_leaderboard()) {
      pb::Leaderboard& board = *message.mutable_leaderboard();
      board.set_mode(question.get_leaderboard().mode());
      board.set_bots(question.get_leaderboard().bots());
      if (stores()) board = store_->leaderboard(question.get_leaderboard(), asker);
    } else if (question.has_list_replays()) {
      *message.mutable_replays() = stores() ? store_->replays(question.list_replays()) : pb::ReplayList{};
    } else if (auto chunk = stores() ? store_->replay_chunk(question.get_replay()) : std::nullopt) {
      *message.mutable_replay_chunk() = std::move(*chunk);
    } else {
      return error_frame({pb::ERROR_CODE_NO_SUCH_REPLAY, "That replay is no longer kept."}, Aftermath::Stays);
    }
  } catch (const StoreError& error) {
    spdlog::warn("cannot read the store: {}", error.what());
    return error_frame({pb::ERROR_CODE_UNAVAILABLE, "The server cannot read its store just now."},
                       Aftermath::Stays);
  }
  return frame(message);
}

}  // namespace snakepit
