#include "client/bot/entries/program.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>
#include <system_error>

#include "client/bot/entries/board_json.hpp"
#include "client/bot/entries/child_process.hpp"
#include "common/base/text.hpp"
#include "common/script/sandbox.hpp"

namespace snakepit::client::bot::entries {
namespace {

// The first move may take until this long after the launch, since an interpreter has to load.
constexpr Duration kStartUpTime = Seconds(5);
constexpr std::size_t kMaxProgramLineBytes = 4096;

// Removes the first whole line from `text`. A longer line than the limit is taken in pieces.
std::optional<std::string> take_line(std::string& text) {
  const std::size_t end = std::min(text.find('\n'), kMaxProgramLineBytes);
  if (end >= text.size()) return std::nullopt;
  std::string line = text.substr(0, end);
  text.erase(0, text[end] == '\n' ? end + 1 : end);
  if (line.ends_with('\r')) line.pop_back();
  std::replace(line.begin(), line.end(), '\t', ' ');
  return line;
}

std::optional<Direction> move_in(std::string_view line) {
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
  return direction_named(ascii_lower(trim_spaces(line)));
}

bool is_one_word(std::string_view line) {
  return !line.empty() && line.size() <= 16 &&
         std::all_of(line.begin(), line.end(), [](unsigned char c) { return std::isalpha(c) != 0; });
}

class ProgramController : public contest::Controller {
 public:
  explicit ProgramController(std::string command) : command_(std::move(command)) {}

  contest::Decision start() override {
    try {
      process_.emplace(command_);
      first_move_deadline_ = Clock::now() + kStartUpTime;
      return {};
    } catch (const std::system_error& error) {
      return {.fatal_error = fmt::format("cannot run {}: {}", printable(command_), error.code().message())};
    }
  }

  contest::Decision move(const contest::Observation& observation) override {
    decision_ = {};
    printed_bytes_ = 0;
    wrong_word_.reset();
    const Time asked = Clock::now();
    const Time deadline = std::max(observation.deadline, std::exchange(first_move_deadline_, {}));
    bool sent = false;
    while ((!decision_.move || maybe_unanswered_ > 0) && !process_->output_closed() &&
           Clock::now() < deadline) {
      // A program that is behind must first take the lines that it has been sent.
      if (!sent && process_->input.empty()) {
        process_->input = json_.line_for(observation.view, observation.seat, observation.game.timeout) + "\n";
        ++unanswered_;
        sent = true;
      }
      process_->transfer(deadline);
      read_lines(sent);
    }
    if (decision_.move) maybe_unanswered_ = 0;
    if (!decision_.move && process_->output_closed()) {
      report_exit();
    } else if (!decision_.move && wrong_word_ && unanswered_ > 0) {
      // Otherwise each later move would be taken for the answer to the line before.
      --unanswered_;
      ++maybe_unanswered_;
      decision_.move_error = fmt::format("'{}' is not a move. Print up, down, left or right.", *wrong_word_);
    } else if (!decision_.move) {
      decision_.move_error =
          fmt::format("no move in {} ms. Print up, down, left or right on a line, and flush the output.",
                      std::chrono::ceil<Millis>(deadline - asked).count());
    }
    return std::move(decision_);
  }

 private:
  // Moves answer requests in order, so only the one that answers the latest counts.
  void read_lines(bool sent) {
    while (const std::optional<std::string> line = take_line(process_->errors)) {
      if (!trim_spaces(*line).empty()) last_error_ = printable(line->substr(0, 200));
      print(*line);
    }
    while (const std::optional<std::string> line = take_line(process_->output)) {
      const std::optional<Direction> move =
          unanswered_ + maybe_unanswered_ > 0 ? move_in(*line) : std::nullopt;
      if (!move) print(*line);
      wrong_word_ = !move && is_one_word(*line) ? line : std::nullopt;
      if (!move) continue;
      --(unanswered_ > 0 ? unanswered_ : maybe_unanswered_);
      if (unanswered_ == 0 && sent) decision_.move = move;
    }
  }

  void print(const std::string& line) {
    if (printed_bytes_ > script::kScriptOutputBytes) return;
    printed_bytes_ += line.size() + 1;
    decision_.printed.push_back(printed_bytes_ > script::kScriptOutputBytes
                                    ? "[the rest of this tick's output is dropped]"
                                    : printable(line));
  }

  void report_exit() {
    const std::string ending = process_->how_it_ended();
    if (!process_->errors.empty() && !process_->errors.ends_with('\n')) process_->errors += '\n';
    read_lines(false);
    decision_.fatal_error =
        fmt::format("{} {}{}{}", printable(command_), ending, last_error_.empty() ? "" : ": ", last_error_);
  }

  std::string command_;
  std::optional<ChildProcess> process_;
  BoardJson json_;
  Time first_move_deadline_;
  int unanswered_ = 0;
  // Requests that got a word that is no move. It may have been a debug print with the move still to come, so
  // the next request waits for that many more moves, or for its deadline, and takes the last.
  int maybe_unanswered_ = 0;
  std::optional<std::string> wrong_word_;  // The latest output, if it looks like an answer but is no move.
  std::string last_error_;
  contest::Decision decision_;
  std::size_t printed_bytes_ = 0;
};

}  // namespace

NameChoices names_for_command(std::string_view command) {
  NameChoices names;
  std::string arguments;
  std::istringstream words{std::string(command)};
  std::error_code unreadable;
  for (std::string word; words >> std::ws && words >> std::quoted(word, words.peek() == '"' ? '"' : '\'');) {
    arguments += " " + word;
    if (!std::filesystem::is_regular_file(word, unreadable)) continue;
    names = names_for_path(word);
    arguments.clear();
  }
  if (!names.empty() && !arguments.empty()) names.push_back(names.front() + printable(arguments));
  names.push_back(printable(trim_spaces(command)));
  return names;
}

contest::BotType program_bot(std::string_view command) {
  const std::string text(trim_spaces(command));
  if (text.empty())
    throw std::invalid_argument("the command is empty. Give one like \"cmd:python3 bot.py\".");
  return {names_for_command(text).front(),
          [text](std::uint64_t) { return std::make_unique<ProgramController>(text); },
          contest::BotType::Runs::AsProgram};
}

}  // namespace snakepit::client::bot::entries
