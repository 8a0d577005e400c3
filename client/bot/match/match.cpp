#include "client/bot/match/match.hpp"

#include <unistd.h>

#include <csignal>
#include <future>
#include <set>

#include "client/bot/entries/entries.hpp"
#include "client/bot/entries/rules_flag.hpp"
#include "client/bot/match/match_game.hpp"
#include "client/bot/match/progress_bar.hpp"
#include "client/bot/match/report_html.hpp"
#include "client/bot/play/bot.hpp"
#include "client/net/loop.hpp"
#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/engine/rules.hpp"

namespace snakepit::client::bot {
namespace {

constexpr std::size_t kMaxGames = 1'000'000;
constexpr unsigned kMaxDefaultJobs = 16;
constexpr std::uint64_t kDefaultSeed = 1;
constexpr std::uint32_t kDefaultDeadlineMs = 500;

struct TournamentResult {
  std::vector<PlayedGame> games;  // In order of their numbers.
  std::string failure;
  int signal = 0;
  bool battlesnake = false;  // An old server plays without those rules.
};

bool any_runs(const std::vector<BotType>& entries, BotType::Runs runs) {
  return std::any_of(entries.begin(), entries.end(),
                     [runs](const BotType& entry) { return entry.runs == runs; });
}

int jobs_for(const MatchOptions& options, const std::vector<BotType>& entries) {
  if (options.jobs != 0) return options.jobs;
  // Many web bots keep one game's state in globals, or answer one request at a time.
  if (any_runs(entries, BotType::Runs::OnWebServer)) return 1;
  // Programs have a deadline, so each gets a core.
  const unsigned cores_for_a_game = any_runs(entries, BotType::Runs::AsProgram) ? options.seats : 1;
  return static_cast<int>(
      std::clamp(std::thread::hardware_concurrency() / cores_for_a_game, 1U, kMaxDefaultJobs));
}

std::vector<Pairing> pairings_for(const MatchOptions& options, std::size_t entries) {
  const auto seats = static_cast<std::size_t>(options.seats);
  if (entries < seats) {
    throw std::invalid_argument(
        seats == 2 ? "a match needs two entries. Add one, such as survivor, or give --seats 1."
                   : fmt::format("--seats {0} needs {0} entries. The same one may be given again.", seats));
  }
  const std::size_t seeds = seeds_for(entries, seats, options.games);
  if (seeds * games_on_a_seed(entries, seats) > kMaxGames) {
    throw std::invalid_argument(
        fmt::format("that is over {} games. Give fewer entries or --games.", kMaxGames));
  }
  return schedule(entries, seats, seeds,
                  options.settings.has_seed() ? options.settings.seed() : kDefaultSeed);
}

pb::RoomSettings room_settings_for(const MatchOptions& options, const std::vector<BotType>& entries) {
  pb::RoomSettings settings = options.settings;
  choose_rules(settings, options.battlesnake, any_runs(entries, BotType::Runs::OnWebServer));
  if (settings.tick_ms() == 0) settings.set_tick_ms(kDefaultDeadlineMs);
  if (!settings.has_speed_up()) settings.set_speed_up(false);
  settings.set_contest(true);
  settings.set_hold(true);
  settings.set_seats(options.seats);
  settings.set_house_bots(0);
  // In a drop-in mode this would count points, and end the game at the first meal.
  if (mode_named(settings.mode()).rules.play == Play::Rounds) settings.set_first_to(1);
  return settings;
}

// Names that differ only past a room's limit are told apart by their entry's number.
std::vector<std::string> player_names_for(const std::vector<BotType>& entries, const std::string& suffix) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const BotType& entry : entries) {
    std::string name = bot_name(entry.name, suffix);
    for (std::size_t number = names.size() + 1; !taken.insert(name_key(name)).second; ++number) {
      name = bot_name(entry.name, fmt::format("-{}{}", number, suffix));
    }
    names.push_back(std::move(name));
  }
  return names;
}

void prepare(Tournament& tournament, const MatchOptions& options) {
  const Access& access = options.access;
  if (options.server) {
    tournament.server = {destination_of(*options.server, with_environment(access)), bot_secret(),
                         access.room_password, options.battlesnake == true};
  } else if (access.tls == true || !access.ca_file.empty() || !access.password.empty()) {
    throw std::invalid_argument("--tls, --ca and --password need --server.");
  }
  tournament.entries = read_entries(options.entries);
  // On a server that others use, names have to be this user's own.
  tournament.player_names =
      player_names_for(tournament.entries, options.server ? owner_suffix(tournament.server->secret) : "");
  tournament.room_prefix = fmt::format("match-{}-", to_hex(random_bytes(4)));
  tournament.settings = room_settings_for(options, tournament.entries);
  tournament.max_ticks = options.max_ticks;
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

std::string title_of(const Tournament& tournament, const std::vector<Pairing>& pairings,
                     const TournamentResult& result) {
  const std::size_t played = result.games.size();
  const pb::RoomSettings& settings = tournament.settings;
  return fmt::format(
      "{}{} games of {}{}{}, on seeds {} to {}",
      played < pairings.size() ? fmt::format("Stopped after {} of ", played) : "", pairings.size(),
      settings.mode(), settings.seats() == 2 ? "" : fmt::format(" for {}", settings.seats()),
      result.battlesnake ? " by Battlesnake's rules" : "", pairings.front().seed, pairings.back().seed);
}

// Games run on `jobs` threads, and report to this one.
TournamentResult play_all(Tournament& tournament, const std::vector<Pairing>& pairings, int jobs,
                          const ResultsFolder& folder) {
  TournamentResult result;
  Loop loop;
  ProgressBar bar(pairings.size());
  std::atomic<std::size_t> next = 0;
  int working = jobs;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < pairings.size() && !tournament.stopping; index = next++) {
        const std::optional<GameRecord> record = play_game(tournament, pairings[index]);
        if (!record) break;
        folder.write_game(pairings[index], *record);
        loop.post(
            [&, game = PlayedGame{pairings[index], record->outcome}, battlesnake = record->battlesnake] {
              result.battlesnake |= battlesnake;
              result.games.push_back(game);
              bar.show(result.games.size());
            });
      }
    } catch (const std::exception& error) {
      if (!tournament.stopping.exchange(true)) result.failure = error.what();
    }
    loop.post([&] {
      if (--working == 0) loop.stop();
    });
  };
  loop.on_signals({SIGINT, SIGTERM}, [&](int signal) {
    result.signal = signal;
    tournament.stopping = true;
  });
  std::vector<std::future<void>> threads(jobs);
  for (std::future<void>& thread : threads) thread = std::async(std::launch::async, work);
  loop.run();
  threads.clear();
  std::sort(result.games.begin(), result.games.end(),
            [](const PlayedGame& a, const PlayedGame& b) { return a.pairing.number < b.pairing.number; });
  return result;
}

}  // namespace

int run_match(const MatchOptions& options) {
  Tournament tournament;
  prepare(tournament, options);
  const std::vector<BotType>& entries = tournament.entries;
  const std::vector<Pairing> pairings = pairings_for(options, entries.size());
  // Bad settings are refused before any entry is run.
  if (!tournament.server) run_locally({.settings = tournament.settings});
  std::vector<std::string> names(entries.size());
  std::transform(entries.begin(), entries.end(), names.begin(),
                 [](const BotType& entry) { return entry.name; });
  const ResultsFolder folder(options.out, names);
  const std::filesystem::path report =
      options.html_file.empty() ? folder.path() / "report.html" : std::filesystem::path(options.html_file);
  if (options.html) check_report_file(report);

  const TournamentResult result = play_all(tournament, pairings, jobs_for(options, entries), folder);

  if (!result.games.empty()) {
    const std::vector<EntryStanding> standings = standings_of(names, result.games);
    const std::string title = title_of(tournament, pairings, result);
    fmt::print("{}\n\n{}", title, standings_table(standings, options.seats));
    std::fflush(stdout);
    folder.write_tables(standings, result.games);
    fmt::print(stderr, "\nResults are in {}\n", printable(folder.path().string()));
    if (options.html) {
      write_result_file(report, contest_report(title, standings, result.games, folder));
      fmt::print(stderr, "The report is {}\n", printable(report.string()));
    }
  }
  if (!result.failure.empty()) throw std::runtime_error(result.failure);
  return result.signal == 0 ? 0 : 128 + result.signal;
}

}  // namespace snakepit::client::bot
