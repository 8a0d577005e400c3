#include "client/bot/bot.hpp"

#include "client/net/loop.hpp"
#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot {
namespace {

// A brain gets time to prepare, but not so early in a countdown that the round may be dealt again.
constexpr Tick kTicksOfNotice = 4;

bool is_over(Phase phase) { return phase == Phase::RoundOver || phase == Phase::MatchOver; }

// The neck of a snake that starts side-on is not behind it.
bool turns_back(const Board& board, const SnakeView& snake, Direction move) {
  return snake.body.size() > 1 &&
         (move == opposite(snake.heading) || board.next(snake.body[0], move) == snake.body[1]);
}

Identity with_password(Identity identity, const Destination& server) {
  identity.password = server.password;
  return identity;
}

}  // namespace

Bot::Bot(Loop& loop, const Destination& server, Identity identity, std::unique_ptr<Brain> brain,
         Manners manners)
    : loop_(loop),
      manners_(manners),
      session_(with_password(std::move(identity), server)),
      connection_(loop, server, session_),
      brain_(std::move(brain)) {
  session_.on_message = [this](const auto& message, const Arrival& arrival) { take(message, arrival); };
}

void Bot::retire() {
  end_game();
  retired_ = true;
}

void Bot::leave() {
  retire();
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
  if (retired_ || !seat || !session_.view().synced) return;
  offer_ready(*seat);
  if (arrival.applied == Applied::Delta || arrival.applied == Applied::Keyframe) follow_game(*seat);
}

void Bot::count_tick(SeatId seat, Applied applied) {
  const View& view = session_.view();
  const SnakeView& snake = view.snakes[seat];
  if (const std::optional<Question> asked = std::exchange(question_, std::nullopt)) {
    // An answer that left in time may still have reached the server late, and then the move shows it.
    const bool ignored =
        applied == Applied::Delta && !asked->entranced && !snake.entranced && asked->answer != snake.heading;
    ++tally_.moves;
    if (!asked->answer || asked->lapsed || ignored) ++tally_.missed;
  }
  for (const Meal& meal : view.happened.meals) tally_.meals += meal.seat == seat ? 1 : 0;
  for (const Death& death : view.happened.deaths) tally_.deaths += death.seat == seat ? 1 : 0;
  if (in_game_ && is_over(view.progress.phase) && view.progress.winner == seat) ++tally_.wins;
  tally_.best_score = std::max(tally_.best_score, snake.score);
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
      state == SnakeState::Starting && view.snakes[seat].starts_at <= view.tick + kTicksOfNotice;
  if ((imminent || state == SnakeState::Alive) && !std::exchange(in_game_, true)) {
    worker_.give([this, seen = sight()] { brain_->begin(seen); });
  }
  if (state == SnakeState::Alive) ask();
  if (state == SnakeState::Dead && !view.traits.rounds && manners_.respawns) session_.respawn();
}

void Bot::end_game() {
  ++*questions_;
  question_.reset();
  if (std::exchange(in_game_, false)) worker_.give([this, seen = sight()] { brain_->end(seen); });
}

void Bot::ask() {
  const Tick tick = session_.view().tick;
  if (question_) {
    // The same tick again, perhaps from a restarted server that has lost the answer.
    if (question_->answer) session_.aim(*question_->answer, tick + 1);
    return;
  }
  question_ = {.tick = tick, .entranced = session_.view().snakes[seat_].entranced};
  worker_.give([this, number = ++*questions_, seen = sight()] {
    if (number != *questions_) return;
    loop_.post([this, alive = std::weak_ptr(questions_), at = seen.view.tick, thought = brain_->move(seen)] {
      if (!alive.expired()) take_thought(at, thought);
    });
  });
}

void Bot::take_thought(Tick tick, const Thought& thought) {
  if (on_thought) on_thought(tick, thought);
  const SnakeView* snake = session_.snake();
  if (snake == nullptr || !question_ || question_->tick != tick) return;
  const bool turns = thought.move && !turns_back(session_.view().board, *snake, *thought.move);
  const Direction answer = turns ? *thought.move : snake->heading;
  question_->answer = answer;
  question_->lapsed = !thought.lapse.empty();
  session_.aim(answer, tick + 1);
}

void Bot::offer_ready(SeatId seat) {
  const RoomView& room = session_.view().room;
  const MemberView* member = room.member(seat);
  if (room.activity != Activity::Waiting || member == nullptr || member->ready ||
      room.members.size() < manners_.ready_with || std::exchange(said_ready_, true)) {
    return;
  }
  pb::ClientMessage message;
  message.mutable_ready()->set_ready(true);
  session_.send(message);
}

Sight Bot::sight() const {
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

std::string owner_suffix(std::string_view secret) {
  return "-" + to_hex(digest(std::string("bot name ").append(secret))).substr(0, 5);
}

}  // namespace snakepit::client::bot
