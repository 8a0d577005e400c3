// The files that a contest leaves: two CSV tables, a replay of each game, and what each script printed.
#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>

#include "common/contest/game_recorder.hpp"
#include "common/contest/standings.hpp"

namespace snakepit::client::bot::match {

// Every call throws std::runtime_error with a line that names the file and the cause.
class ResultsFolder {
 public:
  // It must be new or empty, so that two contests never mix. With no path it is the first free match-N.
  ResultsFolder(std::filesystem::path path, std::vector<std::string> names);
  ~ResultsFolder();  // Removes the folder if this object made it and it is still empty.

  const std::filesystem::path& path() const { return path_; }

  // It adds the game's row to games.csv at once. Safe from several threads.
  void write_game(const contest::Pairing& pairing, const contest::GameRecord& record);
  // At the end. It also puts games.csv in the order of `games`.
  void write_tables(std::span<const contest::EntryStanding> standings,
                    std::span<const contest::PlayedGame> games) const;

  std::string replay_name(const contest::Pairing& pairing) const;  // From the folder.
  std::string read_replay(const contest::Pairing& pairing) const;

 private:
  std::string game_row(const contest::PlayedGame& game) const;
  void write(const std::string& name, const std::string& contents) const;

  std::filesystem::path path_;
  std::vector<std::string> names_;
  bool made_ = false;
  std::mutex games_mutex_;
  std::ofstream games_;
};

void write_result_file(const std::filesystem::path& file, const std::string& contents);

}  // namespace snakepit::client::bot::match
