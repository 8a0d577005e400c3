// Percent-encoding, for the parts of a URL.
#pragma once

#include <string>
#include <string_view>

namespace snakepit {

// Encodes every byte but letters, digits and "-._~".
std::string percent_encode(std::string_view text);
// A '%' that no two hexadecimal digits follow stays as it is.
std::string percent_decode(std::string_view text);

}  // namespace snakepit
