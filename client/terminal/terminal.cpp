#include "client/terminal/terminal.hpp"

// Its macros would take words such as `move` and `erase` from the files that share a unity build with this.
#define NCURSES_NOMACROS
#include <curses.h>
#include <fmt/format.h>
#include <langinfo.h>
#include <termios.h>
#include <unistd.h>
#include <utf8proc.h>

#include <clocale>
#include <csignal>
#include <memory>

#include "common/base/text.hpp"

namespace snakepit::client::tui {
namespace {

constexpr wint_t kEscape = 27;
constexpr int kMaxColumns = 600;
constexpr int kMaxRows = 270;
constexpr int kEscapeDelayMs = 25;

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Colours start_colours() {
  if (!variable("NO_COLOR").empty() || !has_colors() || start_color() == ERR) return Colours::None;
  use_default_colors();
  // A direct-colour terminal takes numbers above 7 for RGB.
  return COLORS == 256 ? Colours::Full : Colours::Eight;
}

// The nearest of the basic eight. Greys become the terminal's own text colour, which suits its background.
int basic_colour(Colour colour) {
  if (colour < 16 || colour > 231) return -1;
  const std::array<int, 3> levels{(colour - 16) / 36, (colour - 16) / 6 % 6, (colour - 16) % 6};
  const auto [least, most] = std::minmax({levels[0], levels[1], levels[2]});
  int basic = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) basic |= 2 * levels[i] >= least + most ? 1 << i : 0;
  // The basic blue is hard to see on black.
  return least == most ? -1 : basic == COLOR_BLUE ? COLOR_CYAN : basic;
}

short pair_of(Style style, Colours colours) {
  if (colours == Colours::None) return 0;
  const int pair =
      colours == Colours::Full ? alloc_pair(style.ink, style.paper) : alloc_pair(basic_colour(style.ink), -1);
  return static_cast<short>(std::max(pair, 0));
}

// By the last character of an escape sequence: arrows with any modifier, and the keypad in application mode.
std::optional<Keystroke> sequence_key(std::string_view sequence) {
  constexpr std::array kArrowKeys{Key::Up, Key::Down, Key::Right, Key::Left};
  if (sequence.size() < 3) return std::nullopt;
  const char last = sequence.back();
  if (last >= 'A' && last <= 'D') return kArrowKeys[last - 'A'];
  if (last >= 'a' && last <= 'd') return kArrowKeys[last - 'a'];  // rxvt, with Shift or Ctrl.
  if (sequence[1] == 'O' && last >= 'p' && last <= 'y')
    return KeypadDigit{static_cast<char>('0' + last - 'p')};
  return std::nullopt;
}

std::optional<Keystroke> function_key(wint_t code) {
  switch (code) {
    case KEY_UP: return Key::Up;
    case KEY_RIGHT: return Key::Right;
    case KEY_DOWN: return Key::Down;
    case KEY_LEFT: return Key::Left;
    case KEY_ENTER: return Key::Accept;
    case KEY_BACKSPACE: return Key::Erase;
    case KEY_F(1): return Key::Help;
    default: break;
  }
  // The Linux console's F2 to F4 end like arrows.
  if (code >= KEY_F(0) && code <= KEY_F(63)) return std::nullopt;
  const std::unique_ptr<char, void (*)(void*)> sequence(keybound(static_cast<int>(code), 0), std::free);
  return sequence ? sequence_key(sequence.get()) : std::nullopt;
}

// A sequence that terminfo does not list must not arrive as Escape and some letters.
std::optional<Keystroke> after_escape() {
  wint_t next = 0;
  const int kind = get_wch(&next);
  if (kind != OK || (next != '[' && next != 'O')) {
    if (kind == OK) unget_wch(static_cast<wchar_t>(next));
    if (kind == KEY_CODE_YES) ungetch(static_cast<int>(next));
    return Key::Back;
  }
  const auto introducer = static_cast<char>(next);
  while (get_wch(&next) == OK && next < '@') continue;
  return sequence_key(std::string{'\x1b', introducer, static_cast<char>(next)});
}

std::optional<Keystroke> character_key(wint_t code) {
  switch (code) {
    case '\n':
    case '\r': return Key::Accept;
    case '\t': return Key::Next;
    case '\b':
    case 127: return Key::Erase;
    case kEscape: return after_escape();
    case 'L' & 0x1f: clearok(curscr, true); return std::nullopt;
    default: break;
  }
  if (code < ' ') return std::nullopt;
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  return std::string(bytes.begin(), bytes.begin() + size);
}

// Otherwise Ctrl-S, which is next to the steering keys, would freeze the screen while the game runs on.
void disable_flow_control() {
  termios modes{};
  if (tcgetattr(STDIN_FILENO, &modes) != 0) return;
  modes.c_iflag &= ~static_cast<tcflag_t>(IXON);
  tcsetattr(STDIN_FILENO, TCSANOW, &modes);
  def_prog_mode();
}

// A script that started the game stops first, and the shell takes the terminal while it is being restored.
void restore_terminal() {
  const auto before = std::signal(SIGTTOU, SIG_IGN);
  endwin();
  std::signal(SIGTTOU, before);
}

}  // namespace

Terminal::Terminal() {
  if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
    throw std::runtime_error(
        "this needs a terminal. Run it in one (with docker, add -it), or use snakepit-bot watch.");
  }
  std::setlocale(LC_CTYPE, "");
  screen_ = newterm(nullptr, stdout, stdin);
  // Debian's base system does not know recent terminals such as kitty and foot, which all emulate xterm.
  if (screen_ == nullptr && !variable("TERM").empty()) screen_ = newterm("xterm-256color", stdout, stdin);
  if (screen_ == nullptr || tigetstr("cup") == nullptr) {
    if (screen_ != nullptr) {
      endwin();
      delscreen(screen_);
    }
    throw std::runtime_error(fmt::format("cannot draw on a terminal of type '{}'. Try TERM=xterm-256color.",
                                         printable(variable("TERM"))));
  }
  // The Linux console's font lacks most of the shapes.
  theme_ = {start_colours(),
            std::string_view(nl_langinfo(CODESET)) == "UTF-8" && variable("TERM") != "linux"};
  cbreak();
  noecho();
  curs_set(0);
  keypad(stdscr, true);
  nodelay(stdscr, true);
  set_escdelay(kEscapeDelayMs);
  typeahead(-1);
  disable_flow_control();
}

Terminal::~Terminal() {
  restore_terminal();
  delscreen(screen_);
}

Canvas Terminal::blank_canvas() const {
  // A visitor over ssh can claim any size.
  return {std::min(COLS, kMaxColumns), std::min(LINES, kMaxRows)};
}

void Terminal::show(const Canvas& canvas) const {
  std::vector<cchar_t> line;
  for (int y = 0; y < canvas.area().height; ++y) {
    line.clear();
    for (int x = 0; x < canvas.area().width; ++x) {
      const Glyph& glyph = canvas.at(x, y);
      if (glyph.columns == 0) continue;
      const attr_t attributes =
          (glyph.style.bold ? A_BOLD : A_NORMAL) | (glyph.style.reverse ? A_REVERSE : A_NORMAL);
      setcchar(&line.emplace_back(), glyph.characters.data(), attributes,
               pair_of(glyph.style, theme_.colours), nullptr);
    }
    mvadd_wchnstr(y, 0, line.data(), static_cast<int>(line.size()));
  }
  refresh();
}

std::optional<Keystroke> Terminal::read() const {
  wint_t code = 0;
  for (int kind = get_wch(&code); kind != ERR; kind = get_wch(&code)) {
    if (kind == OK) {
      if (auto keystroke = character_key(code)) return keystroke;
    } else if (auto keystroke = function_key(code)) {
      return keystroke;
    }
  }
  return std::nullopt;
}

bool Terminal::hung_up() const { return isatty(STDIN_FILENO) == 0; }

void Terminal::suspend() const {
  restore_terminal();
  struct sigaction stop {};
  struct sigaction handler {};
  stop.sa_handler = SIG_DFL;
  sigaction(SIGTSTP, &stop, &handler);
  std::raise(SIGTSTP);
  sigaction(SIGTSTP, &handler, nullptr);
  refresh();
}

}  // namespace snakepit::client::tui
