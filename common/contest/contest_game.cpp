#include "common/contest/contest_game.hpp"

#include <fmt/format.h>

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <future>

#include "common/contest/moves.hpp"
#include "common/contest/referee.hpp"

namespace snakepit::contest {
namespace {

class ContestGame {
 public:
  ContestGame(const Contest& contest, const Pairing& pairing)
      : contest_(contest),
        setup_{fmt::format("{}{}", contest.room_prefix, pairing.number), contest.settings},
        players_(pairing.entries.size()),
        referee_(players_.size(), contest.max_ticks),
        recorder_(players_.size(), pairing.seed),
        context_{.id = game_id_from(setup_.room),
                 .food_setting = static_cast<int>(contest.settings.food()),
                 .timeout = Millis(contest.settings.tick_ms()),
                 .shouts = std::vector<Shout>(players_.size())} {
    setup_.settings.set_seed(pairing.seed);
    for (std::size_t index = 0; index < players_.size(); ++index) {
      const auto seat = static_cast<SeatId>(index);
      const BotType& entry = contest.entries[pairing.entries[seat]];
      setup_.names.push_back(contest.player_names[pairing.entries[seat]]);
      players_[seat].controller = entry.make(controller_seed(pairing.seed, seat));
      seats_.add(seat);
      if (entry.runs != BotType::Runs::InProcess) external_.add(seat);
    }
  }

  std::optional<GameRecord> play(const std::stop_token& stop) {
    call(seats_, [](Player& player, const Observation&) { player.decision = player.controller->start(); });
    for (const SeatId seat : seats_) take_decision(seat);
    bool over = referee_.over();
    if (!over) {
      (contest_.host ? contest_.host : host_locally)(setup_,
                                                     [&](const pb::ServerMessage& message, Inputs& next) {
                                                       if (advance(message) && !(over = referee_.over()))
                                                         ask_for_moves(next);
                                                       return !over && !stop.stop_requested();
                                                     });
      call(begun_, [](Player& player, const Observation& seen) { player.controller->end(seen); });
    }
    if (!over) return std::nullopt;
    return recorder_.finish(referee_.outcome(), view_, referee_.first_tick());
  }

 private:
  struct Player {
    std::unique_ptr<Controller> controller;
    Decision decision;
    std::optional<Direction> sent;  // A move that the next tick should show.
  };

  // Programs and web servers think at the same time, each with the whole timeout. The rest take turns here.
  template <typename Call>
  void call(SeatSet seats, Call call_one) {
    const auto run = [&](SeatId seat) {
      call_one(players_[seat], Observation{view_, seat, context_, Clock::now() + context_.timeout});
    };
    SeatSet on_threads = seats & external_;
    if (!on_threads.empty()) on_threads.remove(*on_threads.begin());
    std::vector<std::future<void>> pending;
    for (const SeatId seat : on_threads) {
      if (!threads_) threads_.emplace(external_.size() - 1);
      std::packaged_task<void()> task([run, seat] { run(seat); });
      pending.push_back(task.get_future());
      asio::post(*threads_, [task = std::move(task)]() mutable { task(); });
    }
    try {
      for (const SeatId seat : seats - on_threads) run(seat);
    } catch (...) {
      for (const std::future<void>& one : pending) one.wait();
      throw;
    }
    for (const std::future<void>& one : pending) one.wait();
    for (std::future<void>& one : pending) one.get();
  }

  // Returns whether the message brought a new tick.
  bool advance(const pb::ServerMessage& message) {
    const Tick before = view_.tick;
    const Applied applied = apply(view_, message);
    if (applied == Applied::Desync || (view_.synced && view_.snakes.size() != players_.size())) {
      throw std::runtime_error("The server has sent a game that does not fit.");
    }
    for (const Player& player : players_) player.controller->observe(message);
    const bool new_tick = view_.tick != before;
    // What is logged of a move goes into the replay ahead of the tick that the move led to.
    if (new_tick) review_moves(before);
    recorder_.record(message, view_);
    if (new_tick) referee_.follow(view_);
    return new_tick;
  }

  void review_moves(Tick asked_on) {
    for (const SeatId seat : seats_) {
      const std::optional<Direction> sent = std::exchange(players_[seat].sent, std::nullopt);
      const SnakeView& snake = view_.snakes[seat];
      if (!sent || !on_board(snake.state) || snake.heading == sent) continue;
      referee_.count_timeout(seat);
      log(seat, asked_on, "[went straight on] the move reached the server too late");
    }
    for (const Death& death : view_.happened.deaths) {
      Controller& controller = *players_[death.seat].controller;
      controller.died(view_, death);
      const Notation notation = controller.notation();
      recorder_.log_always(death.seat, notation.moment(asked_on), death_line(view_, death, notation));
    }
  }

  void ask_for_moves(Inputs& next) {
    SeatSet alive;
    SeatSet asked;
    for (const SeatId seat : seats_) {
      if (view_.snakes[seat].state != SnakeState::Alive) continue;
      alive.add(seat);
      if (!referee_.has_forfeited(seat)) asked.add(seat);
    }
    call(asked - begun_, [](Player& player, const Observation& seen) { player.controller->begin(seen); });
    begun_ = begun_ | asked;
    call(asked,
         [](Player& player, const Observation& seen) { player.decision = player.controller->move(seen); });
    for (const SeatId seat : alive) {
      const std::optional<Direction> wanted = asked.has(seat) ? take_decision(seat) : std::nullopt;
      const PlayedMove played = play_move(view_, seat, wanted);
      if (!played.log_line.empty()) log(seat, view_.tick, played.log_line);
      if (!view_.snakes[seat].entranced) players_[seat].sent = played.direction;
      next.turn(seat, played.direction);
    }
  }

  std::optional<Direction> take_decision(SeatId seat) {
    const Decision& decision = players_[seat].decision;
    for (const std::string& line : decision.printed) log(seat, view_.tick, line);
    for (const std::string& warning : decision.warnings) {
      referee_.note_warning(seat, warning);
      log(seat, view_.tick, "[warning] " + warning);
    }
    if (decision.shout) context_.shouts[seat] = *decision.shout;
    if (!decision.move_error.empty()) {
      referee_.count_timeout(seat);
      log(seat, view_.tick, "[went straight on] " + decision.move_error);
    }
    if (!decision.fatal_error.empty()) {
      referee_.forfeit(seat, decision.fatal_error);
      recorder_.log_always(seat, moment(seat, view_.tick), "[forfeit] " + decision.fatal_error);
    }
    return decision.move;
  }

  std::string moment(SeatId seat, Tick tick) const {
    return players_[seat].controller->notation().moment(tick);
  }
  void log(SeatId seat, Tick tick, std::string_view line) { recorder_.log(seat, moment(seat, tick), line); }

  const Contest& contest_;
  GameSetup setup_;
  std::vector<Player> players_;  // By seat.
  SeatSet seats_;
  SeatSet external_;  // Programs and web servers.
  SeatSet begun_;
  Referee referee_;
  GameRecorder recorder_;
  GameContext context_;
  View view_;
  std::optional<asio::thread_pool> threads_;
};

}  // namespace

pb::RoomSettings contest_settings(pb::RoomSettings settings, int seats) {
  constexpr std::uint32_t kDefaultDeadlineMs = 500;
  if (settings.tick_ms() == 0) settings.set_tick_ms(kDefaultDeadlineMs);
  if (!settings.has_speed_up()) settings.set_speed_up(false);
  settings.set_contest(true);
  settings.set_hold(true);
  settings.set_seats(seats);
  settings.set_house_bots(0);
  // In a drop-in mode this would count points, and end the game at the first meal.
  if (mode_named(settings.mode()).rules.play == Play::Rounds) settings.set_first_to(1);
  return settings;
}

std::optional<GameRecord> play_game(const Contest& contest, const Pairing& pairing,
                                    const std::stop_token& stop) {
  return ContestGame(contest, pairing).play(stop);
}

}  // namespace snakepit::contest
