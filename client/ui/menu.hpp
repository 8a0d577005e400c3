// Keys, screens and menus, as the terminal and the window see them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/grid/snake_look.hpp"

namespace snakepit::client {

// The first six reach every screen, so they are enough for a gamepad.
enum class Key {
  Up,
  Right,
  Down,
  Left,
  Accept,  // Enter or space. In a game: play again, or be ready. In a replay: pause.
  Back,    // Escape. In a game it opens the room's menu.
  Erase,   // Backspace.
  Next,    // Tab: the next row, or the next snake to follow.
  Again,
  Pause,
  Start,
  Watch,
  StepBack,
  StepForward,
  Chat,
  Players,
  Look,
  Results,
  Save,
  Hello,  // The four emotes, in the order of pb::Emote.
  Nice,
  Oops,
  GoodGame,
  Help,
  Quit,
};

enum class Screen {
  // Drawn from menu().
  Connecting,  // Connecting or joining. Its menu is one Note.
  NoServer,    // Play alone, host a game, or join a server.
  Title,
  NameEntry,
  AddressEntry,
  PasswordEntry,  // The server's.
  RoomEntry,      // A room by name, and its password.
  Account,        // Renaming, and codes for other devices.
  Question,       // Its text, and an Action for each answer.
  RoomForm,
  RoomMenu,    // The room's menu, over a game.
  GuestEntry,  // The name of a second player.
  Players,
  Member,  // What can be done about one player.
  HostControls,
  Look,  // Colour, pattern and team.
  Results,
  Invite,  // The room's code, its link and the link's QR code.
  Leaderboard,
  Replays,
  // Drawn from legend.hpp.
  Help,
  // Drawn from scene().
  Game,
  Chat,  // With the one Text row of menu().
  Replay,
};

constexpr bool is_entry(Screen screen) {
  return screen == Screen::NameEntry || screen == Screen::AddressEntry || screen == Screen::PasswordEntry ||
         screen == Screen::RoomEntry;
}

struct KeyHint {
  std::string keys;  // The App drops a hint that has none.
  std::string action;
};

// A small picture of a snake.
struct Swatch {
  SeatId seat = 0;
  SnakeLook look;
  TeamId team = 0;
  bool own = false;
};

struct Row {
  enum class Kind {
    Action,   // A label, and perhaps a value.
    Choice,   // A label and a value that Left and Right change.
    Text,     // A label and a value that is typed, with the caret at its end.
    Heading,  // The titles of the Records below. It cannot be selected.
    Record,   // A line of a table.
    Note,     // One cell of prose. It cannot be selected.
  };

  Kind kind = Kind::Action;
  std::vector<std::string> cells;  // Printable. ASCII, but for what people and servers have named.
  std::string detail;              // A sentence to show while the row is selected.
  bool yours = false;              // Your score or your suspended game: make it stand out.
  std::optional<Swatch> swatch;    // To draw beside the cells.

  // For the App; front ends ignore these.
  std::string id;  // Keeps the selection on this row when the list changes.
  std::function<void(Key)> press;
  std::function<void(std::string_view)> type;
  std::function<void()> on_select;  // The selection has moved here.

  bool selectable() const { return kind != Kind::Heading && kind != Kind::Note; }
  bool in_table() const { return kind == Kind::Heading || kind == Kind::Record; }
};

struct PodiumStep {
  int place = 0;  // 1 to 3. Equal results share one.
  std::string name;
  std::string points;
  Swatch swatch;
};

// There may be more rows than fit: scroll to keep the selected one in sight.
struct Menu {
  std::string title;
  std::vector<Row> rows;
  std::size_t selected = 0;
  std::vector<KeyHint> hints;
  std::string text;                // A paragraph to show over the rows.
  std::vector<std::string> lines;  // Under it, a line each.
  std::string code;                // Under those, large: something to read off and type elsewhere.
  std::vector<PodiumStep> podium;  // The winner first, and at most three.
  std::string link;                // To show as text and as a QR code, in place of rows.
};

// The cells of one column of a menu's Records.
std::vector<std::string_view> column_of(const std::vector<Row>& rows, std::size_t column);

Row note_row(std::string text);
// Accept calls `act`.
Row action_row(std::vector<std::string> cells, std::string detail, const std::function<void()>& act);
// Left and Right call `change` with -1 and 1. Accept calls `submit`.
Row choice_row(std::vector<std::string> cells, std::string detail, const std::function<void(int)>& change,
               const std::function<void()>& submit);
// Shows "on" or "off". Left, Right and Accept all call `flip`.
Row switch_row(std::string label, bool on, std::string detail, const std::function<void()>& flip);
// A field that edits `text`, which must outlive it.
Row text_row(std::string label, std::string& text, std::string detail, const std::function<void()>& submit);
// The same, showing a star for each character.
Row password_row(std::string label, std::string& text, std::string detail,
                 const std::function<void()>& submit);
// A name from a server, fit for a cell.
std::string cell_text(std::string_view text);
// Cuts from the middle, since long names often differ only in a number at the end.
// If that would look like one of `others`, it drops the start that they share.
std::string shortened(std::string_view name, int columns, const std::vector<std::string_view>& others = {});
// A sentence from a server, fit for a notice.
std::string error_text(std::string_view text);

// Changes a text field, up to a limit that no name or address reaches.
void type_into(std::string& text, std::string_view typed);
void erase_last_character(std::string& text);

// The index `step` places on from `index`, round the ends.
std::size_t cycled(std::size_t index, int step, std::size_t count);

constexpr bool steers(Key key) { return key <= Key::Left; }

// -1 for Left, 1 for Right, else 0.
constexpr int sideways(Key key) { return key == Key::Left ? -1 : key == Key::Right ? 1 : 0; }

}  // namespace snakepit::client
