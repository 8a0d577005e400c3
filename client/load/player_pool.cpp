#include "client/load/player_pool.hpp"

#include <fmt/format.h>

#include "client/bot/entries/script_file.hpp"

namespace snakepit::client::load {
namespace {

// Below any listen backlog. An overflow would drop a SYN and delay that player by a second.
constexpr int kMaxJoining = 100;
// Closing thousands at once would hold up the tester, and show as lateness.
constexpr int kMaxLeavingAtOnce = 40;
// Time for the server to free a seat before the next player asks for it.
constexpr Duration kSlotReuseDelay = Millis(500);
// Slow readers read for one sweep in this many.
constexpr int kSlowReaderSweeps = 6;
// Caps the burst of joins after the tester itself was delayed.
constexpr Duration kMaxJoinCredit = Millis(20);

script::ScriptFile checked_script(const std::filesystem::path& path) {
  try {
    script::ScriptFile file = bot::entries::read_script(path);
    if (const script::Script trial(file, 0); !trial.error().empty()) throw std::runtime_error(trial.error());
    return file;
  } catch (const std::runtime_error& error) {
    throw std::invalid_argument(error.what());
  }
}

}  // namespace

PlayerPool::PlayerPool(TestContext& context, const Scenario& scenario, Share share, std::string room_prefix)
    : context_(context),
      scenario_(scenario),
      share_(share),
      settings_(room_settings(scenario)),
      room_prefix_(std::move(room_prefix)),
      random_{scenario.seed + (static_cast<std::uint64_t>(share.index) << 48)} {
  for (const Style& style : scenario.mix) {
    scripts_.push_back(style.script.empty() ? script::ScriptFile{} : checked_script(style.script));
  }
}

void PlayerPool::set_target(int players, bool rush) {
  whole_target_ = players;
  target_ = share_of(players, share_, scenario_.room_size);
  rush_ = rush;
}

void PlayerPool::advance(Duration passed) {
  for (int i = 0; i < kMaxLeavingAtOnce && std::ssize(players_) > target_; ++i) players_.pop_back();
  lost_places_.erase(lost_places_.lower_bound(players_.size()), lost_places_.end());
  joins_owed_ = std::min(joins_owed_, 1.0) +
                scenario_.joins_per_second / share_.count * seconds_of(std::min(passed, kMaxJoinCredit));
  while (context_.joining < max_joining() && (rush_ || joins_owed_ >= 1) && admit_one()) {
    if (!rush_) --joins_owed_;
  }
}

void PlayerPool::churn(Duration passed) {
  leaves_owed_ += scenario_.churn_per_second / share_.count * seconds_of(passed);
  const int leavers = static_cast<int>(leaves_owed_);
  leaves_owed_ -= leavers;
  const int count = static_cast<int>(players_.size());
  for (int i = 0; i < std::min(leavers, count); ++i) {
    const int place = random_.below(count);
    if (players_[place]) free_slot(place);
  }
}

void PlayerPool::sweep() {
  ++sweeps_;
  for (std::size_t place = 0; place < players_.size(); ++place) {
    if (players_[place] && players_[place]->in_room()) lost_places_.erase(place);
    if (players_[place] && players_[place]->gone()) free_slot(place);
  }
  for (int number = 0; number < std::ssize(watchers_); ++number) {
    if (watchers_[number]->gone()) {
      if (context_.joining < max_joining()) watchers_[number] = new_watcher(number);
    } else if (watcher_number(number) >= scenario_.spectators) {
      watchers_[number]->set_reading((sweeps_ + number) % kSlowReaderSweeps == 0);
    }
  }
}

void PlayerPool::add_overdue(Counters& counters, Time now) const {
  for (const Slots* places : {&players_, &watchers_}) {
    for (const auto& player : *places) {
      if (player) player->add_overdue(counters, now);
    }
  }
}

int PlayerPool::lost_players() const {
  int lost = 0;
  for (std::size_t place = 0; place < players_.size(); ++place) {
    const Player* player = players_[place].get();
    if (player != nullptr && player->in_room()) continue;
    if (lost_places_.contains(place) || (player != nullptr && (player->gone() || player->reconnecting())))
      ++lost;
  }
  return lost;
}

int PlayerPool::max_joining() const { return std::max(kMaxJoining / share_.count, 1); }

bool PlayerPool::admit_one() {
  if (!free_slots_.empty() && free_slots_.front().from <= Clock::now()) {
    const std::size_t place = free_slots_.front().place;
    free_slots_.pop_front();
    if (place < players_.size() && !players_[place]) players_[place] = new_player(static_cast<int>(place));
  } else if (std::ssize(players_) < target_) {
    players_.push_back(new_player(static_cast<int>(players_.size())));
  } else if (watchers_missing()) {
    watchers_.push_back(new_watcher(static_cast<int>(watchers_.size())));
  } else {
    return false;
  }
  return true;
}

void PlayerPool::free_slot(std::size_t place) {
  if (players_[place]->gone() || players_[place]->reconnecting()) lost_places_.insert(place);
  players_[place].reset();
  free_slots_.push_back({Clock::now() + kSlotReuseDelay, place});
}

PlayerConfig PlayerPool::config_for(int room) {
  PlayerConfig config{.seed = random_.next()};
  config.join.set_room(fmt::format("{}-{}", room_prefix_, room + 1));
  *config.join.mutable_settings() = settings_;
  config.join.set_password(scenario_.room_password);
  return config;
}

std::unique_ptr<Player> PlayerPool::new_player(int place) {
  const int room = place / scenario_.room_size * share_.count + share_.index;
  const int number = room * scenario_.room_size + place % scenario_.room_size;
  PlayerConfig config = config_for(room);
  config.number = number;
  const std::size_t style = style_of(scenario_.mix, number);
  if (scenario_.ranked) config.ranked_name = fmt::format("{}-{}", room_prefix_, number);
  config.heartbeats = scenario_.heartbeats;
  config.strategy = scenario_.mix[style].strategy;
  if (!scenario_.mix[style].script.empty()) config.script = &scripts_[style];
  return std::make_unique<Player>(context_, config);
}

std::unique_ptr<Player> PlayerPool::new_watcher(int place) {
  const int number = watcher_number(place);
  const int rooms = std::max((whole_target_ + scenario_.room_size - 1) / scenario_.room_size, 1);
  PlayerConfig config = config_for(number % rooms);
  config.join.set_watch(true);
  config.number = number;
  config.slow = number >= scenario_.spectators;
  return std::make_unique<Player>(context_, config);
}

}  // namespace snakepit::client::load
