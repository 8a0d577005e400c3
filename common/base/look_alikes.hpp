// Names that can pass for others, because Latin, Cyrillic and Greek share letter shapes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace snakepit {

constexpr const char* kMixedScriptsMessage =
    "A name cannot mix Latin, Cyrillic and Greek letters, since they look alike.";

// Whether it has letters of more than one of the three scripts.
bool mixes_scripts(std::string_view name);

// The name_key() of each name that looks the same in another of the scripts, such as Cyrillic for "Max".
std::vector<std::string> look_alikes(std::string_view name);

// The runs of letters and digits in a name, spelt so that look-alikes are equal: in lower case, with no
// accents, and in Latin letters where Cyrillic, Greek, digits or signs pass for those.
std::vector<std::string> skeleton_words(std::string_view name);

}  // namespace snakepit
