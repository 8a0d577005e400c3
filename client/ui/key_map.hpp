// What each character does outside a text field. The profile's `key-up`, `key-left` and so on replace the
// defaults.
#pragma once

#include "client/ui/menu.hpp"
#include "client/ui/options.hpp"

namespace snakepit::client {

class KeyMap {
 public:
  // Throws std::runtime_error if two settings have the same character.
  explicit KeyMap(const ReadSetting& read);

  // Takes one character as UTF-8.
  std::optional<Key> key_for(std::string_view character) const;
  bool is_chosen(std::string_view character) const;
  // The first character that does `key`, or else `fallback`.
  std::string label(Key key, std::string_view fallback = "") const;
  KeyHint hint(Key key, std::string action) const { return {label(key), std::move(action)}; }
  // The steering letters, such as "WASD, hjkl".
  std::string steering_label() const;

 private:
  struct Binding {
    std::string character;
    Key key;
    bool chosen;
  };

  const Binding* find(std::string_view character) const;

  std::vector<Binding> bindings_;  // The chosen ones first.
};

// In lower case. A letter of another script becomes the Latin one on the same key.
std::string latin_key(std::string_view character);

}  // namespace snakepit::client
