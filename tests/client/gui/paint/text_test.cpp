#include <gtest/gtest.h>

#include "client/gui/paint/canvas.hpp"

namespace snakepit::client::gui {
namespace {

class Text : public testing::Test {
 protected:
  Text() { canvas_.begin({800, 600}, kBlack); }

  std::vector<std::uint8_t> pixels_of(char32_t character) {
    const Rect on = fonts_.glyph(character, 32, Weight::Regular).in_atlas;
    std::vector<std::uint8_t> pixels;
    for (auto y = static_cast<int>(on.y); y < static_cast<int>(on.bottom()); ++y) {
      const auto row =
          fonts_.atlas().subspan(y * Fonts::kAtlasSide + static_cast<int>(on.x), static_cast<int>(on.width));
      pixels.insert(pixels.end(), row.begin(), row.end());
    }
    return pixels;
  }

  Fonts fonts_;
  Canvas canvas_{fonts_};
};

TEST_F(Text, AccentsAndOtherAlphabetsHaveGlyphsOfTheirOwn) {
  const std::vector<std::uint8_t> missing = pixels_of(U'\U0010FFFD');
  for (const char32_t character : {U'é', U'ř', U'ễ', U'Ж', U'λ', U'—'}) {
    EXPECT_NE(pixels_of(character), missing) << static_cast<int>(character);
    EXPECT_FALSE(pixels_of(character).empty());
  }
  EXPECT_LT(fonts_.glyph(U'é', 32, Weight::Bold).bearing.y, fonts_.glyph(U'e', 32, Weight::Bold).bearing.y);
}

TEST_F(Text, ALongNameIsCutToItsSpace) {
  const float width = canvas_.text("Wolfeschlegelsteinhausen", {10, 10}, {.max_width = 90});
  EXPECT_LE(width, 90);
  EXPECT_GT(width, 65);
  EXPECT_LE(canvas_.quads().back()[2].at.x, 101);
}

TEST_F(Text, BrokenUtf8ShowsAsQuestionMarks) {
  EXPECT_EQ(canvas_.width_of("a\xff\xc3", {}), canvas_.width_of("a??", {}));
}

TEST_F(Text, WrapsAtSpaces) {
  const TextStyle type{.max_width = canvas_.width_of("one two", {}) + 1};
  EXPECT_EQ(canvas_.wrap("one two six unbreakable on", type),
            (std::vector<std::string_view>{"one two", "six", "unbreakable", "on"}));
}

TEST_F(Text, AFullAtlasIsClearedOnTheNextFrame) {
  const std::vector<std::uint8_t> before = pixels_of(U'a');
  int size = 400;
  while (fonts_.glyph(U'W', size, Weight::Bold).in_atlas.width > 0) ASSERT_GT(--size, 0);
  canvas_.begin({800, 600}, kBlack);
  EXPECT_GT(fonts_.glyph(U'W', size, Weight::Bold).in_atlas.width, 0);
  EXPECT_EQ(pixels_of(U'a'), before);
}

}  // namespace
}  // namespace snakepit::client::gui
