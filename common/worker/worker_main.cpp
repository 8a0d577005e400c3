#include "common/worker/worker_main.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

#include "common/contest/contest_game.hpp"
#include "common/worker/confinement.hpp"
#include "common/worker/job_messages.hpp"
#include "common/worker/pipes.hpp"

namespace snakepit::worker {
namespace {

jobs::Record play_job(const jobs::Game& game) {
  contest::Contest plan{
      .room_prefix = game.room_prefix(), .settings = game.settings(), .max_ticks = game.max_ticks()};
  contest::Pairing pairing{game.number(), game.seed()};
  for (const jobs::Game::Seat& seat : game.seats()) {
    pairing.entries.push_back(plan.entries.size());
    plan.player_names.push_back(seat.name());
    plan.entries.push_back(seat.built_in().empty() ? contest::script_bot({}, from_job(seat.script()))
                                                   : contest::built_in_bot(seat.built_in()).value());
  }
  return to_job(contest::play_game(plan, pairing).value());
}

// A script whose game is played by another process.
class LoadedScript {
 public:
  explicit LoadedScript(const jobs::Load& load)
      : controller_(contest::script_bot({}, from_job(load.script())).make(load.seed())) {}

  contest::Decision start() { return controller_->start(); }

  contest::Decision move(const jobs::Move& request) {
    for_each_message(request.frames(), [this](const pb::ServerMessage& message) { apply(view_, message); });
    if (!view_.synced || !on_board(view_.snakes.at(request.seat()).state))
      throw std::invalid_argument("That snake is not on the board.");
    return controller_->move({view_, static_cast<SeatId>(request.seat()), {}, {}});
  }

 private:
  std::unique_ptr<contest::Controller> controller_;
  View view_;
};

jobs::Reply answer(const jobs::Request& request, std::optional<LoadedScript>& loaded) {
  jobs::Reply reply;
  try {
    if (!request.has_move()) loaded.reset();
    if (request.has_play()) *reply.mutable_record() = play_job(request.play());
    if (request.has_load()) *reply.mutable_decision() = to_job(loaded.emplace(request.load()).start());
    if (request.has_move()) *reply.mutable_decision() = to_job(loaded.value().move(request.move()));
  } catch (const std::invalid_argument& error) {
    reply.set_failure(error.what());
  }
  return reply;
}

// The first script sets up its timer, and the first hash reads OpenSSL's settings. Neither works once
// confined.
void warm_up() {
  contest::script_bot({}, {"warm-up", ""}).make(0);
  contest::game_id_from({});
}

}  // namespace

void serve_if_worker(int argc, char** argv) {
  if (argc != 2 || std::string_view(argv[1]) != kWorkerArgument) return;
  prctl(PR_SET_NAME, "snakepit-worker");
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  jobs::Reply ready;
  try {
    warm_up();
    confine();
  } catch (const std::system_error& error) {
    ready.set_failure(error.what());
  }
  std::optional<LoadedScript> loaded;
  bool open = write_frame(STDOUT_FILENO, ready) && !ready.has_failure();
  for (jobs::Request request; open && read_frame(STDIN_FILENO, request);)
    open = write_frame(STDOUT_FILENO, answer(request, loaded));
  _exit(0);
}

}  // namespace snakepit::worker
