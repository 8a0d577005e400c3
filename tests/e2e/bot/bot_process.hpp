// snakepit-bot as a user runs it, and ways to read what it prints.
#pragma once

#include <sstream>

#include "tests/support/process.hpp"

namespace snakepit::client::bot {

class BotProcess : public Process {
 public:
  explicit BotProcess(const Arguments& arguments) : Process(command_for(arguments)) {}

  bool prints(std::string_view text) {
    return eventually([&] { return output().find(text) != std::string::npos; });
  }
  bool says(std::string_view text) {
    return eventually([&] { return errors().find(text) != std::string::npos; });
  }

 private:
  static Arguments command_for(Arguments arguments) {
    arguments.insert(arguments.begin(), built("snakepit-bot"));
    return arguments;
  }
};

// Whole lines only, since the writer may be part way through one.
inline std::vector<std::string> whole_lines(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text.substr(0, text.rfind('\n') + 1));
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

inline int number_after(const std::string& text, std::string_view label) {
  const std::size_t found = text.find(label);
  return found == std::string::npos ? -1 : std::atoi(text.c_str() + found + label.size());
}

inline std::string example_script(const std::string& name) {
  return SNAKEPIT_SOURCE_DIR "/client/bot/examples/" + name;
}

}  // namespace snakepit::client::bot
