// The terminal, through curses. The destructor restores its modes.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "client/terminal/looks.hpp"
#include "client/ui/menu.hpp"

struct screen;

namespace snakepit::client::tui {

// From a keypad in application mode. Otherwise its digits arrive as any others do.
struct KeypadDigit {
  char digit;
};

// A key with no character of its own, or one character as UTF-8.
using Keystroke = std::variant<Key, std::string, KeypadDigit>;

class Terminal {
 public:
  // Throws std::runtime_error with one line if there is no terminal that can show a game.
  Terminal();
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  Theme theme() const { return theme_; }
  Canvas blank_canvas() const;
  void show(const Canvas& canvas) const;

  // The next keystroke that has come. It does not wait.
  std::optional<Keystroke> read() const;
  bool hung_up() const;

  // For Ctrl-Z: gives the terminal back and stops the process. It returns when the shell resumes it.
  void suspend() const;

 private:
  screen* screen_ = nullptr;
  Theme theme_;
};

}  // namespace snakepit::client::tui
