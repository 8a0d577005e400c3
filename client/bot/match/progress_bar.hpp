// Progress on stderr: a bar that redraws itself on a terminal, and a line for each tenth anywhere else.
#pragma once

#include <fmt/format.h>
#include <unistd.h>

#include <string>

#include "common/protocol/basics.hpp"

namespace snakepit::client::bot::match {

class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total) : total_(total) {
    if (terminal_) show(0);
  }
  ~ProgressBar() {
    if (terminal_) write(fmt::format("\r{:{}}\r", "", widest_));
  }

  void show(std::size_t done) {
    if (!terminal_ && done * 10 / total_ == (done - 1) * 10 / total_) return;
    const std::size_t filled = done * kBarColumns / total_;
    std::string line = fmt::format("[{}{}] {}/{} games", std::string(filled, '#'),
                                   std::string(kBarColumns - filled, '.'), done, total_);
    if (done > 0 && done < total_) {
      const auto left =
          std::chrono::ceil<Seconds>((Clock::now() - started_) / done * (total_ - done)).count();
      line += fmt::format(", {}:{:02} left", left / 60, left % 60);
    }
    widest_ = std::max(widest_, line.size());
    write(terminal_ ? fmt::format("\r{:{}}", line, widest_) : line + "\n");
  }

 private:
  static constexpr std::size_t kBarColumns = 30;

  // Unlike fmt::print, it does not throw if the terminal has gone.
  static void write(const std::string& text) { std::fputs(text.c_str(), stderr); }

  std::size_t total_;
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  Time started_ = Clock::now();
  std::size_t widest_ = 0;
};

}  // namespace snakepit::client::bot::match
