#include "client/bot/match/match.hpp"

#include <csignal>
#include <future>

#include "client/bot/bot.hpp"
#include "client/bot/match/entries.hpp"
#include "client/bot/match/local_server.hpp"
#include "client/bot/match/progress_bar.hpp"
#include "client/bot/match/results_folder.hpp"
#include "client/net/loop.hpp"
#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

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
};

int jobs_for(const MatchOptions& options) {
  if (options.jobs != 0) return options.jobs;
  // Many web bots keep one game's state in globals, or answer one request at a time.
  if (std::any_of(options.entries.begin(), options.entries.end(), names_a_url)) return 1;
  return static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, kMaxDefaultJobs));
}

std::vector<Pairing> pairings_for(const MatchOptions& options, std::size_t entries) {
  const int seeds = (options.games + 1) / 2;
  if (entries * (entries - 1) * seeds > kMaxGames) {
    throw std::invalid_argument(
        fmt::format("that is over {} games. Give fewer entries or --games.", kMaxGames));
  }
  return round_robin(entries, seeds, options.settings.has_seed() ? options.settings.seed() : kDefaultSeed);
}

void prepare(Tournament& tournament, const MatchOptions& options) {
  // On a server that others use, names have to be this user's own.
  tournament.secret = options.server ? bot_secret() : random_bytes(16);
  tournament.name_suffix = options.server ? owner_suffix(tournament.secret) : "";
  tournament.room_prefix = fmt::format("match-{}-", to_hex(random_bytes(4)));
  tournament.room_password = options.access.room_password;
  tournament.max_ticks = options.max_ticks;
  pb::RoomSettings& settings = tournament.settings = options.settings;
  if (settings.mode().empty()) settings.set_mode("duel");
  if (settings.tick_ms() == 0) settings.set_tick_ms(kDefaultDeadlineMs);
  if (!settings.has_speed_up()) settings.set_speed_up(false);
}

// Games run on `jobs` threads, and report to this one.
TournamentResult play_all(Tournament& tournament, const std::vector<BotType>& entries,
                          const std::vector<Pairing>& pairings, int jobs, const ResultsFolder& folder) {
  TournamentResult result;
  Loop loop;
  ProgressBar bar(pairings.size());
  std::atomic<std::size_t> next = 0;
  int working = jobs;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < pairings.size() && !tournament.stopping; index = next++) {
        const std::optional<GameRecord> record = play_game(tournament, entries, pairings[index]);
        if (!record) break;
        folder.write_game(pairings[index], *record);
        loop.post([&, game = PlayedGame{pairings[index], record->outcome}] {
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
  const Access& access = options.access;
  if (options.server) {
    tournament.server = destination_of(*options.server, with_environment(access));
  } else if (access.tls == true || !access.ca_file.empty() || !access.password.empty()) {
    throw std::invalid_argument(
        "--tls, --ca and --password are for another's server. Name it with --server.");
  }
  const std::vector<BotType> entries = read_entries(options.entries);
  const std::vector<Pairing> pairings = pairings_for(options, entries.size());
  std::vector<std::string> names(entries.size());
  std::transform(entries.begin(), entries.end(), names.begin(),
                 [](const BotType& entry) { return entry.name; });
  const ResultsFolder folder(options.out, names);

  const int jobs = jobs_for(options);
  std::optional<LocalServer> own_server;
  if (!options.server) tournament.server.address = own_server.emplace((jobs + 1) / 2).address();
  prepare(tournament, options);
  const TournamentResult result = play_all(tournament, entries, pairings, jobs, folder);

  if (!result.games.empty()) {
    const std::vector<EntryStanding> standings = standings_of(names, result.games);
    const std::string part =
        result.games.size() < pairings.size() ? fmt::format("Stopped after {} of ", result.games.size()) : "";
    fmt::print("{}{} games of {}, on seeds {} to {}\n\n{}", part, pairings.size(), tournament.settings.mode(),
               pairings.front().seed, pairings.back().seed, standings_table(standings));
    std::fflush(stdout);
    folder.write_tables(standings, result.games);
    fmt::print(stderr, "\nResults are in {}\n", printable(folder.path().string()));
  }
  if (!result.failure.empty()) throw std::runtime_error(result.failure);
  return result.signal == 0 ? 0 : 128 + result.signal;
}

}  // namespace snakepit::client::bot
