// The system's fonts, as one glyph atlas that fills on demand.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include "client/gui/motion/geometry.hpp"

namespace snakepit::client::gui {

enum class Weight : std::uint8_t { Regular, Bold };

struct Glyph {
  Rect in_atlas;
  Vec bearing;  // From the pen, on the baseline, to the top left corner.
  float advance = 0;
};

class Fonts {
 public:
  static constexpr int kAtlasSide = 2048;

  // Throws std::runtime_error if the system has no font.
  Fonts();
  ~Fonts();

  // From the first font that has the character.
  const Glyph& glyph(char32_t character, int pixels, Weight weight);
  // Call between frames. Clears the atlas if it is full.
  void clear_if_full();

  // Coverage, a byte a pixel.
  std::span<const std::uint8_t> atlas() const;
  // The first row and the count of rows that have changed since the last call.
  std::pair<int, int> take_changed_rows();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace snakepit::client::gui
