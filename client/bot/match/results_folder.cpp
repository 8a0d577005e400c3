#include "client/bot/match/results_folder.hpp"

#include <fmt/format.h>

#include <fstream>

#include "common/base/text.hpp"

namespace snakepit::client::bot {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFileWordBytes = 80;

[[noreturn]] void cannot_write_results(const fs::path& path, std::error_code error) {
  throw std::runtime_error(
      fmt::format("cannot write {}: {}. Choose another folder with --out.", path.string(), error.message()));
}

// PlayerConfig of a file name that needs no quoting and cannot lead to another folder.
std::string file_word(const std::string& name) {
  std::string word = printable(name.substr(0, kMaxFileWordBytes));
  const auto needs_escape = [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; };
  std::replace_if(word.begin(), word.end(), needs_escape, '_');
  return word;
}

std::string_view name_of(Ending ending) {
  switch (ending) {
    case Ending::Played: return "played";
    case Ending::TickLimit: return "tick_limit";
    case Ending::Forfeit: return "forfeit";
  }
  return "unknown";
}

}  // namespace

ResultsFolder::ResultsFolder(fs::path path, std::vector<std::string> names)
    : path_(std::move(path)), names_(std::move(names)) {
  std::error_code error;
  if (path_.empty()) {
    for (int number = 1; !made_ && (!error || error == std::errc::file_exists); ++number) {
      path_ = fmt::format("match-{}", number);
      made_ = fs::create_directory(path_, error);
    }
  } else {
    made_ = fs::create_directories(path_, error);
  }
  if (error) cannot_write_results(path_, error);
  if (!fs::is_empty(path_)) {
    throw std::runtime_error(fmt::format("{} is not empty. Give --out a new folder.", path_.string()));
  }
}

ResultsFolder::~ResultsFolder() {
  std::error_code not_empty;
  if (made_) fs::remove(path_, not_empty);
}

void ResultsFolder::write_game(const Pairing& pairing, const GameRecord& record) const {
  if (!record.replay.empty()) write(replay_name(pairing), record.replay);
  for (std::size_t seat = 0; seat < record.logs.size(); ++seat) {
    if (record.logs[seat].empty()) continue;
    const std::string entry = file_word(names_[pairing.entries[seat]]);
    write(fmt::format("logs/{}-{:04}-{}.log", entry, pairing.number, "ab"[seat]), record.logs[seat]);
  }
}

void ResultsFolder::write_tables(std::span<const EntryStanding> standings,
                                 std::span<const PlayedGame> games) const {
  std::string text = "rank,entry,games,wins,draws,losses,win_rate,low_95,high_95,forfeits,timeouts\n";
  for (const EntryStanding& entry : standings) {
    const Interval interval = wilson_interval(entry.wins, entry.games);
    text += fmt::format("{},{},{},{},{},{},{:.4f},{:.4f},{:.4f},{},{}\n", entry.rank, csv_field(entry.name),
                        entry.games, entry.wins, entry.draws, entry.losses(), entry.win_rate(), interval.low,
                        interval.high, entry.forfeits, entry.timeouts);
  }
  write("standings.csv", text);

  text =
      "game,seed,a,b,winner,ending,ticks,"
      "a_length,a_score,a_death,a_timeouts,a_error,b_length,b_score,b_death,b_timeouts,b_error,replay\n";
  for (const PlayedGame& game : games) text += game_row(game);
  write("games.csv", text);
}

std::string ResultsFolder::game_row(const PlayedGame& game) const {
  const Pairing& pairing = game.pairing;
  const Outcome& outcome = game.outcome;
  const auto entry = [&](SeatId seat) { return csv_field(names_[pairing.entries[seat]]); };
  std::string row =
      fmt::format("{},{},{},{},{},{},{},", pairing.number, pairing.seed, entry(0), entry(1),
                  outcome.winner ? entry(*outcome.winner) : "", name_of(outcome.ending), outcome.ticks);
  for (const Side& side : outcome.sides) {
    row += fmt::format("{},{},{},{},{},", side.length, side.score,
                       side.death == Cause::None ? "" : name_of(side.death), side.timeouts,
                       csv_field(side.fatal_error));
  }
  return row + (outcome.ticks > 0 ? replay_name(pairing) : "") + "\n";
}

std::string ResultsFolder::replay_name(const Pairing& pairing) const {
  return fmt::format("replays/{:04}-{}-vs-{}.replay", pairing.number, file_word(names_[pairing.entries[0]]),
                     file_word(names_[pairing.entries[1]]));
}

void ResultsFolder::write(const std::string& name, const std::string& contents) const {
  const fs::path file = path_ / name;
  std::error_code error;
  fs::create_directory(file.parent_path(), error);
  if (error) cannot_write_results(file, error);
  std::ofstream stream(file, std::ios::binary);
  stream << contents;
  stream.close();
  if (!stream) cannot_write_results(file, {errno, std::generic_category()});
}

std::string csv_field(std::string_view text) {
  std::string context = text.find_first_of("=+-@") == 0 ? "'" : "";
  for (const char c : text) context.append(c == '"' ? 2 : 1, c);
  return context.find_first_of(",;\"") == std::string::npos ? context : '"' + context + '"';
}

}  // namespace snakepit::client::bot
