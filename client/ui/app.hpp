// The whole of a person's client but its input devices and its drawing. A client's loop is:
//
//   loop.wait(...) or loop.poll();  press() and type() what came;  update();  stop if exit();
//   draw scene() if there is one, then menu() or the help over it, then notice().
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "client/cli/command_line.hpp"
#include "client/cli/profile.hpp"
#include "client/ui/menu.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client {

class Loop;
class ReplayPlayer;
class Session;
struct AppState;

enum class Screen {
  // Drawn from menu().
  Connecting,  // Or joining. It has one Note.
  Title,
  NameEntry,
  AddressEntry,
  PasswordEntry,  // The server's.
  RoomEntry,      // A room by name, and its password.
  RoomForm,
  RoomMenu,  // Over a game: ready, start, pause, change the mode, kick, leave.
  Leaderboard,
  Replays,
  // Drawn from legend.hpp.
  Help,
  // Drawn from scene().
  Game,
  Replay,
};

constexpr bool is_entry(Screen screen) {
  return screen == Screen::NameEntry || screen == Screen::AddressEntry || screen == Screen::PasswordEntry ||
         screen == Screen::RoomEntry;
}

// Carries a session to a server for as long as its result lives.
using Dial = std::function<std::shared_ptr<void>(const Destination&, Session&)>;
Dial dial_on(Loop& loop);

std::filesystem::path default_replay_folder();
std::string login_name();

struct AppOptions {
  Dial dial;
  // What follows a first connection or join that fails, and a server that stays lost: an exit with the
  // cause, as suits a shell, or else the address entry or the title with the cause as a notice.
  bool exit_on_failure = true;
  Profile profile{};
  std::filesystem::path replay_folder = default_replay_folder();
  std::string login = login_name();  // The name of one whose profile has none.
  std::function<Time()> now = Clock::now;
};

struct Exit {
  int status = 0;
  std::string line;  // To print once the screen is given back. It may be empty.
};

class App {
 public:
  // Throws std::runtime_error with one line for a bad profile or replay file.
  App(const Launch& launch, AppOptions options);
  ~App();  // Leaves the room. The Loop must outlive this.

  // Called whenever the View of a game or replay has taken a snapshot: the source of sounds and motion.
  // `follows` if it is one delta on from the last call, and not a keyframe or a jump. It may only read.
  void on_snapshot(std::function<void(const View&, bool follows)> listener);

  void press(Key key);
  // One character, as UTF-8. It goes into the selected field, or else does what key_for() says.
  void type(std::string_view character);
  // Selects a row of menu(), for a pointer.
  void select(std::size_t row);
  // Call after input and network events, and at least 10 times a second (each frame, for a smooth replay).
  void update();

  Screen screen() const;
  // Letters are text now, not keys.
  bool typing() const;
  Menu menu() const;
  // Present in a room and in a replay, whatever screen is over it. Valid until the next call of the loop.
  std::optional<Scene> scene() const;
  // One line for every screen to show: a refusal, a saved file, or that the server is being redialled.
  std::string notice() const;
  const std::optional<Exit>& exit() const;

  // Either may be null. For the server's clock and pending turns, and for the replay's position and speed.
  const Session* session() const;
  const ReplayPlayer* replay() const;

 private:
  std::unique_ptr<AppState> state_;
};

}  // namespace snakepit::client
