#include "client/bot/bot.hpp"

#include "client/cli/profile.hpp"
#include "client/net/loop.hpp"
#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot {
namespace {

// The controller's begin() runs this early: time to prepare, but late enough that the round is final.
constexpr Tick kBeginLeadTicks = 4;

bool is_over(Phase phase) { return phase == Phase::RoundOver || phase == Phase::MatchOver; }

// A snake can spawn with its second cell to one side, so check that cell as well as the heading.
bool turns_back(const Board& board, const SnakeView& snake, Direction move) {
  return snake.body.size() > 1 &&
         (move == opposite(snake.heading) || board.next(snake.body[0], move) == snake.body[1]);
}

Identity with_password(Identity identity, const Destination& server) {
  identity.password = server.password;
  return identity;
}

}  // namespace

Bot::Bot(Loop& loop, const Destination& server, Identity identity, std::unique_ptr<Controller> controller,
         BotOptions options)
    : loop_(loop),
      options_(options),
      session_(with_password(std::move(identity), server)),
      connection_(loop, server, session_),
      controller_(std::move(controller)) {
  session_.on_message = [this](const auto& message, const Arrival& arrival) { take(message, arrival); };
}

void Bot::stop_playing() {
  end_game();
  stopped_ = true;
}

void Bot::leave() {
  stop_playing();
  session_.leave();
}

void Bot::take(const pb::ServerMessage& message, const Arrival& arrival) {
  if (message.has_room()) {
    food_setting_ = static_cast<int>(message.room().settings().food());
    said_ready_ = false;
  }
  if (const auto seat = session_.seat(); seat && arrival.new_tick) count_tick(*seat, arrival.applied);
  if (on_message) on_message(message, arrival);
  const std::optional<SeatId> seat = session_.seat();
  if (stopped_ || !seat || !session_.view().synced) return;
  offer_ready(*seat);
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
  for (const Death& death : view.happened.deaths) stats_.deaths += death.seat == seat ? 1 : 0;
  if (in_game_ && is_over(view.progress.phase) && view.progress.winner == seat) ++stats_.wins;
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
      state == SnakeState::Starting && view.snakes[seat].starts_at <= view.tick + kBeginLeadTicks;
  if ((imminent || state == SnakeState::Alive) && !std::exchange(in_game_, true)) {
    worker_.post([this, seen = observe()] { controller_->begin(seen); });
  }
  if (state == SnakeState::Alive) ask();
  if (state == SnakeState::Dead && !view.traits.rounds && options_.respawns) session_.respawn();
}

void Bot::end_game() {
  ++*request_count_;
  move_request_.reset();
  if (std::exchange(in_game_, false)) worker_.post([this, seen = observe()] { controller_->end(seen); });
}

void Bot::ask() {
  const Tick tick = session_.view().tick;
  if (move_request_) {
    // The same tick again, perhaps from a restarted server that has lost the answer.
    if (move_request_->answer) session_.aim(*move_request_->answer, tick + 1);
    return;
  }
  move_request_ = {.tick = tick, .entranced = session_.view().snakes[seat_].entranced};
  worker_.post([this, number = ++*request_count_, seen = observe()] {
    if (number != *request_count_) return;
    loop_.post([this, alive = std::weak_ptr(request_count_), at = seen.view.tick,
                decision = controller_->move(seen)] {
      if (!alive.expired()) on_move_decided(at, decision);
    });
  });
}

void Bot::on_move_decided(Tick tick, const Decision& decision) {
  if (on_decision) on_decision(tick, decision);
  const SnakeView* snake = session_.snake();
  if (snake == nullptr || !move_request_ || move_request_->tick != tick) return;
  const bool turns = decision.move && !turns_back(session_.view().board, *snake, *decision.move);
  const Direction answer = turns ? *decision.move : snake->heading;
  move_request_->answer = answer;
  move_request_->failed = !decision.move_error.empty();
  session_.aim(answer, tick + 1);
}

void Bot::offer_ready(SeatId seat) {
  const RoomView& room = session_.view().room;
  const MemberView* member = room.member(seat);
  if (room.activity != Activity::Waiting || member == nullptr || member->ready ||
      room.members.size() < options_.ready_with || std::exchange(said_ready_, true)) {
    return;
  }
  pb::ClientMessage message;
  message.mutable_ready()->set_ready(true);
  session_.send(message);
}

Observation Bot::observe() const {
  const Millis period = session_.view().schedule.period;
  const auto round_trip = std::chrono::duration_cast<Millis>(session_.server_clock().round_trip());
  return {session_.view(), seat_, food_setting_, Clock::now(), period - std::min(round_trip, period / 2)};
}

std::string bot_name(std::string_view base, std::string_view suffix) {
  const std::string text = printable(base);
  for (int columns = kPlayerNameLimit.columns - columns_of(suffix); columns > 0; --columns) {
    const std::string name = std::string(clip_to_columns(text, columns)).append(suffix);
    if (const CheckedName checked = check_name(name, kPlayerNameLimit); checked.problem.empty()) {
      return checked.name;
    }
  }
  return std::string("bot").append(suffix);
}

std::string bot_secret() {
  const std::string secret = Profile().secret_if_any();
  return secret.empty() ? random_bytes(32) : secret;
}

Identity bot_identity(const std::string& name, const std::string& secret) {
  const auto policy = [](const Address& address) {
    const SecretPolicy saved =
        secret_policy(address, [](std::string_view key) { return Profile().get(key); });
    return saved == SecretPolicy::Ask ? SecretPolicy::Separate : saved;
  };
  return {.name = name,
          .secret = secret,
          .kind = PlayerKind::Bot,
          .secret_policy = policy,
          .fallback_name = bot_name(name, owner_suffix(secret + name))};
}

std::string owner_suffix(std::string_view secret) {
  return "-" + to_hex(digest(std::string("bot name ").append(secret))).substr(0, 5);
}

}  // namespace snakepit::client::bot
