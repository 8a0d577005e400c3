#include "client/gui/controls.hpp"

#include <raylib.h>

#include "client/gui/window.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::gui {
namespace {

struct Binding {
  int code;
  Key key;
};

constexpr std::array<Binding, 6> kRepeatingKeys{{{KEY_UP, Key::Up},
                                                 {KEY_RIGHT, Key::Right},
                                                 {KEY_DOWN, Key::Down},
                                                 {KEY_LEFT, Key::Left},
                                                 {KEY_BACKSPACE, Key::Erase},
                                                 {KEY_TAB, Key::Next}}};
constexpr std::array<Binding, 4> kSingleKeys{
    {{KEY_ENTER, Key::Accept}, {KEY_KP_ENTER, Key::Accept}, {KEY_ESCAPE, Key::Back}, {KEY_F1, Key::Help}}};
// raylib names a key by its place on a US keyboard, so these steer under any layout.
constexpr std::array<Binding, 4> kSteeringKeys{
    {{KEY_W, Key::Up}, {KEY_D, Key::Right}, {KEY_S, Key::Down}, {KEY_A, Key::Left}}};
// With Num Lock off, these make no text.
constexpr std::array<Binding, 4> kKeypadKeys{
    {{KEY_KP_8, Key::Up}, {KEY_KP_6, Key::Right}, {KEY_KP_2, Key::Down}, {KEY_KP_4, Key::Left}}};
constexpr std::array<Binding, 4> kEmoteKeys{
    {{KEY_ONE, Key::Hello}, {KEY_TWO, Key::Nice}, {KEY_THREE, Key::Oops}, {KEY_FOUR, Key::GoodGame}}};
constexpr std::array<Binding, 11> kButtons{{{GAMEPAD_BUTTON_LEFT_FACE_UP, Key::Up},
                                            {GAMEPAD_BUTTON_LEFT_FACE_RIGHT, Key::Right},
                                            {GAMEPAD_BUTTON_LEFT_FACE_DOWN, Key::Down},
                                            {GAMEPAD_BUTTON_LEFT_FACE_LEFT, Key::Left},
                                            {GAMEPAD_BUTTON_RIGHT_FACE_DOWN, Key::Accept},
                                            {GAMEPAD_BUTTON_RIGHT_FACE_RIGHT, Key::Back},
                                            {GAMEPAD_BUTTON_RIGHT_FACE_LEFT, Key::Watch},
                                            {GAMEPAD_BUTTON_RIGHT_FACE_UP, Key::Next},
                                            {GAMEPAD_BUTTON_MIDDLE_RIGHT, Key::Pause},
                                            {GAMEPAD_BUTTON_LEFT_TRIGGER_1, Key::StepBack},
                                            {GAMEPAD_BUTTON_RIGHT_TRIGGER_1, Key::StepForward}}};

std::optional<Key> bound(std::span<const Binding> bindings, int code) {
  const auto found =
      std::find_if(bindings.begin(), bindings.end(), [&](const Binding& one) { return one.code == code; });
  return found == bindings.end() ? std::nullopt : std::optional(found->key);
}

std::string utf8_of(int character) {
  int bytes = 0;
  const char* start = CodepointToUTF8(character, &bytes);
  return {start, static_cast<std::size_t>(bytes)};
}

bool makes_text(int key) {
  return (key >= KEY_SPACE && key <= KEY_GRAVE) || (key >= KEY_KP_0 && key <= KEY_KP_ADD);
}

}  // namespace

void Controls::read(const Menus& menus, TurnTicks ticks) {
  ticks_ = ticks;
  read_keyboard();
  // The last gamepad is the second player's, so that with only one, the first player has the keyboard.
  bool last = true;
  for (int pad = kGamepads - 1; pad >= 0; --pad) {
    if (IsGamepadAvailable(pad)) read_gamepad(pad, std::exchange(last, false));
  }
  read_mouse(menus);
}

// IsKeyPressed() misses a tap that is over within a frame, and tells no order. The queues of keys and of
// characters have both, so each key that makes text takes the next character, which restores one order.
void Controls::read_keyboard() {
  const bool control = IsKeyDown(KEY_LEFT_CONTROL) || IsKeyDown(KEY_RIGHT_CONTROL);
  bool pressed = false;
  for (int key = GetKeyPressed(); key != 0; key = GetKeyPressed()) {
    pressed = true;
    const int character = makes_text(key) ? GetCharPressed() : 0;
    const bool in_game = app_.screen() == Screen::Game || app_.screen() == Screen::Results;
    const bool by_place = in_game && !app_.keys().is_chosen(utf8_of(character));
    if (const std::optional<Key> steering = bound(kSteeringKeys, key); steering && by_place) {
      app_.press(*steering, ticks_.first);
    } else if (const std::optional<Key> emote = bound(kEmoteKeys, key); emote && by_place) {
      app_.press(*emote);
    } else if (character != 0 && !(by_place && bound(kKeypadKeys, key))) {
      type(character);
    } else if (key == KEY_V && control) {
      paste();
    } else if (key == KEY_C && control && !shown_link(app_).empty()) {
      SetClipboardText(shown_link(app_).c_str());
    } else {
      press(key);
    }
  }
  // The remaining characters come from key repeat and input methods. In a game, a held key must act only
  // once.
  const bool repeats = app_.screen() != Screen::Game;
  for (int character = GetCharPressed(); character != 0; character = GetCharPressed()) {
    if (app_.typing() || (repeats && (pressed || character == ',' || character == '.'))) type(character);
  }
  for (const Binding& binding : kRepeatingKeys) {
    if (repeats && IsKeyPressedRepeat(binding.code)) app_.press_second(binding.key);
  }
}

void Controls::press(int key) {
  if (const std::optional<Key> meant = bound(kRepeatingKeys, key)) app_.press_second(*meant, ticks_.second);
  if (const std::optional<Key> meant = bound(kSingleKeys, key)) app_.press(*meant);
  if (const std::optional<Key> meant = bound(kKeypadKeys, key)) app_.press_second(*meant, ticks_.second);
  if (key == KEY_F2) preferences_.look = preferences_.look == Look::Smooth ? Look::Classic : Look::Smooth;
  if (key == KEY_F3) preferences_.muted = !preferences_.muted;
  if (key == KEY_F11) ToggleBorderlessWindowed();
}

void Controls::type(int character) {
  const std::string text = utf8_of(character);
  const std::string letter = app_.typing() || app_.keys().is_chosen(text) ? "" : latin_key(text);
  if (letter == "c") return press(KEY_F2);
  if (letter == "m") return press(KEY_F3);
  if (letter == "f") return press(KEY_F11);
  app_.type(text, ticks_.first);
}

void Controls::paste() {
  constexpr std::size_t kMaxPasted = 1024;
  const char* clipboard = app_.typing() ? GetClipboardText() : nullptr;
  if (clipboard == nullptr) return;
  const std::string_view all(clipboard);
  app_.type(printable(all.substr(0, std::min(all.find_first_of("\r\n"), kMaxPasted))));
}

void Controls::read_gamepad(int pad, bool second) {
  const auto pass_on = [&](Key key) {
    second ? app_.press_second(key, ticks_.second) : app_.press(key, ticks_.first);
  };
  for (const Binding& binding : kButtons) {
    if (IsGamepadButtonPressed(pad, binding.code)) pass_on(binding.key);
  }
  if (IsGamepadButtonPressed(pad, GAMEPAD_BUTTON_MIDDLE_LEFT)) press(KEY_F2);
  const Vec tilt{GetGamepadAxisMovement(pad, GAMEPAD_AXIS_LEFT_X),
                 GetGamepadAxisMovement(pad, GAMEPAD_AXIS_LEFT_Y)};
  if (const std::optional<Direction> way = sticks_[pad].push(tilt)) pass_on(static_cast<Key>(*way));
}

void Controls::read_mouse(const Menus& menus) {
  const bool clicked = IsMouseButtonPressed(MOUSE_BUTTON_LEFT);
  if (clicked && app_.screen() == Screen::Help) return app_.press(Key::Back);
  const Hotspot* spot = menus.under(Window::pointer());
  if (spot == nullptr) return;
  // A pointer that does not move leaves the selection alone.
  const Vector2 moved = GetMouseDelta();
  const bool pointing = (moved.x != 0 || moved.y != 0) && std::exchange(pointed_, true);
  if (spot->row && (clicked || pointing)) app_.select(*spot->row);
  if (spot->key && clicked) app_.press(*spot->key);
  if (const float wheel = GetMouseWheelMove(); wheel != 0) app_.scroll(wheel > 0 ? -1 : 1);
}

}  // namespace snakepit::client::gui
