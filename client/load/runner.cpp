#include "client/load/runner.hpp"

#include <ctime>
#include <utility>

#include "client/cli/flag_hint.hpp"
#include "client/cli/stop_signals.hpp"

namespace snakepit::client::load {
namespace {

// Short, so that joins are spread evenly.
constexpr Duration kStep = Millis(5);
constexpr Duration kPingPeriod = Millis(100);
constexpr int kFirstPongs = 8;
constexpr Duration kJoinTimeout = Seconds(10);

Duration processor_time() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return Seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::optional<Percentiles> percentiles_of(const Histogram& histogram) {
  return histogram.empty() ? std::nullopt : std::optional(histogram.percentiles());
}

Sample sample_of(const Counters& counters, int players, double from_seconds) {
  const double seconds = seconds_of(counters.elapsed);
  return {from_seconds + seconds,
          players,
          static_cast<double>(counters.snapshots) / seconds,
          counters.missed_ticks,
          counters.disconnects,
          percentiles_of(counters.tick_late),
          percentiles_of(counters.turn_latency),
          tester_cpu_percent(counters)};
}

}  // namespace

Runner::Runner(const Destination& server, const Scenario& scenario, ProgressLine& progress)
    : progress_(progress), context_{loop_, server}, pool_(context_, scenario), probe_(loop_, server) {
  on_stop_signals(loop_, [this](int) { failure_ = "Stopped early by a signal."; });
  probe_.session.on_link = [this] {
    if (probe_.session.link() == Link::Ended) failure_ = with_flag_hint(probe_.session);
    if (probe_.session.link() == Link::Reconnecting) probe_clock_ = {};
  };
  probe_.session.on_message = [this](const pb::ServerMessage& message, const Arrival& arrival) {
    if (!probe_clock_.update(context_.clocks, message, arrival.at)) return;
    round_trip_ = std::min<Duration>(round_trip_, arrival.at - Time(Micros(message.pong().echo())));
    if (++pongs_ < kFirstPongs) ping();
  };
  run_while([&](Duration) { return pongs_ < kFirstPongs; });
  if (!server.load_token.empty()) connect_to_each_node();
  if (!failure_.empty()) throw std::runtime_error(failure_);
}

// A node lifts its per-address limits only while a connection from that address has sent the load token.
void Runner::connect_to_each_node() {
  const auto& nodes = probe_.session.welcome().nodes();
  Destination server = context_.server;
  for (int i = 1; i < std::min<int>(nodes.size(), EndpointList::kMaxNodes); ++i) {
    server.node = node_address(nodes[i]);
    if (server.node) node_probes_.emplace_back(loop_, server);
  }
  run_while([&](Duration) {
    return std::any_of(node_probes_.begin(), node_probes_.end(),
                       [](const Probe& probe) { return probe.session.link() == Link::Connecting; });
  });
}

std::optional<std::string> Runner::connect_players(int players) {
  take_counters();
  pool_.set_target(players);
  pool_.sweep();
  std::uint64_t joins = 0;
  Duration stuck{};
  const auto refused = [&] { return context_.counters.failed_joins + context_.counters.disconnects > 0; };
  run_while([&](Duration passed) {
    pool_.advance(passed);
    stuck = std::exchange(joins, context_.counters.joins) == context_.counters.joins ? stuck + passed
                                                                                     : Duration{};
    progress_.show(fmt::format("Joining: {} of {} players", context_.seated, players));
    return !pool_.all_joined() && !refused() && stuck < kJoinTimeout;
  });
  const std::string cause = refused() ? context_.last_problem : "The server stopped letting them in.";
  const bool all_joined = pool_.all_joined() && !refused();
  take_counters();
  if (all_joined) return std::nullopt;
  return fmt::format("Not everyone could join ({} of {} players did). {}", context_.seated, players,
                     failure_.empty() ? cause : failure_);
}

Counters Runner::play(const Stage& stage, int players_before, Report& report) {
  Counters total;
  int most = 0;
  const Time start = counted_from_;
  const auto sample = [&] {
    const Counters second = take_counters();
    total += second;
    const Sample& last = report.samples.emplace_back(
        sample_of(second, context_.seated, report.samples.empty() ? 0 : report.samples.back().at_seconds));
    progress_.show(fmt::format("{} {:.0f}/{:g} s  {} players  late p99 {}  missed {}  tester CPU {:.0f}%",
                               name_of(stage.kind), seconds_of(total.elapsed), seconds_of(stage.length),
                               last.players,
                               last.tick_late ? fmt::format("{:.1f} ms", last.tick_late->p99_ms) : "-",
                               total.missed_ticks, last.tester_cpu_percent));
    pool_.sweep();
  };
  run_while([&](Duration passed) {
    const Time now = Clock::now();
    const int wanted = players_during(stage, players_before, now - start);
    pool_.set_target(wanted, stage.kind == Stage::Kind::Spike);
    pool_.churn(passed);
    pool_.advance(passed);
    most = std::max(most, std::min(context_.seated, wanted));  // Excludes players that are about to leave.
    // A short remainder goes into the last sample, since its own rates would be noise.
    const Duration left = stage.length - (now - start);
    if (now - counted_from_ >= Seconds(1) && left > Millis(500)) sample();
    return left > Duration::zero();
  });
  sample();
  report.spans.push_back({name_of(stage.kind), most, seconds_of(total.elapsed), metrics_of(total),
                          std::nullopt, tester_is_bottleneck(total)});
  return total;
}

std::string Runner::end_measurement(Counters& counters, Report& report) {
  const std::uint64_t missed_before = counters.missed_ticks;
  pool_.add_overdue(counters, Clock::now());
  if (!report.samples.empty()) report.samples.back().missed_ticks += counters.missed_ticks - missed_before;
  if (!report.spans.empty()) {
    for (Metric& metric : report.spans.back().metrics) {
      if (metric.name == "missed_ticks")
        *metric.value += static_cast<double>(counters.missed_ticks - missed_before);
    }
  }
  if (const int lost = pool_.lost_players(); lost > 0) {
    return fmt::format("{} of the players {} gone at the end. {}", lost, lost == 1 ? "was" : "were",
                       context_.last_problem);
  }
  if (probe_.session.link() != Link::Online)
    return "The server was gone at the end. " + probe_.session.problem();
  return counters.snapshots == 0 ? "No snapshot arrived. Run for longer, with players in rooms that tick."
                                 : "";
}

void Runner::run_while(const std::function<bool(Duration)>& step) {
  Time last = Clock::now();
  std::function<void()> wake = [&] {
    const Time now = Clock::now();
    const Duration passed = now - std::exchange(last, now);
    context_.counters.tester_lag.add(passed - kStep);
    if (now - last_ping_ >= kPingPeriod) ping();
    if (!failure_.empty() || !step(passed)) return loop_.stop();
    loop_.after(now + kStep - Clock::now(), wake);
  };
  loop_.after(kStep, wake);
  loop_.run();
}

void Runner::ping() {
  last_ping_ = Clock::now();
  pb::ClientMessage message;
  message.mutable_ping()->set_echo(micros_of(last_ping_));
  probe_.session.send(message);
}

Counters Runner::take_counters() {
  Counters counters = std::exchange(context_.counters, {});
  const Time now = Clock::now();
  const Duration cpu = processor_time();
  counters.elapsed = now - std::exchange(counted_from_, now);
  counters.tester_cpu = cpu - std::exchange(cpu_counted_, cpu);
  return counters;
}

}  // namespace snakepit::client::load
