#include "tests/e2e/terminal/pty.hpp"

#include <fcntl.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vterm.h>

#include <array>
#include <csignal>

namespace snakepit::client {
namespace {

std::string text_within(VTerm* terminal, VTermRect rect) {
  std::array<char, 4096> text{};
  return {text.data(), vterm_screen_get_text(vterm_obtain_screen(terminal), text.data(), text.size(), rect)};
}

VTermRect whole_screen(VTerm* terminal) {
  VTermRect rect{};
  vterm_get_size(terminal, &rect.end_row, &rect.end_col);
  return rect;
}

}  // namespace

Pty::Pty(const Arguments& environment) : terminal_(vterm_new(24, 80)) {
  static const VTermScreenCallbacks kCallbacks{
      .settermprop = [](VTermProp property, VTermValue* value, void* self) {
        if (property == VTERM_PROP_ALTSCREEN)
          static_cast<Pty*>(self)->alternate_screen_ = value->boolean != 0;
        if (property == VTERM_PROP_CURSORVISIBLE)
          static_cast<Pty*>(self)->cursor_visible_ = value->boolean != 0;
        return 1;
      }};
  vterm_set_utf8(terminal_, 1);
  VTermScreen* screen = vterm_obtain_screen(terminal_);
  vterm_screen_enable_altscreen(screen, 1);
  vterm_screen_set_callbacks(screen, &kCallbacks, this);
  vterm_screen_reset(screen, 1);

  Arguments words{"env",
                  "-i",
                  "PATH=" + built("") + ":/usr/bin:/bin",
                  "HOME=" + home_ / "",
                  "USER=ada",
                  "TERM=screen-256color",
                  "PS1=[$?]$ "};
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), {"sh", "-i"});
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  const winsize size{24, 80};
  shell_ = forkpty(&master_, nullptr, nullptr, &size);
  if (shell_ < 0) throw std::system_error(errno, std::generic_category(), "forkpty");
  if (shell_ == 0) {
    execvp("env", pointers.data());
    _exit(127);
  }
  fcntl(master_, F_SETFL, O_NONBLOCK);
  fcntl(master_, F_SETFD, FD_CLOEXEC);
  tcgetattr(master_, &first_modes_);
  eventually([this] { return find("[0]$").has_value(); });
}

Pty::~Pty() {
  signal(SIGKILL);
  kill(shell_, SIGKILL);
  waitpid(shell_, nullptr, 0);
  close(master_);
  vterm_free(terminal_);
}

void Pty::run(const std::string& arguments) { type("snakepit " + arguments + "\n"); }

void Pty::type(std::string_view keys) const {
  if (write(master_, keys.data(), keys.size()) != std::ssize(keys))
    throw std::runtime_error("the pty is full");
}

void Pty::resize(int columns, int rows) {
  take_output();
  vterm_set_size(terminal_, rows, columns);
  const winsize size{static_cast<unsigned short>(rows), static_cast<unsigned short>(columns)};
  ioctl(master_, TIOCSWINSZ, &size);
}

void Pty::signal(int number) const {
  if (const pid_t job = tcgetpgrp(master_); job > 0) kill(-job, number);
}

std::string Pty::screen() {
  take_output();
  std::string text;
  const VTermRect all = whole_screen(terminal_);
  for (int y = 0; y < all.end_row; ++y) {
    std::string line = text_within(terminal_, {y, y + 1, 0, all.end_col});
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::optional<ScreenPlace> Pty::find(std::string_view text) {
  take_output();
  const VTermRect all = whole_screen(terminal_);
  for (int y = 0; y < all.end_row; ++y) {
    int x = 0;
    while (text_within(terminal_, {y, y + 1, x, all.end_col}).find(text) != std::string::npos) ++x;
    if (x > 0) return ScreenPlace{x - 1, y};
  }
  return std::nullopt;
}

bool Pty::coloured() {
  take_output();
  const VTermRect all = whole_screen(terminal_);
  for (int i = 0; i < all.end_row * all.end_col; ++i) {
    VTermScreenCell cell{};
    vterm_screen_get_cell(vterm_obtain_screen(terminal_), {i / all.end_col, i % all.end_col}, &cell);
    if (!VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) || !VTERM_COLOR_IS_DEFAULT_BG(&cell.bg)) return true;
  }
  return false;
}

bool Pty::restored() {
  take_output();
  termios modes{};
  tcgetattr(master_, &modes);
  return !alternate_screen_ && cursor_visible_ && modes.c_lflag == first_modes_.c_lflag &&
         modes.c_iflag == first_modes_.c_iflag && modes.c_oflag == first_modes_.c_oflag;
}

void Pty::take_output() {
  std::array<char, 16384> bytes{};
  for (ssize_t size = 0; (size = read(master_, bytes.data(), bytes.size())) > 0;) {
    printed_.append(bytes.data(), static_cast<std::size_t>(size));
    vterm_input_write(terminal_, bytes.data(), static_cast<std::size_t>(size));
  }
}

}  // namespace snakepit::client
