#include "common/base/look_alikes.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>

#include "common/base/text.hpp"

namespace snakepit {
namespace {

// The letters in one column look alike in upper or lower case. A space means that the script has none.
constexpr std::array<std::u32string_view, 3> kSameShapes{U"abcehijkmnopstxyzv", U"авсеніјкм орѕтху  ",
                                                         U"αβ εηι κμνορ τχυζν"};

// An index into kSameShapes.
std::optional<std::size_t> script_of(char32_t letter) {
  if (utf8proc_category(static_cast<utf8proc_int32_t>(letter)) != UTF8PROC_CATEGORY_LL) return std::nullopt;
  if (letter <= 0x2af || (letter >= 0x1e00 && letter <= 0x1eff)) return 0;
  if (letter >= 0x400 && letter <= 0x52f) return 1;
  if (letter >= 0x370 && letter <= 0x3ff) return 2;
  return std::nullopt;
}

std::u32string folded_letters(std::string_view name) {
  const std::string key = name_key(name);
  std::vector<utf8proc_int32_t> letters(key.size());
  const auto count =
      utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(key.data()), std::ssize(key),
                         letters.data(), std::ssize(letters), UTF8PROC_STABLE);
  return {letters.begin(), letters.begin() + std::max<utf8proc_ssize_t>(count, 0)};
}

// Nothing if a letter has no twin in that script, or is of it already.
std::optional<std::string> in_script(const std::u32string& letters, std::size_t script) {
  std::string twin;
  bool changed = false;
  for (char32_t letter : letters) {
    if (const std::optional<std::size_t> own = script_of(letter)) {
      const std::size_t column = kSameShapes[*own].find(letter);
      if (*own == script || column == std::u32string_view::npos || kSameShapes[script][column] == U' ')
        return std::nullopt;
      letter = kSameShapes[script][column];
      changed = true;
    }
    std::array<utf8proc_uint8_t, 4> bytes{};
    twin.append(bytes.begin(),
                bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter), bytes.data()));
  }
  return changed ? std::optional(twin) : std::nullopt;
}

char32_t latin_twin(char32_t letter) {
  constexpr std::u32string_view kSigns = U"0134578@$!|lıłøđ";
  constexpr std::u32string_view kLetters = U"oieastbasiiiiiod";
  if (const std::size_t sign = kSigns.find(letter); sign != std::u32string_view::npos) return kLetters[sign];
  const std::optional<std::size_t> script = script_of(letter);
  const std::size_t column = script ? kSameShapes[*script].find(letter) : std::u32string_view::npos;
  return column == std::u32string_view::npos ? letter : kSameShapes[0][column];
}

}  // namespace

bool mixes_scripts(std::string_view name) {
  std::array<bool, kSameShapes.size()> used{};
  for (const char32_t letter : folded_letters(name)) {
    if (const std::optional<std::size_t> script = script_of(letter)) used[*script] = true;
  }
  return std::count(used.begin(), used.end(), true) > 1;
}

std::vector<std::string> look_alikes(std::string_view name) {
  const std::u32string letters = folded_letters(name);
  std::vector<std::string> twins;
  for (std::size_t script = 0; script < kSameShapes.size(); ++script) {
    if (std::optional<std::string> twin = in_script(letters, script)) twins.push_back(std::move(*twin));
  }
  return twins;
}

std::vector<std::string> skeleton_words(std::string_view name) {
  std::vector<std::string> words(1);
  for (const char32_t composed : folded_letters(name)) {
    // The first of its parts is the letter without its accents.
    std::array<utf8proc_int32_t, 8> parts{};
    int boundary = 0;
    utf8proc_decompose_char(static_cast<utf8proc_int32_t>(composed), parts.data(), std::ssize(parts),
                            UTF8PROC_DECOMPOSE, &boundary);
    const auto letter = static_cast<utf8proc_int32_t>(latin_twin(static_cast<char32_t>(parts[0])));
    const utf8proc_category_t category = utf8proc_category(letter);
    if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME) continue;
    if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_NO) {
      words.emplace_back();
      continue;
    }
    std::array<utf8proc_uint8_t, 4> bytes{};
    words.back().append(bytes.begin(), bytes.begin() + utf8proc_encode_char(letter, bytes.data()));
  }
  std::erase(words, "");
  return words;
}

}  // namespace snakepit
