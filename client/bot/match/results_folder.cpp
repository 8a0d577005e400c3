#include "client/bot/match/results_folder.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "common/base/csv.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot::match {
namespace {

namespace fs = std::filesystem;

// For all the entries in one file's name.
constexpr std::size_t kMaxFileWordBytes = 160;

[[noreturn]] void cannot_write_results(const fs::path& path, std::error_code error) {
  throw std::runtime_error(
      fmt::format("cannot write {}: {}. Choose another folder with --out.", path.string(), error.message()));
}

// Part of a file name that needs no quoting and cannot lead to another folder.
std::string file_word(const std::string& name, std::size_t entries = 2) {
  std::string word = printable(name.substr(0, kMaxFileWordBytes / entries));
  const auto needs_escape = [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; };
  std::replace_if(word.begin(), word.end(), needs_escape, '_');
  return word;
}

char letter_of(std::size_t seat) { return static_cast<char>('a' + seat); }

std::string side_fields(const contest::Side& side) {
  return fmt::format("{},{},{},{},{}", side.length, side.score,
                     side.death == Cause::None ? "" : name_of(side.death), side.timeouts,
                     csv_field(side.fatal_error));
}

std::string games_header(std::size_t seats) {
  std::string text(kCsvByteOrderMark);
  text +=
      "game,seed,a,b,winner,ending,ticks,"
      "a_length,a_score,a_death,a_timeouts,a_error,b_length,b_score,b_death,b_timeouts,b_error,replay,"
      "a_place,b_place";
  for (std::size_t seat = 2; seat < seats; ++seat) {
    text +=
        fmt::format(",{0},{0}_length,{0}_score,{0}_death,{0}_timeouts,{0}_error,{0}_place", letter_of(seat));
  }
  return text + "\n";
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

void ResultsFolder::write_game(const contest::Pairing& pairing, const contest::GameRecord& record) {
  if (!record.replay.empty()) write(replay_name(pairing), record.replay);
  for (std::size_t seat = 0; seat < record.logs.size(); ++seat) {
    if (record.logs[seat].empty()) continue;
    const std::string entry = file_word(names_[pairing.entries[seat]]);
    write(fmt::format("logs/{}-{:04}-{}.log", entry, pairing.number, letter_of(seat)), record.logs[seat]);
  }
  const std::lock_guard lock(games_mutex_);
  if (!games_.is_open()) {
    games_.open(path_ / "games.csv", std::ios::binary);
    games_ << games_header(pairing.entries.size());
  }
  games_ << game_row({pairing, record.outcome}) << std::flush;
  if (!games_) cannot_write_results(path_ / "games.csv", {errno, std::generic_category()});
}

void ResultsFolder::write_tables(std::span<const contest::EntryStanding> standings,
                                 std::span<const contest::PlayedGame> games) const {
  std::string text(kCsvByteOrderMark);
  text +=
      "rank,entry,games,wins,draws,losses,win_rate,low_95,high_95,forfeits,timeouts,"
      "rating,rating_low_95,rating_high_95,mean_place,mean_ticks\n";
  for (const contest::EntryStanding& entry : standings) {
    const contest::Interval interval = contest::wilson_interval(entry.wins, entry.games);
    text += fmt::format("{},{},{},{},{},{},{:.4f},{:.4f},{:.4f},{},{},", entry.rank, csv_name(entry.name),
                        entry.games, entry.wins, entry.draws, entry.losses(), entry.win_rate(), interval.low,
                        interval.high, entry.forfeits, entry.timeouts);
    const contest::Rating& rating = entry.rating;
    text += fmt::format("{:.0f},{:.0f},{:.0f},{:.2f},{:.1f}\n", rating.value, rating.value - rating.margin,
                        rating.value + rating.margin, entry.mean(entry.places), entry.mean(entry.ticks));
  }
  write("standings.csv", text);

  if (games.empty()) return;
  text = games_header(games.front().pairing.entries.size());
  for (const contest::PlayedGame& game : games) text += game_row(game);
  // The rows are put in order under another name, so that the file is whole at every moment.
  write("games.csv.new", text);
  fs::rename(path_ / "games.csv.new", path_ / "games.csv");
}

std::string ResultsFolder::game_row(const contest::PlayedGame& game) const {
  const contest::Pairing& pairing = game.pairing;
  const contest::Outcome& outcome = game.outcome;
  const std::vector<contest::Side>& sides = outcome.sides;
  const auto entry = [&](std::size_t seat) { return csv_name(names_[pairing.entries[seat]]); };
  const bool solo = sides.size() == 1;
  std::string row =
      fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}", pairing.number, pairing.seed, entry(0),
                  solo ? "" : entry(1), outcome.winner ? entry(*outcome.winner) : "", name_of(outcome.ending),
                  outcome.ticks, side_fields(sides[0]), solo ? ",,,," : side_fields(sides[1]),
                  outcome.ticks > 0 ? replay_name(pairing) : "", sides[0].place,
                  solo ? "" : std::to_string(sides[1].place));
  for (std::size_t seat = 2; seat < sides.size(); ++seat) {
    row += fmt::format(",{},{},{}", entry(seat), side_fields(sides[seat]), sides[seat].place);
  }
  return row + "\n";
}

std::string ResultsFolder::replay_name(const contest::Pairing& pairing) const {
  const std::size_t words = std::max<std::size_t>(pairing.entries.size(), 2);
  std::string name = fmt::format("replays/{:04}", pairing.number);
  for (std::size_t seat = 0; seat < pairing.entries.size(); ++seat) {
    name += (seat == 0 ? "-" : "-vs-") + file_word(names_[pairing.entries[seat]], words);
  }
  return name + ".replay";
}

std::string ResultsFolder::read_replay(const contest::Pairing& pairing) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path_ / replay_name(pairing), std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

void ResultsFolder::write(const std::string& name, const std::string& contents) const {
  const fs::path file = path_ / name;
  std::error_code error;
  fs::create_directory(file.parent_path(), error);
  if (error) cannot_write_results(file, error);
  write_result_file(file, contents);
}

void write_result_file(const fs::path& file, const std::string& contents) {
  std::ofstream stream(file, std::ios::binary);
  stream << contents;
  stream.close();
  if (!stream) cannot_write_results(file, {errno, std::generic_category()});
}

}  // namespace snakepit::client::bot::match
