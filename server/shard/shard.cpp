#include "server/shard/shard.hpp"

#include "server/shard/shards.hpp"

namespace snakepit::server {
namespace {

// About two milliseconds of sends. The thread then serves its timers and sockets before it sends more.
constexpr std::size_t kSendsInOneGo = 256;
constexpr std::size_t kSendsWhenBusy = 64;
// Rooms wait while more than this is unsent on their own thread.
constexpr std::size_t kMaxUnsentHere = 2048;
// Or this on another thread: about one tick of sends, so only an overloaded thread delays the others.
constexpr std::size_t kMaxUnsentElsewhere = 16'384;

}  // namespace

Shard::Shard(Shards& all, std::uint32_t index, Executor& executor, const SessionServices& services,
             const RoomContext& context)
    : all_(all),
      index_(index),
      executor_(executor),
      backend_(services.backend),
      sessions_(index, executor, services),
      rooms_(*this, context, services.metrics.shards[index],
             context.budget->most / services.metrics.shards.size()),
      rooms_timer_(executor.make_timer()) {}

void Shard::disconnect_all(const Error& error) {
  send_queued(SIZE_MAX);
  sessions_.for_each([&](ClientSession& session) { session.disconnect(error); });
}

void Shard::wake_at(Time time) {
  rooms_due_ = time;
  rooms_timer_->set(time, [this] {
    rooms_due_ = Time::max();
    rooms_.run();
  });
}

void Shard::write(Write write) {
  backend_.commit(std::move(write),
                  [this](bool committed) { post([this, committed] { rooms_.on_written(committed); }); });
}

void Shard::deliver(std::uint32_t thread, Batch batch) {
  Shard& target = all_[thread];
  target.unsent_ += batch.deliveries.size();
  if (thread == index_) return queue_sends(std::move(batch));
  target.post([&target, batch = std::move(batch)]() mutable { target.queue_sends(std::move(batch)); });
}

bool Shard::congested() const {
  for (std::uint32_t thread = 0; thread < all_.size(); ++thread) {
    if (all_[thread].unsent_ > (thread == index_ ? kMaxUnsentHere : kMaxUnsentElsewhere)) return true;
  }
  return false;
}

void Shard::prepare_config(RoomId room, pb::RoomSettings settings, ConfigCallback done) {
  all_.config_source().prepare_config(room, std::move(settings),
                                      [this, done = std::move(done)](ConfigResult result) {
                                        post([done, result = std::move(result)] { done(result); });
                                      });
}

void Shard::queue_sends(Batch batch) {
  batches_.push_back(std::move(batch));
  if (batches_.size() == 1) send_queued(kSendsInOneGo);
}

void Shard::send_queued(std::size_t most) {
  while (!batches_.empty() && most > 0) {
    const std::size_t size = batches_.front().deliveries.size();
    const std::size_t count = std::min(most, size - sent_of_first_batch_);
    sessions_.deliver(batches_.front(), sent_of_first_batch_, count);
    most -= count;
    sent_of_first_batch_ += count;
    if (sent_of_first_batch_ < size) continue;
    unsent_ -= size;
    sent_in_a_row_ += size;
    sent_of_first_batch_ = 0;
    batches_.pop_front();
  }
  if (!batches_.empty()) return post([this] { send_queued(kSendsInOneGo); });
  if (std::exchange(sent_in_a_row_, 0) >= kSendsWhenBusy) post([this] { sleep_if_busy(); });
}

// On a busy thread turns arrive all the time, and waking for each costs more than reading it. So the thread
// sleeps until the next rooms are due, and reads turns once a grid step, the last time just before they tick.
// With several tick threads it cannot: batches from the others would wait too.
void Shard::sleep_if_busy() {
  if (all_.size() > 1 || !batches_.empty() || rooms_.awaits_store() || rooms_due_ > now() + 3 * kDeadlineGrid)
    return;
  const Time wake = std::min(rooms_due_, now() + kDeadlineGrid);
  executor_.sleep_until(wake);
  // Posted twice, so that it comes after the reads that are waiting.
  if (wake < rooms_due_ && now() >= wake) post([this] { post([this] { sleep_if_busy(); }); });
}

}  // namespace snakepit::server
