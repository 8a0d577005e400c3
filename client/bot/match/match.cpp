#include "client/bot/match/match.hpp"

#include <unistd.h>

#include <future>
#include <set>

#include "client/bot/entries/entries.hpp"
#include "client/bot/entries/rules_flag.hpp"
#include "client/bot/match/progress_bar.hpp"
#include "client/bot/match/report_html.hpp"
#include "client/bot/match/server_host.hpp"
#include "client/bot/online/identity.hpp"
#include "client/cli/stop_signals.hpp"
#include "client/net/loop.hpp"
#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/contest/contest_game.hpp"
#include "common/snapshot/room_rules.hpp"
#include "common/worker/runner.hpp"

namespace snakepit::client::bot::match {
namespace {

constexpr std::size_t kMaxGames = 1'000'000;
constexpr unsigned kMaxDefaultJobs = 16;
constexpr std::uint64_t kDefaultSeed = 1;

struct Results {
  std::vector<contest::PlayedGame> games;  // In order of their numbers.
  std::string failure;
  int signal = 0;
};

bool any_runs(const std::vector<contest::BotType>& entries, contest::BotType::Runs runs) {
  return std::any_of(entries.begin(), entries.end(),
                     [runs](const contest::BotType& entry) { return entry.runs == runs; });
}

int jobs_for(const MatchOptions& options, const std::vector<contest::BotType>& entries) {
  if (options.jobs != 0) return options.jobs;
  // Many web bots keep one game's state in globals, or answer one request at a time.
  if (any_runs(entries, contest::BotType::Runs::OnWebServer)) return 1;
  // Programs have a deadline, so each gets a core.
  const unsigned cores_for_a_game = any_runs(entries, contest::BotType::Runs::AsProgram) ? options.seats : 1;
  return static_cast<int>(
      std::clamp(std::thread::hardware_concurrency() / cores_for_a_game, 1U, kMaxDefaultJobs));
}

std::vector<contest::Pairing> pairings_for(const MatchOptions& options, std::size_t entries) {
  const auto seats = static_cast<std::size_t>(options.seats);
  if (entries < seats) {
    throw std::invalid_argument(
        seats == 2 ? "a match needs two entries. Add one, such as survivor, or give --seats 1."
                   : fmt::format("--seats {0} needs {0} entries. The same one may be given again.", seats));
  }
  const std::size_t seeds = contest::seeds_for(entries, seats, options.games);
  if (seeds * contest::games_on_a_seed(entries, seats) > kMaxGames) {
    throw std::invalid_argument(
        fmt::format("that is over {} games. Give fewer entries or --games.", kMaxGames));
  }
  return contest::schedule(entries, seats, seeds,
                           options.settings.has_seed() ? options.settings.seed() : kDefaultSeed);
}

pb::RoomSettings room_settings_for(const MatchOptions& options,
                                   const std::vector<contest::BotType>& entries) {
  pb::RoomSettings settings = options.settings;
  entries::choose_rules(settings, options.battlesnake,
                        any_runs(entries, contest::BotType::Runs::OnWebServer));
  return contest::contest_settings(settings, options.seats);
}

// Names that differ only past a room's limit all get their entry's number, so that none passes for another.
std::vector<std::string> player_names_for(const std::vector<contest::BotType>& entries,
                                          const std::string& suffix) {
  std::multiset<std::string> taken;
  for (const contest::BotType& entry : entries) taken.insert(name_key(online::bot_name(entry.name, suffix)));
  std::vector<std::string> names;
  for (const contest::BotType& entry : entries) {
    std::string name = online::bot_name(entry.name, suffix);
    for (std::size_t number = names.size() + 1; taken.count(name_key(name)) > 1; number += entries.size()) {
      name = online::bot_name(entry.name, fmt::format("-{}{}", number, suffix));
      taken.insert(name_key(name));
    }
    names.push_back(std::move(name));
  }
  return names;
}

contest::Contest contest_for(const MatchOptions& options, const std::stop_token& stop) {
  const Access& access = options.access;
  contest::Contest plan{.room_prefix = fmt::format("match-{}-", to_hex(random_bytes(4))),
                        .max_ticks = options.max_ticks};
  // On a server that others use, names have to be this user's own.
  std::string name_suffix;
  if (options.server) {
    const std::string secret = online::bot_secret();
    name_suffix = online::owner_suffix(secret);
    plan.host = host_on_server(
        {destination_of(*options.server, with_environment(access)), secret, access.room_password}, stop);
  } else if (access.tls == true || !access.ca_file.empty() || !access.password.empty()) {
    throw std::invalid_argument("--tls, --ca and --password need --server.");
  }
  entries::EntryList list = entries::read_entries(options.entries);
  for (const std::string& line : list.left_out) fmt::print(stderr, "Left out {}\n", line);
  plan.entries = std::move(list.bots);
  plan.player_names = player_names_for(plan.entries, name_suffix);
  plan.settings = room_settings_for(options, plan.entries);
  return plan;
}

// A long contest must not end in a report that cannot be written.
void check_report_file(const std::filesystem::path& file) {
  std::error_code unreadable;
  const bool exists = std::filesystem::exists(file, unreadable);
  const std::filesystem::path needed = exists ? file : std::filesystem::absolute(file).parent_path();
  if (access(needed.c_str(), W_OK) != 0 || std::filesystem::is_directory(file, unreadable)) {
    throw std::invalid_argument(fmt::format("cannot write {}. Give --html another path.", file.string()));
  }
}

std::string title_of(const contest::Contest& plan, const std::vector<contest::Pairing>& pairings,
                     const Results& result) {
  const std::size_t played = result.games.size();
  const pb::RoomSettings& settings = plan.settings;
  const std::uint64_t first = pairings.front().seed;
  const std::uint64_t last = result.games.back().pairing.seed;
  return fmt::format(
      "{}{} game{} of {}{}{}, on {}",
      played < pairings.size() ? fmt::format("Stopped after {} of ", played) : "", pairings.size(),
      pairings.size() == 1 ? "" : "s", settings.mode(),
      settings.seats() == 2 ? "" : fmt::format(" for {}", settings.seats()),
      settings.battlesnake() ? " by Battlesnake's rules" : "",
      first == last ? fmt::format("seed {}", first) : fmt::format("seeds {} to {}", first, last));
}

// Games run on `jobs` threads, and report to this one.
Results play_all(const contest::Contest& plan, const std::vector<contest::Pairing>& pairings, int jobs,
                 ResultsFolder& folder, std::stop_source& stop) {
  Results result;
  Loop loop;
  ProgressBar bar(pairings.size());
  std::atomic<std::size_t> next = 0;
  int working = jobs;
  const bool has_scripts = std::any_of(plan.entries.begin(), plan.entries.end(),
                                       [](const contest::BotType& entry) { return entry.script != nullptr; });
  const auto work = [&] {
    try {
      worker::Runner workers({});
      for (std::size_t index = next++; index < pairings.size() && !stop.stop_requested(); index = next++) {
        const std::optional<contest::GameRecord> record =
            has_scripts ? workers.play(plan, pairings[index], stop.get_token())
                        : contest::play_game(plan, pairings[index], stop.get_token());
        if (!record) break;
        folder.write_game(pairings[index], *record);
        loop.post([&, game = contest::PlayedGame{pairings[index], record->outcome}] {
          result.games.push_back(game);
          bar.show(result.games.size());
        });
      }
    } catch (const std::exception& error) {
      if (stop.request_stop()) result.failure = error.what();
    }
    loop.post([&] {
      if (--working == 0) loop.stop();
    });
  };
  on_stop_signals(loop, [&](int signal) {
    result.signal = signal;
    stop.request_stop();
  });
  std::vector<std::future<void>> threads(jobs);
  for (std::future<void>& thread : threads) thread = std::async(std::launch::async, work);
  loop.run();
  threads.clear();
  std::sort(result.games.begin(), result.games.end(),
            [](const contest::PlayedGame& a, const contest::PlayedGame& b) {
              return a.pairing.number < b.pairing.number;
            });
  return result;
}

}  // namespace

int run(const MatchOptions& options) {
  std::stop_source stop;
  const contest::Contest plan = contest_for(options, stop.get_token());
  const std::vector<contest::BotType>& entries = plan.entries;
  const std::vector<contest::Pairing> pairings = pairings_for(options, entries.size());
  // Bad settings are refused before any entry is run.
  if (!options.server) rules_from(plan.settings, pairings.front().seed);
  std::vector<std::string> names(entries.size());
  std::transform(entries.begin(), entries.end(), names.begin(),
                 [](const contest::BotType& entry) { return entry.name; });
  ResultsFolder folder(options.out, names);
  const std::filesystem::path report =
      options.html_file.empty() ? folder.path() / "report.html" : std::filesystem::path(options.html_file);
  if (options.html) check_report_file(report);

  const Results result = play_all(plan, pairings, jobs_for(options, entries), folder, stop);

  if (!result.games.empty()) {
    const std::vector<contest::EntryStanding> standings = contest::standings_of(names, result.games);
    const std::string title = title_of(plan, pairings, result);
    // After a hangup the terminal is gone, and fmt::print would throw before the files were written.
    std::fputs(fmt::format("{}\n\n{}", title, contest::standings_table(standings, options.seats)).c_str(),
               stdout);
    std::fflush(stdout);
    folder.write_tables(standings, result.games);
    std::fputs(fmt::format("\nResults are in {}\n", printable(folder.path().string())).c_str(), stderr);
    if (options.html) {
      write_result_file(report, contest_report(title, standings, result.games, folder));
      std::fputs(fmt::format("The report is {}\n", printable(report.string())).c_str(), stderr);
    }
  }
  if (!result.failure.empty()) throw std::runtime_error(result.failure);
  return result.signal == 0 ? 0 : 128 + result.signal;
}

}  // namespace snakepit::client::bot::match
