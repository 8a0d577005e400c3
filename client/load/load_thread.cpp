#include "client/load/load_thread.hpp"

#include <future>

#include "client/cli/flag_hint.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::load {
namespace {

// Short, so that joins are spread evenly.
constexpr Duration kStep = Millis(5);
constexpr Duration kPingPeriod = Millis(100);
constexpr int kFirstPongs = 8;

Duration thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return Seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

void LoadStatus::operator+=(const LoadStatus& other) {
  ready = ready && other.ready;
  all_joined = all_joined && other.all_joined;
  refused = refused || other.refused;
  seated += other.seated;
  most_seated += other.most_seated;
  joins += other.joins;
  round_trip = std::min(round_trip, other.round_trip);
  for (const auto text : {&LoadStatus::server_version, &LoadStatus::failure, &LoadStatus::server_absent,
                          &LoadStatus::last_problem, &LoadStatus::script_error}) {
    if ((this->*text).empty()) this->*text = other.*text;
  }
}

LoadThread::LoadThread(std::vector<Destination> routes, const Scenario& scenario, Share share,
                       std::string room_prefix)
    : context_{loop_, std::move(routes)},
      pool_(context_, scenario, share, std::move(room_prefix)),
      probe_(loop_, context_.routes.front()) {
  probe_.session.on_link = [this] {
    if (probe_.session.link() == Link::Ended) failure_ = with_flag_hint(probe_.session);
    if (probe_.session.link() == Link::Reconnecting) probe_clock_ = {};
  };
  probe_.session.on_message = [this, share](const pb::ServerMessage& message, const Arrival& arrival) {
    if (!probe_clock_.update(context_.clocks, message, arrival.at)) return;
    round_trip_ = std::min<Duration>(round_trip_, arrival.at - Time(Micros(message.pong().echo())));
    if (++pongs_ < kFirstPongs) ping();
    if (pongs_ == 1 && share.index == 0) open_more_probes();
  };
  thread_ = std::thread([this] {
    step(Clock::now());
    loop_.run();
  });
}

LoadThread::~LoadThread() {
  loop_.post([this] { loop_.stop(); });
  thread_.join();
}

template <typename Action>
auto LoadThread::call(Action action) {
  const auto task = std::make_shared<std::packaged_task<decltype(action())()>>(std::move(action));
  auto result = task->get_future();
  loop_.post([task] { (*task)(); });
  return result.get();
}

void LoadThread::follow(const Stage& stage, int players_before, Time start, bool is_played) {
  call([&] {
    plan_ = {stage, players_before, start, is_played};
    most_seated_ = 0;
    pool_.set_target(players_during(stage, players_before, Clock::now() - start));
  });
}

LoadStatus LoadThread::status() {
  return call([this] {
    const auto connecting = [](const Probe& probe) { return probe.session.link() == Link::Connecting; };
    const Session& probe = probe_.session;
    return LoadStatus{
        .ready = pongs_ >= kFirstPongs && std::none_of(more_probes_.begin(), more_probes_.end(), connecting),
        .all_joined = pool_.all_joined(),
        .refused = context_.counters.failed_joins + context_.counters.disconnects > 0,
        .seated = context_.seated,
        .most_seated = most_seated_,
        .joins = context_.counters.joins,
        .round_trip = round_trip_,
        .server_version = printable(probe.welcome().server_version()),
        .failure = failure_,
        .server_absent =
            probe.link() == Link::Online ? "" : "The server was gone at the end. " + probe.problem(),
        .last_problem = context_.last_problem,
        .script_error = context_.script_error};
  });
}

Counters LoadThread::take_counters() {
  return call([this] {
    Counters counters = std::exchange(context_.counters, {});
    const Time now = Clock::now();
    const Duration cpu = thread_cpu_time();
    counters.elapsed = now - std::exchange(counted_from_, now);
    counters.busiest_thread_cpu = counters.tester_cpu = cpu - std::exchange(cpu_counted_, cpu);
    pool_.sweep();
    return counters;
  });
}

std::pair<Counters, int> LoadThread::unfinished() {
  return call([this] {
    Counters counters;
    pool_.add_overdue(counters, Clock::now());
    return std::pair(counters, pool_.lost_players());
  });
}

void LoadThread::step(Time last) {
  const Time now = Clock::now();
  const Duration passed = now - last;
  context_.counters.tester_lag.add(passed - kStep);
  if (now - last_ping_ >= kPingPeriod) ping();
  if (plan_) {
    pool_.set_target(players_during(plan_->stage, plan_->players_before, now - plan_->start),
                     plan_->stage.kind == Stage::Kind::Spike);
    if (plan_->is_played) pool_.churn(passed);
    pool_.advance(passed);
    most_seated_ = std::max(most_seated_, pool_.seated_within_target());
  }
  loop_.after(now + kStep - Clock::now(), [this, now] { step(now); });
}

void LoadThread::ping() {
  last_ping_ = Clock::now();
  pb::ClientMessage message;
  message.mutable_ping()->set_echo(micros_of(last_ping_));
  probe_.session.send(message);
}

// A node lifts its limits for an address only while a connection from that address has sent the load token.
void LoadThread::open_more_probes() {
  const auto& nodes = probe_.session.welcome().nodes();
  for (Destination route : context_.routes) {
    if (route.load_token.empty()) return;
    if (route.source_ip != context_.routes.front().source_ip) more_probes_.emplace_back(loop_, route);
    for (int i = 1; i < std::min<int>(nodes.size(), EndpointList::kMaxNodes); ++i) {
      route.node = node_address(nodes[i]);
      if (route.node) more_probes_.emplace_back(loop_, route);
    }
  }
}

}  // namespace snakepit::client::load
