#include "client/ui/key_map.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <stdexcept>

#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

struct DefaultKeys {
  Key key;
  std::string_view setting;  // Empty if it cannot be changed.
  std::string_view characters;
};

constexpr std::array<DefaultKeys, 22> kDefaultKeys{{{Key::Up, "key-up", "wk"},
                                                    {Key::Left, "key-left", "ah"},
                                                    {Key::Down, "key-down", "sj"},
                                                    {Key::Right, "key-right", "dl"},
                                                    {Key::Again, "key-again", "rn"},
                                                    {Key::Pause, "key-pause", "p"},
                                                    {Key::Start, "key-start", "g"},
                                                    {Key::Watch, "key-watch", "v"},
                                                    {Key::Chat, "key-chat", "t"},
                                                    {Key::Players, "key-players", "u"},
                                                    {Key::Look, "key-colour", "o"},
                                                    {Key::Results, "key-results", "b"},
                                                    {Key::Save, "key-save", "e"},
                                                    {Key::Help, "key-help", "?"},
                                                    {Key::Quit, "key-quit", "q"},
                                                    {Key::Accept, "", " "},
                                                    {Key::StepBack, "", ","},
                                                    {Key::StepForward, "", "."},
                                                    {Key::Up, "", "8"},
                                                    {Key::Left, "", "4"},
                                                    {Key::Down, "", "2"},
                                                    {Key::Right, "", "6"}}};

// A terminal reports characters, not keys. These are the same keys in layouts that have no Latin letters,
// with
// "_" for a key that is left out.
constexpr std::string_view kLatinLayout = "qwertyuiopasdfghjklzxcvbnm,.";
constexpr std::array<std::string_view, 10> kLayouts{
    // Russian
    "йцукенгшщзфывапролдячсмитьбю",
    // Ukrainian and Belarusian, where they differ
    "________ў__і",
    // Greek
    "_ςερτυθιοπασδφγηξκλζχψωβνμ",
    // Hebrew
    "_'קראטוןםפשדגכעיחלךזסבהנמצתץ",
    // Hebrew, with a geresh
    "_׳",
    // Arabic
    "ضصثقفغعهخحشسيبلاتنمئءؤر_ىةوز",
    // Persian, where it differs
    "____________ی______ظط__ذدپ",
    // Thai
    "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืทมใ",
    // Korean
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
    // Georgian
    "ქწერტყუიოპასდფგჰჯკლზხცვბნმ",
};

// Each character as UTF-8, in lower case.
std::vector<std::string> lower_characters(std::string_view text) {
  std::vector<std::string> characters;
  for (utf8proc_int32_t code = 0; !text.empty();) {
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    if (size <= 0) break;
    text.remove_prefix(static_cast<std::size_t>(size));
    std::array<utf8proc_uint8_t, 4> bytes{};
    characters.emplace_back(bytes.begin(),
                            bytes.begin() + utf8proc_encode_char(utf8proc_tolower(code), bytes.data()));
  }
  return characters;
}

// NFC, so that a letter and its accent are one character, as a keyboard sends them.
std::string composed(const std::string& text) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> nfc(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return nfc ? reinterpret_cast<const char*>(nfc.get()) : text;
}

std::string lower_character(std::string_view character) {
  const std::vector<std::string> all = lower_characters(character);
  return all.size() == 1 ? all.front() : "";
}

}  // namespace

KeyMap::KeyMap(const ReadSetting& read) {
  std::vector<Binding> defaults;
  for (const DefaultKeys& action : kDefaultKeys) {
    std::vector<std::string> chosen =
        lower_characters(action.setting.empty() ? "" : composed(printable(read(action.setting))));
    std::erase(chosen, " ");
    for (const std::string& character : chosen) {
      if (const Binding* taken = find(character);
          taken != nullptr && taken->character == character && taken->key != action.key) {
        throw std::runtime_error(
            fmt::format("{} in profile.toml: '{}' is already another key. Give each character one use.",
                        action.setting, character));
      }
      bindings_.push_back({character, action.key, true});
    }
    if (!chosen.empty()) continue;
    for (const char character : action.characters)
      defaults.push_back({std::string(1, character), action.key, false});
  }
  for (Binding& binding : defaults) {
    if (find(binding.character) == nullptr) bindings_.push_back(std::move(binding));
  }
}

std::optional<Key> KeyMap::key_for(std::string_view character) const {
  const Binding* binding = find(character);
  return binding != nullptr ? std::optional(binding->key) : std::nullopt;
}

bool KeyMap::is_chosen(std::string_view character) const {
  const Binding* binding = find(character);
  return binding != nullptr && binding->chosen;
}

std::string KeyMap::label(Key key, std::string_view fallback) const {
  const auto found = std::find_if(bindings_.begin(), bindings_.end(),
                                  [&](const Binding& binding) { return binding.key == key; });
  return found != bindings_.end() ? found->character : std::string(fallback);
}

std::string KeyMap::steering_label() const {
  const std::string letters = label(Key::Up) + label(Key::Left) + label(Key::Down) + label(Key::Right);
  return bindings_.front().chosen ? letters : "WASD, hjkl";
}

const KeyMap::Binding* KeyMap::find(std::string_view character) const {
  for (const std::string& wanted : {lower_character(character), latin_key(character)}) {
    for (const Binding& binding : bindings_) {
      if (binding.character == wanted) return &binding;
    }
  }
  return nullptr;
}

std::string latin_key(std::string_view character) {
  static const std::map<std::string, char> latin_of = [] {
    std::map<std::string, char> table;
    for (const std::string_view layout : kLayouts) {
      const std::vector<std::string> letters = lower_characters(layout);
      for (std::size_t key = 0; key < letters.size(); ++key)
        table.emplace(letters[key], kLatinLayout.at(key));
    }
    table.erase("_");
    return table;
  }();
  const std::string lower = lower_character(character);
  const auto found = latin_of.find(lower);
  return found == latin_of.end() ? lower : std::string(1, found->second);
}

}  // namespace snakepit::client
