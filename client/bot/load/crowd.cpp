#include "client/bot/load/crowd.hpp"

#include <fmt/core.h>

#include <random>

namespace snakepit::client::bot::load {
namespace {

// Within any listener's backlog, which would otherwise drop a SYN and cost its player a second.
constexpr int kMaxJoining = 100;
// Closing thousands at once would hold up the tester, and show as lateness.
constexpr int kMaxLeavingAtOnce = 40;
// Time for the server to free a seat before the next player asks for it.
constexpr Duration kVacantFor = Millis(500);
// Slow readers read for one sweep in this many.
constexpr int kSlowReaderSweeps = 6;
// A tester that was held up must not make up for it in a burst.
constexpr Duration kLongestCredit = Millis(20);

ScriptFile checked_script(const std::filesystem::path& path) {
  try {
    ScriptFile file = read_script(path);
    if (const Script trial(file, 0); !trial.error().empty()) throw std::runtime_error(trial.error());
    return file;
  } catch (const std::runtime_error& error) {
    throw std::invalid_argument(error.what());
  }
}

}  // namespace

Crowd::Crowd(Field& field, const Scenario& scenario)
    : field_(field),
      scenario_(scenario),
      settings_(room_settings(scenario)),
      room_prefix_(fmt::format("load-{:08x}", std::random_device()())),
      random_{scenario.seed} {
  for (const Style& style : scenario.mix) {
    scripts_.push_back(style.script.empty() ? ScriptFile{} : checked_script(style.script));
  }
}

void Crowd::want(int players, bool rush) {
  wanted_ = players;
  rush_ = rush;
}

void Crowd::advance(Duration passed) {
  for (int i = 0; i < kMaxLeavingAtOnce && std::ssize(players_) > wanted_; ++i) players_.pop_back();
  joins_owed_ =
      std::min(joins_owed_, 1.0) + scenario_.joins_per_second * seconds_of(std::min(passed, kLongestCredit));
  while (field_.joining < kMaxJoining && (rush_ || joins_owed_ >= 1) && admit_one()) {
    if (!rush_) --joins_owed_;
  }
}

void Crowd::churn(Duration passed) {
  leaves_owed_ += scenario_.churn_per_second * seconds_of(passed);
  const int leavers = static_cast<int>(leaves_owed_);
  leaves_owed_ -= leavers;
  const int count = static_cast<int>(players_.size());
  for (int i = 0; i < std::min(leavers, count); ++i) {
    const int place = random_.below(count);
    if (players_[place]) vacate(place);
  }
}

void Crowd::sweep() {
  ++sweeps_;
  for (std::size_t place = 0; place < players_.size(); ++place) {
    if (players_[place] && players_[place]->gone()) vacate(place);
  }
  for (int number = 0; number < std::ssize(watchers_); ++number) {
    if (watchers_[number]->gone()) {
      if (field_.joining < kMaxJoining) watchers_[number] = new_watcher(number);
    } else if (number >= scenario_.spectators) {
      watchers_[number]->set_reading((sweeps_ + number) % kSlowReaderSweeps == 0);
    }
  }
}

void Crowd::add_arrears(Figures& figures, Time now) const {
  for (const Places* places : {&players_, &watchers_}) {
    for (const auto& player : *places) {
      if (player) player->add_arrears(figures, now);
    }
  }
}

bool Crowd::admit_one() {
  if (!vacancies_.empty() && vacancies_.front().from <= Clock::now()) {
    const std::size_t place = vacancies_.front().place;
    vacancies_.pop_front();
    if (place < players_.size() && !players_[place]) players_[place] = new_player(static_cast<int>(place));
  } else if (std::ssize(players_) < wanted_) {
    players_.push_back(new_player(static_cast<int>(players_.size())));
  } else if (watchers_missing()) {
    watchers_.push_back(new_watcher(static_cast<int>(watchers_.size())));
  } else {
    return false;
  }
  return true;
}

void Crowd::vacate(std::size_t place) {
  players_[place].reset();
  vacancies_.push_back({Clock::now() + kVacantFor, place});
}

Part Crowd::part_in(int room) {
  Part part{.seed = random_.next()};
  part.join.set_room(fmt::format("{}-{}", room_prefix_, room + 1));
  *part.join.mutable_settings() = settings_;
  part.join.set_password(scenario_.room_password);
  return part;
}

std::unique_ptr<Player> Crowd::new_player(int number) {
  Part part = part_in(number / scenario_.room_size);
  const std::size_t style = style_of(scenario_.mix, number);
  part.strategy = scenario_.mix[style].strategy;
  if (!scenario_.mix[style].script.empty()) part.script = &scripts_[style];
  return std::make_unique<Player>(field_, part);
}

std::unique_ptr<Player> Crowd::new_watcher(int number) {
  const int rooms = std::max((wanted_ + scenario_.room_size - 1) / scenario_.room_size, 1);
  Part part = part_in(number % rooms);
  part.join.set_watch(true);
  part.slow = number >= scenario_.spectators;
  return std::make_unique<Player>(field_, part);
}

}  // namespace snakepit::client::bot::load
