#include "client/bot/match/bout.hpp"

#include <fmt/core.h>

#include <ctime>

#include "client/bot/advice.hpp"
#include "client/bot/bot.hpp"
#include "client/net/loop.hpp"
#include "common/base/text.hpp"
#include "common/protocol/replay_file.hpp"

namespace snakepit::client::bot {
namespace {

constexpr std::array<SeatId, 2> kSeats{0, 1};
constexpr Tick kTicksBetweenKeyframes = 190;
constexpr std::uint32_t kReplayTickMs = 150;
constexpr std::size_t kMaxLogBytes = 256 * 1024;
constexpr Duration kLongestStandstill = Seconds(30);

using Brains = std::array<std::unique_ptr<Brain>, 2>;

void note(BoutRecord& record, SeatId seat, Tick tick, const Thought& thought) {
  std::string& log = record.logs[seat];
  const auto add = [&](std::string_view line) {
    if (log.size() >= kMaxLogBytes) return;
    log += fmt::format("tick {}: {}\n", tick, line);
    if (log.size() >= kMaxLogBytes) log += "[the rest of this game's output is dropped]\n";
  };
  for (const std::string& line : thought.printed) add(line);
  if (!thought.lapse.empty()) add("[went straight on] " + thought.lapse);
  if (thought.fault.empty() || !record.outcome.sides[seat].fault.empty()) return;
  log += fmt::format("tick {}: [forfeit] {}\n", tick, thought.fault);
  record.outcome.sides[seat].fault = thought.fault;
}

bool settle_forfeits(Outcome& outcome) {
  const bool first = !outcome.sides[0].fault.empty();
  const bool second = !outcome.sides[1].fault.empty();
  if (!first && !second) return false;
  outcome.ending = Ending::Forfeit;
  outcome.winner = first == second ? std::nullopt : std::optional<SeatId>(first ? 1 : 0);
  return true;
}

// Each bot follows the game on its own stream up to the same last tick, so neither misses how it ended. A bot
// that fails goes straight on for one last tick: by then its opponent has answered too, or failed as well.
class Bout {
 public:
  Bout(const Venue& venue, const Pairing& pairing, BoutRecord& record)
      : venue_(venue), pairing_(pairing), record_(record) {}

  void seat(SeatId seat, const std::string& name, std::unique_ptr<Brain> brain) {
    Identity identity{bot_name(name, venue_.name_suffix), venue_.secret, PlayerKind::Bot};
    bots_[seat] = std::make_unique<Bot>(loop_, venue_.server, std::move(identity), std::move(brain),
                                        Manners{.respawns = false, .ready_with = kSeats.size()});
    bots_[seat]->on_message = [this, seat](const auto& message, const Arrival& arrival) {
      hear(seat, message, arrival);
    };
    bots_[seat]->on_thought = [this, seat](Tick tick, const Thought& thought) {
      if (done_[seat]) return;
      note(record_, seat, tick, thought);
      if (!thought.fault.empty() && !fault_tick_) fault_tick_ = tick;
    };
  }

  // False if the venue closed first.
  bool play() {
    while (!(done_[0] && done_[1])) {
      if (venue_.closing) return false;
      loop_.wait(Millis(100));
      for (const auto& bot : bots_) {
        const Session& session = bot->session();
        if (session.link() == Link::Reconnecting || session.link() == Link::Ended)
          failure_ = with_advice(session);
      }
      if (Clock::now() - last_news_ > kLongestStandstill) failure_ = "The server has stopped the game.";
      if (!failure_.empty()) throw std::runtime_error(failure_);
    }
    settle_forfeits(record_.outcome);
    finish_replay();
    return true;
  }

 private:
  void hear(SeatId seat, const pb::ServerMessage& message, const Arrival& arrival) {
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
    request.set_room(fmt::format("{}{}", venue_.room_prefix, pairing_.number));
    request.set_password(venue_.room_password);
    pb::RoomSettings& settings = *request.mutable_settings() = venue_.settings;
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
    last_news_ = Clock::now();
    Bot& bot = *bots_[seat];
    const View& view = bot.session().view();
    if (view.snakes.size() != kSeats.size()) return;
    Outcome& outcome = record_.outcome;
    Side& side = outcome.sides[seat];
    const SnakeView& snake = view.snakes[seat];
    if (!first_tick_ && on_board(snake.state)) first_tick_ = view.tick;
    if (on_board(snake.state)) side.length = snake.length();
    side.score = snake.score;
    side.timeouts = bot.tally().missed;
    for (const Death& death : view.happened.deaths) outcome.sides[death.seat].death = death.cause;
    if (!first_tick_ || (!last_tick_ && !decide(view))) return;
    last_tick_ = last_tick_.value_or(view.tick);
    done_[seat] = view.tick >= *last_tick_;
    if (done_[seat]) bot.retire();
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
    } else if (outcome.ticks >= venue_.max_ticks) {
      outcome.ending = Ending::TickLimit;
    } else {
      return fault_tick_ && view.tick > *fault_tick_;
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
    // The room's own schedules hold the deadline for answers, which is no pace to watch at.
    pb::ServerMessage pace;
    pace.mutable_schedule()->set_tick_ms(kReplayTickMs);
    record_.replay = replay_start(info) + frame(pace) + stream_;
  }

  const Venue& venue_;
  const Pairing& pairing_;
  BoutRecord& record_;
  std::string failure_;
  bool welcomed_ = false;  // A redirect brings a second Welcome.
  Time last_news_ = Clock::now();
  std::optional<Tick> first_tick_;
  std::optional<Tick> fault_tick_;
  std::optional<Tick> last_tick_;
  std::array<bool, 2> done_{};
  std::string stream_;
  Tick keyframe_tick_ = 0;
  Tick last_recorded_ = 0;
  Loop loop_;
  std::array<std::unique_ptr<Bot>, 2> bots_;
};

}  // namespace

std::optional<BoutRecord> play_bout(const Venue& venue, const std::vector<Breed>& entries,
                                    const Pairing& pairing) {
  BoutRecord record;
  Brains brains;
  for (const SeatId seat : kSeats) {
    // The seed goes with the seat, so that swapping seats swaps all the luck.
    brains[seat] = entries[pairing.entries[seat]].make(mix(mix(pairing.seed) + seat + 1));
    note(record, seat, 0, brains[seat]->wake());
  }
  if (settle_forfeits(record.outcome)) return record;
  Bout bout(venue, pairing, record);
  for (const SeatId seat : kSeats)
    bout.seat(seat, entries[pairing.entries[seat]].name, std::move(brains[seat]));
  if (!bout.play()) return std::nullopt;
  return record;
}

}  // namespace snakepit::client::bot
