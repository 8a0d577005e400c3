// Live progress on stderr: one line that rewrites itself on a terminal, and a line now and then in a log.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include "common/protocol/basics.hpp"

namespace snakepit::client::load {

class ProgressLine {
 public:
  ~ProgressLine() { erase(); }

  void show(std::string_view line) {
    const Time now = Clock::now();
    if (now - shown_at_ < (terminal_ ? Millis(100) : Seconds(10))) return;
    shown_at_ = now;
    // Wrapping is off meanwhile, since a wrapped line cannot be rewritten.
    write(fmt::format(fmt::runtime(terminal_ ? "\r\x1b[K\x1b[?7l{}\x1b[?7h" : "{}\n"), line));
  }

  // A line that stays.
  void say(std::string_view line) const {
    erase();
    write(fmt::format("{}\n", line));
  }

 private:
  // Unlike fmt::print, it does not throw if the terminal has gone.
  static void write(const std::string& text) { std::fputs(text.c_str(), stderr); }

  void erase() const {
    if (terminal_) write("\r\x1b[K");
  }

  bool terminal_ = isatty(STDERR_FILENO) != 0;
  Time shown_at_ = Clock::now();
};

}  // namespace snakepit::client::load
