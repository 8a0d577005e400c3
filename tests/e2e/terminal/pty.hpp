// A shell in a real pseudo-terminal, and the screen that a person would see there.
#pragma once

#include <termios.h>

#include <optional>

#include "tests/support/process.hpp"

struct VTerm;

namespace snakepit::client {

struct ScreenPlace {
  int x = 0;
  int y = 0;
};

#define ASSERT_SOON(pty, condition) ASSERT_TRUE(eventually([&] { return condition; })) << (pty).screen()
#define ASSERT_SHOWS(pty, text) ASSERT_SOON(pty, (pty).find(text).has_value())

// The shell is `sh`, which has job control but, unlike bash, never mends a terminal after a program.
// Its prompt is the last exit status, as in "[0]$".
class Pty {
 public:
  // 80 by 24. `environment` holds NAME=value to add; by default there is UTF-8 but no colour.
  explicit Pty(const Arguments& environment = {"LANG=C.UTF-8", "NO_COLOR=1"});
  ~Pty();
  Pty(const Pty&) = delete;
  Pty& operator=(const Pty&) = delete;

  // Runs the terminal client with these arguments, as the shell reads them.
  void run(const std::string& arguments);
  void type(std::string_view keys) const;
  void resize(int columns, int rows);
  // Of the job in the foreground.
  void signal(int number) const;

  // All of these first take in what has been printed.
  std::string screen();
  // In columns, so it is right after wide characters too.
  std::optional<ScreenPlace> find(std::string_view text);
  bool coloured();
  // The shell's screen, a visible cursor, and the modes that the terminal began with.
  bool restored();

  const std::string& printed() const { return printed_; }
  const Scratch& home() const { return home_; }

 private:
  void take_output();

  Scratch home_;
  VTerm* terminal_;
  int master_ = -1;
  pid_t shell_ = 0;
  termios first_modes_{};
  std::string printed_;
  bool alternate_screen_ = false;
  bool cursor_visible_ = true;
};

}  // namespace snakepit::client
