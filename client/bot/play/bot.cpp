#include "client/bot/play/bot.hpp"

#include <fmt/format.h>

#include <asio/post.hpp>

#include "client/net/loop.hpp"
#include "common/base/text.hpp"
#include "common/contest/moves.hpp"

namespace snakepit::client::bot::play {
namespace {

constexpr std::size_t kMaxCustomizationBytes = 64;
constexpr std::size_t kMaxShoutBytes = 1024;

// The controller's begin() runs this early: time to prepare, but late enough that the round is final.
Tick begin_lead_ticks(const View& view) {
  return view.room.contest || view.schedule.period >= Millis(300) ? 1 : 4;
}

// Every bot that begins a round on the same tick works out the same one, in whichever process it runs.
std::string shared_game_id(const View& view) {
  return contest::game_id_from(
      fmt::format("{} {} {} {}", view.room.name, view.progress.round, view.tick, view.cell_sum));
}

bool is_over(Phase phase) { return phase == Phase::RoundOver || phase == Phase::MatchOver; }

Identity with_password(Identity identity, const Destination& server) {
  identity.password = server.password;
  return identity;
}

}  // namespace

Bot::Bot(Loop& loop, const Destination& server, Identity identity,
         std::unique_ptr<contest::Controller> controller, const contest::Decision& started)
    : loop_(loop),
      session_(with_password(std::move(identity), server)),
      connection_(loop, server, session_),
      shout_(started.shout),
      controller_(std::move(controller)) {
  session_.on_message = [this](const auto& message, const Arrival& arrival) { handle(message, arrival); };
}

// Joining lets the controller finish its queued calls, end() among them.
Bot::~Bot() {
  leave();
  controller_thread_.join();
}

void Bot::leave() {
  end_game();
  state_ = State::Left;
  session_.leave();
}

void Bot::handle(const pb::ServerMessage& message, const Arrival& arrival) {
  if (message.has_room()) {
    game_.food_setting = static_cast<int>(message.room().settings().food());
    for (const MemberView& member : session_.view().room.members) {
      if (member.seat < game_.shouts.size() && shouters_[member.seat] != member.name)
        game_.shouts[member.seat] = {};
    }
    // A newcomer has not heard this bot's customizations.
    send_shout();
  }
  if (message.has_shout()) handle_shout(message.shout());
  if (const auto seat = session_.seat(); seat && arrival.new_tick) count_tick(*seat, arrival.applied);
  if (on_message) on_message(message, arrival);
  const std::optional<SeatId> seat = session_.seat();
  if (state_ == State::Left || !seat || !session_.view().synced) return;
  if (message.has_room() || arrival.applied == Applied::Keyframe) send_ready(*seat);
  if (arrival.applied == Applied::Delta || arrival.applied == Applied::Keyframe) follow_game(*seat);
}

void Bot::count_tick(SeatId seat, Applied applied) {
  const View& view = session_.view();
  const SnakeView& snake = view.snakes[seat];
  if (const std::optional<MoveRequest> asked = std::exchange(move_request_, std::nullopt)) {
    // An answer sent in time may still have arrived late. The snake's heading shows whether it counted.
    const bool ignored =
        applied == Applied::Delta && !asked->entranced && !snake.entranced && asked->answer != snake.heading;
    ++stats_.moves;
    if (!asked->answer || asked->failed || ignored) ++stats_.missed;
  }
  for (const Meal& meal : view.happened.meals) stats_.meals += meal.seat == seat ? 1 : 0;
  for (const Death& death : view.happened.deaths) {
    if (death.seat == seat) report_death(death);
  }
  if (state_ == State::InGame && is_over(view.progress.phase) && view.progress.winner == seat) ++stats_.wins;
  stats_.best_score = std::max(stats_.best_score, snake.score);
}

void Bot::follow_game(SeatId seat) {
  const View& view = session_.view();
  const SnakeState state = view.snakes[seat].state;
  const bool over = is_over(view.progress.phase);
  const bool life_ended = !view.traits.rounds && !on_board(state);
  if (over || life_ended || seat != seat_ || view.progress.round != round_) end_game();
  seat_ = seat;
  round_ = view.progress.round;
  if (over) return;
  const bool imminent =
      state == SnakeState::Starting && view.snakes[seat].starts_at <= view.tick + begin_lead_ticks(view);
  if ((imminent || state == SnakeState::Alive) && state_ == State::BetweenGames) {
    state_ = State::InGame;
    game_.id = shared_game_id(view);
    post_to_controller([this](const contest::Observation& seen) { controller_->begin(seen); });
  }
  if (state == SnakeState::Alive) request_move();
  if (state == SnakeState::Dead && !view.traits.rounds) session_.respawn();
}

void Bot::end_game() {
  ++*request_count_;
  move_request_.reset();
  if (state_ != State::InGame) return;
  state_ = State::BetweenGames;
  post_to_controller([this](const contest::Observation& seen) { controller_->end(seen); });
  // The next game starts with no shouts or latencies.
  for (contest::Shout& other : game_.shouts) other = {other.customizations};
  if (shout_) shout_ = {shout_->customizations};
}

void Bot::request_move() {
  const Tick tick = session_.view().tick;
  if (move_request_) {
    // The same tick again, perhaps from a restarted server that has lost the answer.
    if (move_request_->answer) session_.aim(*move_request_->answer, tick + 1);
    return;
  }
  move_request_ = {.tick = tick, .entranced = session_.view().snakes[seat_].entranced};
  post_to_controller([this, tick, number = ++*request_count_](const contest::Observation& seen) {
    if (number != *request_count_) return;
    post_back([this, tick, decision = controller_->move(seen),
               moment = controller_->notation().moment(tick)] { on_move_decided(tick, moment, decision); });
  });
}

void Bot::on_move_decided(Tick tick, const std::string& moment, const contest::Decision& decision) {
  if (on_decision) on_decision(moment, decision);
  if (decision.shout) {
    shout_ = decision.shout;
    send_shout();
  }
  const std::optional<SeatId> seat = session_.seat();
  if (!seat || !move_request_ || move_request_->tick != tick) return;
  const contest::PlayedMove played = contest::play_move(session_.view(), *seat, decision.move);
  move_request_->answer = played.direction;
  move_request_->failed = !decision.move_error.empty();
  session_.aim(played.direction, tick + 1);
  if (on_note && !played.log_line.empty()) on_note(moment, played.log_line);
}

void Bot::report_death(const Death& death) {
  ++stats_.deaths;
  post_to_controller([this, death](const contest::Observation& seen) {
    controller_->died(seen.view, death);
    const contest::Notation notation = controller_->notation();
    post_back([this, moment = notation.moment(seen.view.tick - 1),
               line = contest::death_line(seen.view, death, notation)] {
      if (on_note) on_note(moment, line);
    });
  });
}

void Bot::handle_shout(const pb::Shout& shout) {
  const MemberView* member =
      shout.seat() < kMaxSeats ? session_.view().room.member(static_cast<SeatId>(shout.seat())) : nullptr;
  if (member == nullptr) return;
  const auto customization = [](const std::string& text, const std::string& otherwise) {
    return text.empty() ? otherwise : printable(text.substr(0, kMaxCustomizationBytes));
  };
  const contest::Customizations plain;
  if (member->seat >= game_.shouts.size()) game_.shouts.resize(member->seat + 1U);
  shouters_[member->seat] = member->name;
  game_.shouts[member->seat] = {
      {customization(shout.color(), plain.color), customization(shout.head(), plain.head),
       customization(shout.tail(), plain.tail)},
      Millis(shout.latency_ms()),
      printable(shout.text().substr(0, kMaxShoutBytes))};
}

void Bot::send_shout() {
  if (!shout_ || !session_.seat() || !session_.view().room.battlesnake) return;
  const auto if_short = [](const std::string& text) {
    return text.size() <= kMaxCustomizationBytes ? text : "";
  };
  pb::ClientMessage message;
  pb::Shout& shout = *message.mutable_shout();
  shout.set_text(shout_->text);
  shout.set_latency_ms(static_cast<std::uint32_t>(shout_->latency.count()));
  shout.set_color(if_short(shout_->customizations.color));
  shout.set_head(if_short(shout_->customizations.head));
  shout.set_tail(if_short(shout_->customizations.tail));
  session_.send(message);
}

void Bot::send_ready(SeatId seat) {
  const RoomView& room = session_.view().room;
  const MemberView* member = room.member(seat);
  if (room.activity != Activity::Waiting || room.daily || member == nullptr || member->ready) return;
  pb::ClientMessage message;
  message.mutable_ready()->set_ready(true);
  session_.send(message);
}

void Bot::post_to_controller(std::function<void(const contest::Observation&)> job) {
  game_.timeout = session_.view().schedule.period;
  const auto round_trip = std::chrono::duration_cast<Millis>(session_.server_clock().round_trip());
  const Time deadline = Clock::now() + game_.timeout - std::min(round_trip, game_.timeout / 2);
  asio::post(controller_thread_,
             [job = std::move(job), view = session_.view(), seat = seat_, game = game_, deadline] {
               job({view, seat, game, deadline});
             });
}

void Bot::post_back(std::function<void()> action) {
  loop_.post([alive = std::weak_ptr(request_count_), action = std::move(action)] {
    if (!alive.expired()) action();
  });
}

}  // namespace snakepit::client::bot::play
