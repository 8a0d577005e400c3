#include "client/ui/ghost_race.hpp"

namespace snakepit::client {

void GhostRace::choose(const pb::Leaderboard& board, std::uint64_t challenge) {
  if (std::exchange(chosen_, true)) return;
  own_ = board.own().replay();
  for (const std::uint64_t replay : {own_, board.above().replay(), challenge}) {
    if (replay != 0 && std::count(wanted_.begin(), wanted_.end(), replay) == 0) wanted_.push_back(replay);
  }
}

void GhostRace::update(ServerLink& link) {
  if (wanted_.empty()) return;
  if (!download_.answer) {
    pb::ReplayInfo info;
    info.set_id(wanted_.back());
    download_.answer.emplace(info);
  }
  download_.poll(link, download_.answer->next_request());
}

void GhostRace::receive(const pb::ServerMessage& message, const std::string& day) {
  if (!download_.answer || !message.has_replay_chunk()) return;
  try {
    if (download_.answer->add(message.replay_chunk())) download_.refresh();
    if (!download_.answer->whole()) return;
    Ghost ghost{ReplayPlayer(download_.answer->bytes())};
    if (wanted_.back() == own_) ghost.name = "Your best";
    if (ghost.day == day) ghosts_.push_back(std::move(ghost));
  } catch (const std::runtime_error&) {
    // The run goes on without this ghost.
  }
  wanted_.pop_back();
  download_ = {};
}

void GhostRace::refused(const Arrival& error) {
  if (error.request != pb::ClientMessage::kGetReplay || !download_.answer) return;
  wanted_.pop_back();
  download_ = {};
}

}  // namespace snakepit::client
