#include "client/bot/load/rig.hpp"

#include <csignal>
#include <ctime>
#include <utility>

#include "client/bot/advice.hpp"

namespace snakepit::client::bot::load {
namespace {

// Fine enough that joins come as a trickle.
constexpr Duration kStep = Millis(5);
constexpr Duration kPingPeriod = Millis(100);
constexpr int kFirstPongs = 8;
constexpr Duration kJoinPatience = Seconds(10);

Duration processor_time() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return Seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Sample sample_of(const Figures& figures, int players, double from_seconds) {
  const double seconds = seconds_of(figures.elapsed);
  return {from_seconds + seconds,
          players,
          static_cast<double>(figures.snapshots) / seconds,
          figures.missed_ticks,
          figures.disconnects,
          figures.tick_late.spread(),
          figures.turn_latency.spread(),
          tester_cpu_percent(figures)};
}

}  // namespace

Rig::Rig(const Destination& server, const Scenario& scenario, Ticker& ticker)
    : ticker_(ticker), field_{loop_, server}, crowd_(field_, scenario), probe_(loop_, server) {
  loop_.on_signals({SIGINT, SIGTERM}, [this](int) { failure_ = "Stopped early by a signal."; });
  probe_.session.on_link = [this] {
    if (probe_.session.link() == Link::Ended) failure_ = with_advice(probe_.session);
    if (probe_.session.link() == Link::Reconnecting) probe_clock_ = {};
  };
  probe_.session.on_message = [this](const pb::ServerMessage& message, const Arrival& arrival) {
    if (!probe_clock_.take(field_.clocks, message, arrival.at)) return;
    round_trip_ = std::min<Duration>(round_trip_, arrival.at - Time(Micros(message.pong().echo())));
    if (++pongs_ < kFirstPongs) ping();
  };
  run_while([&](Duration) { return pongs_ < kFirstPongs; });
  if (!server.load_token.empty()) anchor_at_each_node();
  if (!failure_.empty()) throw std::runtime_error(failure_);
}

// A node lets one address open many connections at once only while one of them has shown it the token.
void Rig::anchor_at_each_node() {
  const auto& nodes = probe_.session.welcome().nodes();
  Destination server = field_.server;
  for (int i = 1; i < std::min<int>(nodes.size(), Itinerary::kMaxNodes); ++i) {
    server.node = node_address(nodes[i]);
    if (server.node) anchors_.emplace_back(loop_, server);
  }
  run_while([&](Duration) {
    return std::any_of(anchors_.begin(), anchors_.end(),
                       [](const Probe& anchor) { return anchor.session.link() == Link::Connecting; });
  });
}

std::optional<std::string> Rig::gather(int players) {
  take_figures();
  crowd_.want(players);
  crowd_.sweep();
  std::uint64_t joins = 0;
  Duration stuck{};
  const auto refused = [&] { return field_.figures.failed_joins + field_.figures.disconnects > 0; };
  run_while([&](Duration passed) {
    crowd_.advance(passed);
    stuck = std::exchange(joins, field_.figures.joins) == field_.figures.joins ? stuck + passed : Duration{};
    ticker_.show(fmt::format("Joining: {} of {} players", field_.seated, players));
    return !crowd_.all_in() && !refused() && stuck < kJoinPatience;
  });
  const std::string cause = refused() ? field_.last_problem : "The server stopped letting them in.";
  const bool all_in = crowd_.all_in() && !refused();
  take_figures();
  if (all_in) return std::nullopt;
  return fmt::format("Not everyone could join ({} of {} players did). {}", field_.seated, players,
                     failure_.empty() ? cause : failure_);
}

Figures Rig::play(const Stage& stage, int players_before, Report& report) {
  Figures total;
  int most = 0;
  const Time start = counted_from_;
  const auto sample = [&] {
    const Figures second = take_figures();
    total += second;
    const Sample& last = report.samples.emplace_back(
        sample_of(second, field_.seated, report.samples.empty() ? 0 : report.samples.back().at_seconds));
    ticker_.show(
        fmt::format("{} {:.0f}/{:g} s  {} players  late p99 {:.1f} ms  missed {}  tester CPU {:.0f}%",
                    name_of(stage.kind), seconds_of(total.elapsed), seconds_of(stage.length), last.players,
                    last.tick_late.p99_ms, total.missed_ticks, last.tester_cpu_percent));
    crowd_.sweep();
  };
  run_while([&](Duration passed) {
    const Time now = Clock::now();
    const int wanted = players_during(stage, players_before, now - start);
    crowd_.want(wanted, stage.kind == Stage::Kind::Spike);
    crowd_.churn(passed);
    crowd_.advance(passed);
    most = std::max(most, std::min(field_.seated, wanted));  // Not those still leaving.
    // The last sample takes in a short remainder, whose rates would be noise.
    const Duration left = stage.length - (now - start);
    if (now - counted_from_ >= Seconds(1) && left > Millis(500)) sample();
    return left > Duration::zero();
  });
  sample();
  report.spans.push_back({name_of(stage.kind), most, seconds_of(total.elapsed), measures_of(total),
                          std::nullopt, tester_is_bottleneck(total)});
  return total;
}

void Rig::run_while(const std::function<bool(Duration)>& step) {
  Time last = Clock::now();
  std::function<void()> wake = [&] {
    const Time now = Clock::now();
    const Duration passed = now - std::exchange(last, now);
    field_.figures.tester_lag.add(passed - kStep);
    if (now - last_ping_ >= kPingPeriod) ping();
    if (!failure_.empty() || !step(passed)) return loop_.stop();
    loop_.after(now + kStep - Clock::now(), wake);
  };
  loop_.after(kStep, wake);
  loop_.run();
}

void Rig::ping() {
  last_ping_ = Clock::now();
  pb::ClientMessage message;
  message.mutable_ping()->set_echo(micros_of(last_ping_));
  probe_.session.send(message);
}

Figures Rig::take_figures() {
  Figures figures = std::exchange(field_.figures, {});
  const Time now = Clock::now();
  const Duration cpu = processor_time();
  figures.elapsed = now - std::exchange(counted_from_, now);
  figures.tester_cpu = cpu - std::exchange(cpu_counted_, cpu);
  return figures;
}

}  // namespace snakepit::client::bot::load
