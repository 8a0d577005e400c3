#include "common/base/qr_code.hpp"

#include <qrencode.h>

#include <array>
#include <memory>

namespace snakepit {

std::vector<std::vector<bool>> qr_code(const std::string& text) {
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(
      QRcode_encodeString(text.c_str(), 0, QR_ECLEVEL_L, QR_MODE_8, 1), QRcode_free);
  const int side = code ? code->width : 0;
  std::vector<std::vector<bool>> rows(side);
  for (int i = 0; i < side * side; ++i) rows[i / side].push_back((code->data[i] & 1) != 0);
  return rows;
}

std::vector<std::string> qr_code_lines(const std::string& text) {
  constexpr int kQuietZone = 2;
  constexpr std::array kBlocks{"█", "▄", "▀",
                               " "};  // Bit 0 is a dark upper half, and bit 1 a dark lower half.
  const std::vector<std::vector<bool>> rows = qr_code(text);
  const int side = static_cast<int>(rows.size());
  const auto dark = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < side && y < side && rows[y][x] ? 1 : 0;
  };
  std::vector<std::string> lines;
  for (int y = -kQuietZone; side > 0 && y < side + kQuietZone; y += 2) {
    std::string& line = lines.emplace_back();
    for (int x = -kQuietZone; x < side + kQuietZone; ++x) line += kBlocks[dark(x, y) + 2 * dark(x, y + 1)];
  }
  return lines;
}

}  // namespace snakepit
