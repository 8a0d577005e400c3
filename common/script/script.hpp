// A Lua script that steers one snake. Nothing that it does can hang or harm the program that runs it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/protocol/basics.hpp"
#include "common/script/lint.hpp"
#include "common/view/view.hpp"

namespace snakepit::script {

class RealPosition;
class Sandbox;

// For all of a script's work that cannot be counted in instructions, such as a pattern that backtracks.
constexpr Seconds kScriptTimeReserve{1};

constexpr std::size_t kMaxScriptBytes = 1024 * 1024;

struct ScriptFile {
  std::string name;  // What errors call it.
  std::string text;
};

// Scripts share nothing, so any number may run, each on one thread at a time.
class Script {
 public:
  // Runs the file's top level. If that fails, error() says so.
  Script(const ScriptFile& file, std::uint64_t seed, Seconds time_reserve = kScriptTimeReserve);
  ~Script();

  // Calls the script's move(board). Nothing means straight on. The seat's snake must be on the board.
  std::optional<Direction> move(const View& view, SeatId seat);

  // Empty until the script fails, then one printable line, "file:line: cause". It never runs again.
  const std::string& error() const { return error_; }

  // Likely slips that do not stop the script, each as "file:line: advice". They are those that the latest
  // call came upon, or before any call those of the source and its top level.
  std::vector<std::string> warnings() const;

  // What the latest call printed, or the top level before any call, as printable lines.
  std::vector<std::string> printed() const;

 private:
  void warn_of_missed_cell();
  // These two are for the sandbox's error.
  int error_line() const;
  std::string advice_for_failure() const;
  void set_error(const std::string& advice);

  std::string file_name_;
  std::vector<Warning> warnings_;
  std::size_t warnings_before_call_ = 0;
  std::string error_;
  std::unique_ptr<RealPosition> position_;
  std::unique_ptr<Sandbox> sandbox_;
};

}  // namespace snakepit::script
