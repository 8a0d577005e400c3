#include "server/league/trial_games.hpp"

#include <fmt/format.h>

#include <numeric>

#include "common/contest/moves.hpp"
#include "common/protocol/convert.hpp"
#include "common/worker/job_messages.hpp"
#include "common/worker/remote_script.hpp"
#include "server/league/refusal.hpp"

namespace snakepit::server {
namespace {

constexpr std::uint32_t kMaxGamesInARun = 20;
constexpr int kMaxRequestsOfAPlayer = 3;
constexpr int kMaxRequestsOfAnAddress = 250;
constexpr std::size_t kMaxRequests = 1000;
constexpr std::size_t kMaxAskedReplayBytes = 64 * 1024;

contest::Pairing pairing_for(const pb::RunScript& which, std::size_t game, std::size_t seats) {
  const std::size_t turn = which.seat() + game;
  contest::Pairing pairing{1, static_cast<std::uint32_t>(which.seed() + turn / seats),
                           std::vector<std::size_t>(seats)};
  for (std::size_t entry = 0; entry < seats; ++entry) pairing.entries[(entry + turn) % seats] = entry;
  return pairing;
}

// Shows the script each tick on which its snake had a move to make, up to the one in question.
pb::ScriptAnswer answer_to(const pb::AskScript& question, worker::Process& process,
                           const std::stop_token& stop) {
  const auto seat = static_cast<SeatId>(std::min<std::uint32_t>(question.seat(), kMaxSeats));
  std::optional<worker::RemoteScript> script;
  View view;
  contest::Decision decision;
  pb::ScriptAnswer answer;
  int moves = 0;
  const auto take = [&](contest::Decision taken) {
    decision = std::move(taken);
    for (const std::string& warning : decision.warnings) *answer.add_warnings() = problem_in(warning);
    if (!decision.fatal_error.empty()) *answer.mutable_error() = problem_in(decision.fatal_error);
  };
  pb::ReplayHeader header;
  worker::for_each_message(stream_of(question.replay(), header), [&](const pb::ServerMessage& message) {
    if (message.has_room() && !script) {
      script.emplace(process, script_from(question.source()),
                     contest::controller_seed(message.room().settings().seed(), seat), stop);
      take(script->start());
    }
    if (!script || answer.has_error() || answer.move() != pb::DIRECTION_UNSPECIFIED ||
        moves > kMaxBotGameTicks)
      return;
    const Tick before = view.tick;
    apply(view, message);
    script->observe(message);
    if (!view.synced || view.tick == before || seat >= view.snakes.size() ||
        view.snakes[seat].state != SnakeState::Alive)
      return;
    ++moves;
    take(script->move({view, seat, {}, {}}));
    if (answer.has_error() && view.tick != question.tick())
      answer.mutable_error()->set_text(
          fmt::format("On tick {} already: {}", view.tick, answer.error().text()));
    if (answer.has_error() || view.tick != question.tick()) return;
    answer.set_move(to_wire(contest::play_move(view, seat, decision.move).direction));
    answer.set_returned_nothing(!decision.move);
  });
  if (!answer.has_error() && answer.move() == pb::DIRECTION_UNSPECIFIED)
    throw std::invalid_argument(fmt::format("That snake has no move to make on tick {}.", question.tick()));
  answer.mutable_printed()->Add(decision.printed.begin(), decision.printed.end());
  return answer;
}

}  // namespace

void TrialGames::play(Lineup lineup, const pb::RunScript& which, const LeagueAsker& asker,
                      const QueryCallback& done, Played played, Cancellable cancellable) {
  const std::uint32_t count = std::max(which.games(), 1U);
  if (count > kMaxGamesInARun)
    throw std::invalid_argument(fmt::format("A run has up to {} games.", kMaxGamesInARun));
  struct Run {
    Lineup lineup;
    Played played;
    std::uint32_t games_left;
    pb::RunResult result;
  };
  const auto request = begin(asker, done);
  request->cancellable = cancellable;
  const auto run = std::make_shared<Run>(Run{std::move(lineup), std::move(played), count});
  const std::size_t seats = run->lineup.players.size();
  for (int index = 0; std::cmp_less(index, count); ++index) {
    run->result.add_games();
    const auto seat = static_cast<SeatId>((which.seat() + static_cast<std::size_t>(index)) % seats);
    submit(request,
           [=, this, pairing = pairing_for(which, index, seats)](worker::Runner& runner,
                                                                 const std::stop_token& stop) -> Task {
             const std::optional<contest::GameRecord> record =
                 runner.play(run->lineup.contest, pairing, stop);
             if (!record) return nullptr;
             return [this, request, run, index,
                     game = game_for(run->lineup, pairing, *record, seat, count == 1)] {
               *run->result.mutable_games(index) = game;
               if (--run->games_left > 0) return;
               end(request);
               run->played(std::move(run->result));
             };
           });
  }
}

void TrialGames::ask(const pb::AskScript& question, const LeagueAsker& asker, const QueryCallback& done) {
  script_from(question.source());
  if (question.replay().size() > kMaxAskedReplayBytes)
    throw std::invalid_argument(fmt::format("The replay may have {} KiB.", kMaxAskedReplayBytes / 1024));
  const auto request = begin(asker, done);
  submit(request, [this, request, question](worker::Runner& runner, const std::stop_token& stop) -> Task {
    pb::LeagueReply reply;
    *reply.mutable_answer() = answer_to(question, runner.process(), stop);
    return [this, request, reply] {
      end(request);
      request->done(message_of(reply));
    };
  });
}

// A player's oldest request gives way to a new one, so that a slow script never locks its author out.
std::shared_ptr<TrialGames::Request> TrialGames::begin(const LeagueAsker& asker, const QueryCallback& done) {
  if (const std::string problem = pool_.problem(); !problem.empty())
    throw Refusal(pb::ERROR_CODE_UNAVAILABLE, problem);
  const auto is_own = [&](const auto& other) { return other->player == asker.player.id; };
  const auto is_neighbours = [&](const auto& other) { return other->address == asker.client.key; };
  if (std::count_if(requests_.begin(), requests_.end(), is_own) >= kMaxRequestsOfAPlayer) {
    const auto found = std::find_if(requests_.begin(), requests_.end(), [&](const auto& other) {
      return is_own(other) && other->cancellable == Cancellable::Yes;
    });
    if (found == requests_.end())
      throw Refusal(pb::ERROR_CODE_UNAVAILABLE, "Wait for the scripts that you have submitted.");
    const std::shared_ptr<Request> oldest = std::move(*found);
    requests_.erase(found);
    oldest->ended.request_stop();
    oldest->done(
        error_message({pb::ERROR_CODE_UNAVAILABLE, "A newer run of yours has taken this one's place."}));
  }
  if (requests_.size() >= kMaxRequests || pool_.waiting() >= kMaxRequests * kMaxGamesInARun ||
      (!asker.client.exempt &&
       std::count_if(requests_.begin(), requests_.end(), is_neighbours) >= kMaxRequestsOfAnAddress)) {
    throw Refusal(pb::ERROR_CODE_UNAVAILABLE, "Too many runs are waiting. Try again in a moment.");
  }
  return requests_.emplace_back(std::make_shared<Request>(Request{asker.player.id, asker.client.key, done}));
}

void TrialGames::submit(const std::shared_ptr<Request>& request,
                        std::function<Task(worker::Runner&, const std::stop_token&)> play) {
  const auto report = [this, request](Task task) {
    executor_.post([request, task = std::move(task)] {
      if (!request->ended.stop_requested()) answer_refusals(request->done, task);
    });
  };
  const auto play_and_report = [report, play = std::move(play)](worker::Runner& runner,
                                                                const std::stop_token& stop) {
    Task then = play(runner, stop);
    if (!then) return false;
    report(std::move(then));
    return true;
  };
  const auto fail = [this, request, report](const std::string& sentence) {
    report([this, request, sentence] {
      end(request);
      throw Refusal(pb::ERROR_CODE_UNAVAILABLE, sentence);
    });
  };
  pool_.submit({JobPriority::Awaited, request->player, play_and_report, fail, request->ended.get_token()});
}

void TrialGames::end(const std::shared_ptr<Request>& request) {
  request->ended.request_stop();
  requests_.remove(request);
}

}  // namespace snakepit::server
