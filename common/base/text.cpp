#include "common/base/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace snakepit {
namespace {

constexpr utf8proc_int32_t kBadCharacter = -1;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Removes the first character from `text`, or one byte if it is not UTF-8.
utf8proc_int32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = 0;
  const auto size = utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &character);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? character : kBadCharacter;
}

bool is_safe(utf8proc_int32_t character) {
  if (character == kBadCharacter) return false;
  // Joiners and tags are format characters that emoji and several scripts need.
  if (character == 0x200c || character == 0x200d || (character >= 0xe0020 && character <= 0xe007f))
    return true;
  const auto category = utf8proc_category(character);
  return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
         category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

int width_of(utf8proc_int32_t character) { return is_safe(character) ? utf8proc_charwidth(character) : 1; }

std::string mapped(std::string_view text, int options) {
  if (text.empty()) return {};
  utf8proc_uint8_t* out = nullptr;
  const auto size =
      utf8proc_map(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &out,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(out, &std::free);
  return size > 0 ? std::string(reinterpret_cast<const char*>(out), static_cast<std::size_t>(size)) : "";
}

// Whether the text draws nothing. The blank braille pattern and the null notehead are symbols with no ink.
bool is_blank(std::string_view text) {
  while (!text.empty()) {
    const utf8proc_int32_t character = take_character(text);
    const bool space =
        character == 0x2800 || character == 0x1d159 || utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
    if (!space && width_of(character) > 0) return false;
  }
  return true;
}

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

}  // namespace

CheckedName check_name(std::string_view text, NameLimit limit) {
  CheckedName too_long{
      {},
      fmt::format("is too long: the limit is {} characters, or fewer with emoji and some scripts.",
                  limit.columns)};
  // Composing can shrink a name to a third.
  if (text.size() > 3 * limit.bytes) return too_long;
  for (std::string_view rest = text; !rest.empty();) {
    const utf8proc_int32_t character = take_character(rest);
    if (character == kBadCharacter) return {{}, "is not valid UTF-8."};
    if (!is_safe(character)) return {{}, fmt::format("holds the control character U+{:04X}.", character)};
  }
  std::string name = mapped(without_spaces(text), 0);
  if (name.size() > limit.bytes || columns_of(name) > limit.columns) return too_long;
  if (is_blank(name_key(name))) return {{}, "is empty."};
  return {std::move(name), {}};
}

std::string name_key(std::string_view name) {
  return std::string(without_spaces(mapped(name, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)));
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::string_view before = text;
    out += is_safe(take_character(text)) ? before.substr(0, before.size() - text.size()) : "?";
  }
  return out;
}

int columns_of(std::string_view text) {
  int columns = 0;
  while (!text.empty()) columns += width_of(take_character(text));
  return columns;
}

std::string_view clip_to_columns(std::string_view text, int columns) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t taken = text.size() - rest.size();
    columns -= width_of(take_character(rest));
    if (columns < 0) return text.substr(0, taken);
  }
  return text;
}

std::string_view trim_spaces(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\r", "\n", "\u00a0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string ascii_lower(std::string_view text) {
  std::string out(text);
  for (char& c : out) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return out;
}

}  // namespace snakepit
