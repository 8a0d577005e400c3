#include "client/bot/match/match_game.hpp"

#include <fmt/format.h>

#include <ctime>

#include "client/bot/bot.hpp"
#include "client/bot/flag_hint.hpp"
#include "client/net/loop.hpp"
#include "common/base/text.hpp"
#include "common/protocol/replay_file.hpp"

namespace snakepit::client::bot {
namespace {

constexpr std::array<SeatId, 2> kSeats{0, 1};
constexpr Tick kTicksBetweenKeyframes = 190;
constexpr std::uint32_t kReplayTickMs = 150;
constexpr std::size_t kMaxLogBytes = 256 * 1024;
constexpr Duration kStallTimeout = Seconds(30);

using Controllers = std::array<std::unique_ptr<Controller>, 2>;

void note(GameRecord& record, SeatId seat, Tick tick, const Decision& decision) {
  std::string& log = record.logs[seat];
  const auto add = [&](std::string_view line) {
    if (log.size() >= kMaxLogBytes) return;
    log += fmt::format("tick {}: {}\n", tick, line);
    if (log.size() >= kMaxLogBytes) log += "[the rest of this game's output is dropped]\n";
  };
  for (const std::string& line : decision.printed) add(line);
  if (!decision.move_error.empty()) add("[went straight on] " + decision.move_error);
  if (decision.fatal_error.empty() || !record.outcome.sides[seat].fatal_error.empty()) return;
  log += fmt::format("tick {}: [forfeit] {}\n", tick, decision.fatal_error);
  record.outcome.sides[seat].fatal_error = decision.fatal_error;
}

bool settle_forfeits(Outcome& outcome) {
  const bool first = !outcome.sides[0].fatal_error.empty();
  const bool second = !outcome.sides[1].fatal_error.empty();
  if (!first && !second) return false;
  outcome.ending = Ending::Forfeit;
  outcome.winner = first == second ? std::nullopt : std::optional<SeatId>(first ? 1 : 0);
  return true;
}

// Each bot follows the game on its own stream up to the same last tick, so neither misses how it ended. A bot
// that fails goes straight on for one last tick: by then its opponent has answered too, or failed as well.
class MatchGame {
 public:
  MatchGame(const Tournament& tournament, const Pairing& pairing, GameRecord& record)
      : tournament_(tournament), pairing_(pairing), record_(record) {}

  void seat(SeatId seat, const std::string& name, std::unique_ptr<Controller> controller) {
    Identity identity = bot_identity(bot_name(name, tournament_.name_suffix), tournament_.secret);
    bots_[seat] = std::make_unique<Bot>(loop_, tournament_.server, std::move(identity), std::move(controller),
                                        BotOptions{.respawns = false, .ready_with = kSeats.size()});
    bots_[seat]->on_message = [this, seat](const auto& message, const Arrival& arrival) {
      handle(seat, message, arrival);
    };
    bots_[seat]->on_decision = [this, seat](Tick tick, const Decision& decision) {
      if (done_[seat]) return;
      note(record_, seat, tick, decision);
      if (!decision.fatal_error.empty() && !fatal_error_tick_) fatal_error_tick_ = tick;
    };
  }

  // False if the tournament was stopped first.
  bool play() {
    while (!(done_[0] && done_[1])) {
      if (tournament_.stopping) return false;
      loop_.wait(Millis(100));
      for (const auto& bot : bots_) {
        const Session& session = bot->session();
        if (session.link() == Link::Reconnecting || session.link() == Link::Ended)
          failure_ = with_flag_hint(session);
      }
      if (Clock::now() - last_tick_at_ > kStallTimeout) failure_ = "The server has stopped the game.";
      if (!failure_.empty()) throw std::runtime_error(failure_);
    }
    settle_forfeits(record_.outcome);
    finish_replay();
    return true;
  }

 private:
  void handle(SeatId seat, const pb::ServerMessage& message, const Arrival& arrival) {
    if (done_[seat]) return;
    if (message.error().outside()) failure_ = printable(message.error().message());
    // Seats go in the order of joining.
    if (seat == 0 && message.has_welcome() && !std::exchange(welcomed_, true)) join(0);
    if (seat == 0 && message.has_joined()) join(1);
    if (message.has_joined() && message.joined().seat() != seat)
      failure_ = "Someone else took a contest's seat.";
    if (seat == 0 && arrival.applied != Applied::Nothing) record(message, arrival.applied);
    if (arrival.new_tick) judge(seat);
  }

  void join(SeatId seat) {
    pb::Join request;
    request.set_room(fmt::format("{}{}", tournament_.room_prefix, pairing_.number));
    request.set_password(tournament_.room_password);
    pb::RoomSettings& settings = *request.mutable_settings() = tournament_.settings;
    settings.set_contest(true);
    settings.set_hold(true);
    settings.set_seats(kSeats.size());
    settings.set_house_bots(0);
    settings.set_seed(pairing_.seed);
    // In a drop-in mode this would count points, and end the game at the first meal.
    for (const pb::ModeInfo& mode : bots_[0]->session().welcome().modes()) {
      if (mode.name() == settings.mode() && mode.rounds()) settings.set_first_to(1);
    }
    bots_[seat]->session().join(request);
  }

  void record(const pb::ServerMessage& message, Applied applied) {
    Session& session = bots_[0]->session();
    const Tick tick = session.view().tick;
    if (applied == Applied::Keyframe) keyframe_tick_ = tick;
    // A replay needs keyframes to seek by.
    if (applied == Applied::Delta && tick == keyframe_tick_ + kTicksBetweenKeyframes) {
      pb::ClientMessage request;
      request.mutable_resync();
      session.send(request);
    }
    if (message.has_schedule() || stream_.size() > kMaxReplayBytes - 2 * kMaxServerFrameBytes) return;
    append_frame(stream_, message);
    last_recorded_ = tick;
  }

  void judge(SeatId seat) {
    last_tick_at_ = Clock::now();
    Bot& bot = *bots_[seat];
    const View& view = bot.session().view();
    if (view.snakes.size() != kSeats.size()) return;
    Outcome& outcome = record_.outcome;
    Side& side = outcome.sides[seat];
    const SnakeView& snake = view.snakes[seat];
    if (!first_tick_ && on_board(snake.state)) first_tick_ = view.tick;
    if (on_board(snake.state)) side.length = snake.length();
    side.score = snake.score;
    side.timeouts = bot.stats().missed;
    for (const Death& death : view.happened.deaths) outcome.sides[death.seat].death = death.cause;
    if (!first_tick_ || (!last_tick_ && !decide(view))) return;
    last_tick_ = last_tick_.value_or(view.tick);
    done_[seat] = view.tick >= *last_tick_;
    if (done_[seat]) bot.stop_playing();
  }

  // Whether this tick is the last. If so, it fills in the outcome.
  bool decide(const View& view) {
    Outcome& outcome = record_.outcome;
    outcome.ticks = static_cast<int>(view.tick - first_tick_.value_or(0));
    const std::vector<Death>& deaths = view.happened.deaths;
    if (view.progress.phase == Phase::RoundOver || view.progress.phase == Phase::MatchOver) {
      outcome.winner = view.progress.winner;
    } else if (!view.traits.rounds && !deaths.empty()) {
      const Death& death = deaths.front();
      if (deaths.size() == 1) outcome.winner = death.cause == Cause::Filled ? death.seat : 1 - death.seat;
    } else if (outcome.ticks >= tournament_.max_ticks) {
      outcome.ending = Ending::TickLimit;
    } else {
      return fatal_error_tick_ && view.tick > *fatal_error_tick_;
    }
    return true;
  }

  void finish_replay() {
    const Outcome& outcome = record_.outcome;
    const RoomView& room = bots_[0]->session().view().room;
    pb::ReplayInfo info;
    info.set_room(room.name);
    info.set_mode(room.mode);
    info.set_round(true);
    info.set_first_tick(first_tick_.value_or(0));
    info.set_last_tick(last_recorded_);
    info.set_ended_unix(std::time(nullptr));
    if (outcome.winner) {
      info.set_seat(*outcome.winner);
      info.set_player(bots_[*outcome.winner]->session().identity().name);
      info.set_score(outcome.sides[*outcome.winner].score);
    }
    // The room's tick_ms is the deadline for answers, so the replay gets a normal speed instead.
    pb::ServerMessage pace;
    pace.mutable_schedule()->set_tick_ms(kReplayTickMs);
    record_.replay = replay_start(info) + frame(pace) + stream_;
  }

  const Tournament& tournament_;
  const Pairing& pairing_;
  GameRecord& record_;
  std::string failure_;
  bool welcomed_ = false;  // A redirect brings a second Welcome.
  Time last_tick_at_ = Clock::now();
  std::optional<Tick> first_tick_;
  std::optional<Tick> fatal_error_tick_;
  std::optional<Tick> last_tick_;
  std::array<bool, 2> done_{};
  std::string stream_;
  Tick keyframe_tick_ = 0;
  Tick last_recorded_ = 0;
  Loop loop_;
  std::array<std::unique_ptr<Bot>, 2> bots_;
};

}  // namespace

std::optional<GameRecord> play_game(const Tournament& tournament, const std::vector<BotType>& entries,
                                    const Pairing& pairing) {
  GameRecord record;
  Controllers controllers;
  for (const SeatId seat : kSeats) {
    // The seed goes with the seat, so that swapping seats swaps all the luck.
    controllers[seat] = entries[pairing.entries[seat]].make(mix(mix(pairing.seed) + seat + 1));
    note(record, seat, 0, controllers[seat]->start());
  }
  if (settle_forfeits(record.outcome)) return record;
  MatchGame game(tournament, pairing, record);
  for (const SeatId seat : kSeats)
    game.seat(seat, entries[pairing.entries[seat]].name, std::move(controllers[seat]));
  if (!game.play()) return std::nullopt;
  return record;
}

}  // namespace snakepit::client::bot
