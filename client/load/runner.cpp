#include "client/load/runner.hpp"

#include <fmt/format.h>

#include "client/cli/stop_signals.hpp"
#include "common/base/crypto.hpp"

namespace snakepit::client::load {
namespace {

constexpr Duration kPollPeriod = Millis(10);
constexpr Duration kSamplePeriod = Seconds(1);
constexpr Duration kJoinTimeout = Seconds(10);

}  // namespace

Runner::Runner(const Target& target, const Scenario& scenario, ProgressLine& progress)
    : progress_(progress), monitor_(target.http_addresses) {
  on_stop_signals(signals_, [this](int) { failure_ = "Stopped early by a signal."; });
  std::vector<Destination> routes(std::max<std::size_t>(target.source_ips.size(), 1), target.server);
  for (std::size_t index = 0; index < target.source_ips.size(); ++index)
    routes[index].source_ip = target.source_ips[index];
  const std::string room_prefix = "load-" + to_hex(random_bytes(4));
  for (int index = 0; index < target.threads; ++index)
    threads_.emplace_back(routes, scenario, Share{index, target.threads}, room_prefix);
  while (!status().ready && failure_.empty()) wait_until(Clock::now() + kPollPeriod);
  if (!failure_.empty()) throw std::runtime_error(failure_);
}

std::optional<std::string> Runner::connect_players(int players) {
  take_counters();
  carried_ = {};
  for (LoadThread& thread : threads_) thread.follow({}, players, Clock::now(), false);
  LoadStatus now = status();
  for (Time progressed = Clock::now();
       !now.all_joined && !now.refused && failure_.empty() && Clock::now() < progressed + kJoinTimeout;) {
    progress_.show(fmt::format("Joining: {} of {} players", now.seated, players));
    wait_until(Clock::now() + kPollPeriod);
    const std::uint64_t joins_before = std::exchange(now, status()).joins;
    if (now.joins != joins_before) progressed = Clock::now();
  }
  discard_counters();
  if (now.all_joined && !now.refused) return std::nullopt;
  const std::string cause = now.refused ? now.last_problem : "The server stopped letting them in.";
  return fmt::format("Not everyone could join ({} of {} players did). {}", now.seated, players,
                     failure_.empty() ? cause : failure_);
}

void Runner::warm_up(Duration length) {
  for (const Time end = Clock::now() + length; Clock::now() < end && failure_.empty();) {
    wait_until(std::min(end, Clock::now() + kSamplePeriod));
    progress_.show(fmt::format("Measuring begins in {:.0f} s", seconds_of(end - Clock::now())));
    discard_counters();
  }
}

void Runner::play(const Stage& stage, int players_before, Report& report, Counters& total,
                  const Thresholds& stop_over) {
  const Time start = Clock::now();
  for (LoadThread& thread : threads_) thread.follow(stage, players_before, start, true);
  Span span{std::string(name_of(stage.kind))};
  for (Duration due{}; due < stage.length && failure_.empty();) {
    // A short remainder goes into the last sample, since its own rates would be noise.
    due = stage.length - due > kSamplePeriod * 3 / 2 ? due + kSamplePeriod : stage.length;
    wait_until(start + due);
    Counters second = take_counters(&report);
    second += std::exchange(carried_, {});
    span.counters += second;
    total += second;
    const LoadStatus now = status();
    span.players = now.most_seated;
    const double seconds = seconds_of(second.elapsed);
    const Sample& sample = report.samples.emplace_back(
        Sample{(report.samples.empty() ? 0 : report.samples.back().at_seconds) + seconds, now.seated,
               static_cast<double>(second.snapshots) / seconds, second.missed_ticks, second.disconnects,
               second.tick_late.percentiles(), second.turn_latency.percentiles(), monitor_.sample(),
               tester_cpu_percent(second)});
    progress_.show(fmt::format("{} {:.0f}/{:g} s  {} players  late p99 {}  missed {}  tester CPU {:.0f}%",
                               span.kind, seconds_of(due), seconds_of(stage.length), sample.players,
                               sample.tick_late ? fmt::format("{:.1f} ms", sample.tick_late->p99_ms) : "-",
                               span.counters.missed_ticks, sample.tester_cpu_percent));
    if (const auto exceeded = first_exceeded(metrics_of(total), stop_over); exceeded && failure_.empty())
      failure_ = fmt::format("Stopped early: {}.", text_of(*exceeded));
  }
  report.spans.push_back(std::move(span));
}

std::string Runner::end_measurement(Counters& total, Report& report) {
  int lost = 0;
  for (LoadThread& thread : threads_) {
    const auto [overdue, gone] = thread.unfinished();
    lost += gone;
    total += overdue;
    if (!report.samples.empty()) report.samples.back().missed_ticks += overdue.missed_ticks;
    if (!report.spans.empty()) report.spans.back().counters += overdue;
  }
  const LoadStatus now = status();
  if (lost > 0)
    return fmt::format("{} of the players {} gone at the end. {}", lost, lost == 1 ? "was" : "were",
                       now.last_problem);
  if (!now.server_absent.empty()) return now.server_absent;
  return total.snapshots == 0 ? "No snapshot arrived. Run for longer, with players in rooms that tick." : "";
}

LoadStatus Runner::status() {
  LoadStatus all;
  for (LoadThread& thread : threads_) all += thread.status();
  if (failure_.empty()) failure_ = all.failure;
  return all;
}

void Runner::wait_until(Time time) {
  while (Clock::now() < time && failure_.empty()) signals_.wait(time - Clock::now());
}

Counters Runner::take_counters(Report* report) {
  Counters all;
  if (report != nullptr) report->threads.resize(threads_.size());
  for (std::size_t index = 0; index < threads_.size(); ++index) {
    const Counters counters = threads_[index].take_counters();
    all.add_concurrent(counters);
    if (report == nullptr) continue;
    report->threads[index].snapshots += counters.snapshots;
    report->threads[index].cpu_seconds += seconds_of(counters.tester_cpu);
  }
  return all;
}

void Runner::discard_counters() {
  monitor_.sample();
  const Counters counters = take_counters();
  for (const auto times : {&Counters::connect, &Counters::handshake, &Counters::join})
    carried_.*times += counters.*times;
  status();
}

}  // namespace snakepit::client::load
