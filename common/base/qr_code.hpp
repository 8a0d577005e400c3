// QR codes, from libqrencode.
#pragma once

#include <string>
#include <vector>

namespace snakepit {

// Rows of modules, true for dark, with no quiet zone. Empty if the text is too long for a QR code.
std::vector<std::vector<bool>> qr_code(const std::string& text);

// The code with its quiet zone, as lines of block characters that hold two rows each. Light modules are drawn
// and dark ones are blank, so print it white on black.
std::vector<std::string> qr_code_lines(const std::string& text);

}  // namespace snakepit
