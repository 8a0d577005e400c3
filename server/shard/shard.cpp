#include "server/shard/shard.hpp"

#include "server/app/server.hpp"
#include "server/runtime/prefetch.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kSweepPeriod = Seconds(1);
constexpr int kLogLinesInASweep = 20;
// About two milliseconds of sends. Then the thread's timer and sockets get their turn.
constexpr std::size_t kSendsInOneGo = 256;
constexpr std::size_t kSendsWhenBusy = 64;
// The second is about a tick's worth, so that one crowded thread holds up the others only when it is
// overloaded.
constexpr std::size_t kMostUnsentHere = 2048;
constexpr std::size_t kMostUnsentElsewhere = 16'384;

}  // namespace

Shard::Shard(Server& node, std::uint32_t index, Executor& runner)
    : node_(node),
      index_(index),
      runner_(runner),
      request_cost_(Duration(Seconds(1)) / node.policy().limits.requests_per_second),
      rooms_(*this, {node.house(), node.stores(), node.cluster() != nullptr, &node.budget()}, metrics_,
             node.budget().most / node.threads()) {}

void Shard::start() {
  metrics_.alive_at = now();
  lines_left_ = kLogLinesInASweep;
  sweep_due_ = now() + kSweepPeriod;
  if (index_ == 0) chores_due_ = now() + ClusterBackend::kPollPeriod;
  set_timer();
}

ClientSession& Shard::admit(std::shared_ptr<Transport> transport, Admission::Pass pass) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(guests_.size()));
    guests_.emplace_back();
  }
  const std::uint32_t slot = free_slots_.back();
  free_slots_.pop_back();
  return guests_[slot].emplace(*this, ConnectionId{index_, slot, next_serial()}, std::move(transport),
                               std::move(pass));
}

ClientSession* Shard::find(const ConnectionId& id) {
  std::optional<ClientSession>& guest = guests_[id.slot];
  return guest && guest->is(id) ? &*guest : nullptr;
}

void Shard::each_guest(const std::function<void(ClientSession&)>& action) {
  for (std::optional<ClientSession>& guest : guests_) {
    if (guest && guest->connected()) action(*guest);
  }
}

void Shard::dismiss_all(const Error& why) {
  send_some(SIZE_MAX);
  each_guest([&](ClientSession& guest) { guest.dismiss(why); });
}

void Shard::set_stalled(bool stalled) {
  metrics_.store_failing = stalled_ = stalled;
  each_guest([](ClientSession& guest) { guest.tell_of_stall(); });
}

// Unique over all threads.
std::uint64_t Shard::next_serial() { return serials_++ * node_.threads() + index_ + 1; }

void Shard::request(const RoomAddress& room, const Subscriber& from, const pb::ClientMessage& message) {
  if (room.thread == index_) return rooms_.request(room.room, from, message);
  Shard& there = node_.station(room.thread);
  there.runner_.post([&there, room, from, message] { there.rooms_.request(room.room, from, message); });
}

void Shard::exit(const RoomAddress& room, const Subscriber& subscriber, LeaveReason how) {
  Shard& there = node_.station(room.thread);
  there.runner_.post([&there, room, subscriber, how] { there.rooms_.exit(room.room, subscriber, how); });
}

// Later, since the guest is still on the stack.
void Shard::forget(std::uint32_t slot) {
  runner_.post([this, slot] {
    guests_[slot].reset();
    free_slots_.push_back(slot);
  });
}

void Shard::wake_at(Time time) {
  rooms_due_ = time;
  set_timer();
}

void Shard::write(Write write) {
  node_.write(std::move(write), [this](std::string error) {
    runner_.post([this, error = std::move(error)] { rooms_.written(error); });
  });
}

void Shard::deliver(std::uint32_t thread, Batch batch) {
  Shard& there = node_.station(thread);
  there.unsent_ += batch.deliveries.size();
  if (thread == index_) return take(std::move(batch));
  there.runner_.post([&there, batch = std::move(batch)]() mutable { there.take(std::move(batch)); });
}

bool Shard::congested() const {
  for (std::uint32_t thread = 0; thread < node_.threads(); ++thread) {
    if (node_.station(thread).unsent_ > (thread == index_ ? kMostUnsentHere : kMostUnsentElsewhere))
      return true;
  }
  return false;
}

bool Shard::holds_lease() const { return node_.cluster() == nullptr || node_.cluster()->holds_lease(now()); }

void Shard::report(RoomId room, std::optional<Listing> listing) { node_.report(room, std::move(listing)); }

void Shard::take(Batch batch) {
  batches_.push_back(std::move(batch));
  if (batches_.size() == 1) send_some(kSendsInOneGo);
}

void Shard::send_some(std::size_t most) {
  for (; !batches_.empty() && most > 0; --most) {
    const Batch& batch = batches_.front();
    const Batch::Delivery& next = batch.deliveries[sent_];
    if (sent_ + 2 < batch.deliveries.size()) {
      prefetch(&guests_[batch.deliveries[sent_ + 2].slot], 1);
      if (const std::optional<ClientSession>& soon = guests_[batch.deliveries[sent_ + 1].slot])
        soon->prefetch_transport();
    }
    if (std::optional<ClientSession>& guest = guests_[next.slot]) {
      guest->deliver(next.visit, next.parcel, std::string_view(batch.bytes).substr(next.offset, next.size));
    }
    if (++sent_ < batch.deliveries.size()) continue;
    unsent_ -= batch.deliveries.size();
    sent_in_a_row_ += batch.deliveries.size();
    batches_.pop_front();
    sent_ = 0;
  }
  if (!batches_.empty()) return runner_.post([this] { send_some(kSendsInOneGo); });
  if (std::exchange(sent_in_a_row_, 0) >= kSendsWhenBusy) runner_.post([this] { doze_if_busy(); });
}

// On a busy thread turns arrive all the time, and waking for each costs more than reading it. None is needed
// before the next rooms fall due, and what has arrived by then is read before they tick. Other threads'
// batches cannot wait like that.
void Shard::doze_if_busy() {
  if (node_.threads() == 1 && batches_.empty() && !rooms_.awaits_store() &&
      rooms_due_ <= now() + kDeadlineGrid) {
    runner_.doze_until(rooms_due_);
  }
}

void Shard::on_timer() {
  const Time time = now();
  if (time >= rooms_due_) {
    rooms_due_ = Time::max();
    rooms_.run();
  }
  if (time >= sweep_due_) {
    // After the whole process has stood still, what peers sent meanwhile is read before they are judged
    // silent.
    const bool stalled = time - sweep_due_ > kSweepPeriod;
    metrics_.alive_at = time;
    lines_left_ = kLogLinesInASweep;
    sweep_due_ = time + kSweepPeriod;
    for (std::optional<ClientSession>& guest : guests_) {
      if (guest && !stalled) guest->check_deadlines(time);
    }
  }
  if (time >= chores_due_) chores_due_ = node_.do_chores(time);
  set_timer();
}

void Shard::set_timer() {
  runner_.set_timer(std::min({rooms_due_, sweep_due_, chores_due_}), [this] { on_timer(); });
}

}  // namespace snakepit::server
