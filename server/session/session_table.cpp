#include "server/session/session_table.hpp"

#include "common/base/prefetch.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kSweepPeriod = Seconds(1);
constexpr Duration kClosingDelay = Seconds(4);
// However low the limit on requests, a Join with the largest map fits in one burst.
constexpr std::int64_t kMinRequestBurst = 64;

Rate request_rate_of(std::int64_t per_second) {
  return {per_second, Seconds(1), std::max(2 * per_second, kMinRequestBurst)};
}

}  // namespace

SessionTable::SessionTable(std::uint32_t thread, Executor& executor, SessionServices services)
    : thread_(thread),
      executor_(executor),
      metrics_(services.metrics.shards[thread]),
      request_rate_(request_rate_of(services.admission.limits().requests_per_second)),
      services_(std::move(services)),
      sweep_timer_(executor.make_timer()),
      close_timer_(executor.make_timer()) {
  stall_.mutable_stall();
  schedule_sweep();
}

ClientSession& SessionTable::add(std::shared_ptr<Transport> transport, ConnectionSlot slot) {
  if (free_slots_.empty()) {
    free_slots_.push_back(static_cast<std::uint32_t>(sessions_.size()));
    sessions_.emplace_back();
  }
  const ConnectionId id{thread_, free_slots_.back(), next_serial()};
  free_slots_.pop_back();
  sessions_[id.slot] = std::make_unique<ClientSession>(*this, id, std::move(transport), std::move(slot));
  return *sessions_[id.slot];
}

void SessionTable::for_each(const std::function<void(ClientSession&)>& action) {
  for (const auto& session : sessions_) {
    if (session && session->open()) action(*session);
  }
}

void SessionTable::deliver(const Batch& batch, std::size_t first, std::size_t count) {
  const Time time = now();
  for (std::size_t i = first; i < first + count; ++i) {
    if (i + 2 < batch.deliveries.size()) {
      prefetch_start(sessions_[batch.deliveries[i + 2].slot].get());
      if (const auto& next = sessions_[batch.deliveries[i + 1].slot]) next->prefetch_transport();
    }
    const Batch::Delivery& delivery = batch.deliveries[i];
    if (const auto& session = sessions_[delivery.slot])
      session->deliver(delivery.membership, delivery.kind,
                       std::string_view(batch.bytes).substr(delivery.offset, delivery.size), time);
  }
}

void SessionTable::announce_restart(Seconds delay) {
  restart_at_ = now() + delay;
  if (const std::optional<pb::ServerMessage> notice = restart_notice())
    for_each([&](ClientSession& session) { session.notify(*notice); });
}

std::optional<pb::ServerMessage> SessionTable::restart_notice() const {
  const Seconds left = restart_at_ ? std::chrono::ceil<Seconds>(*restart_at_ - now()) : Seconds(0);
  if (left <= Seconds(0)) return std::nullopt;
  const bool in_minutes = left >= std::chrono::minutes(1);
  const std::int64_t count =
      in_minutes ? std::chrono::round<std::chrono::minutes>(left).count() : left.count();
  pb::ServerMessage message;
  message.mutable_notice()->set_restart_seconds(static_cast<std::uint32_t>(left.count()));
  message.mutable_notice()->set_text("The server will restart in " + std::to_string(count) +
                                     (in_minutes ? " minute" : " second") + (count == 1 ? "." : "s.") +
                                     (welcome().stores() ? " Games go on afterwards." : ""));
  return message;
}

void SessionTable::set_stalled(bool stalled) {
  metrics_.store_failing = stalled;
  stall_.mutable_stall()->set_stalled(stalled);
  for_each([&](ClientSession& session) { session.notify(stall_); });
}

void SessionTable::set_nodes(const std::vector<std::string>& addresses) {
  services_.welcome.mutable_nodes()->Assign(addresses.begin(), addresses.end());
  pb::ServerMessage message;
  *message.mutable_nodes()->mutable_addresses() = services_.welcome.nodes();
  for_each([&](ClientSession& session) { session.notify(message); });
}

void SessionTable::post_to(const ConnectionId& id, std::function<void(ClientSession&)> action) {
  post([this, id, action = std::move(action)] {
    if (ClientSession* session = find(id)) action(*session);
  });
}

ClientSession* SessionTable::find(const ConnectionId& id) {
  ClientSession* session = sessions_[id.slot].get();
  return session != nullptr && session->open() && session->id().serial == id.serial ? session : nullptr;
}

// Posted, because the session that calls this is still on the stack.
void SessionTable::remove(std::uint32_t slot) {
  post([this, slot] {
    sessions_[slot].reset();
    free_slots_.push_back(slot);
  });
}

void SessionTable::close_later(std::shared_ptr<Transport> transport, ConnectionSlot slot) {
  transport->ignore_input();
  delayed_closes_.push_back({now() + kClosingDelay, std::move(transport), std::move(slot)});
  if (delayed_closes_.size() == 1) schedule_delayed_close();
}

void SessionTable::schedule_delayed_close() {
  close_timer_->set(delayed_closes_.front().due, [this] {
    delayed_closes_.front().transport->close();
    delayed_closes_.pop_front();
    if (!delayed_closes_.empty()) schedule_delayed_close();
  });
}

void SessionTable::schedule_sweep() {
  metrics_.alive_at = now();
  const Time due = now() + kSweepPeriod;
  sweep_timer_->set(due, [this, due] {
    // A late sweep means that the whole process was paused. Skip it, so that what clients sent meanwhile is
    // read before they are timed out.
    const Time time = now();
    if (time - due <= kSweepPeriod)
      for_each([time](ClientSession& session) { session.check_deadlines(time); });
    schedule_sweep();
  });
}

}  // namespace snakepit::server
