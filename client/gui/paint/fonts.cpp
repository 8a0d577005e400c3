#include "client/gui/paint/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include <map>
#include <optional>
#include <stdexcept>
#include <unordered_map>
#include <vector>

namespace snakepit::client::gui {
namespace {

constexpr int kLargestGlyph = 400;
constexpr std::size_t kMaxGlyphs = 20'000;

using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

// The best match first, then each font that adds characters.
FontSet fonts_like(FcConfig* config, const char* style) {
  const std::string name = std::string("Quicksand,Nunito,DejaVu Sans,sans-serif:outline=true:") + style;
  FcPattern* pattern = FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str()));
  FcConfigSubstitute(config, pattern, FcMatchPattern);
  FcDefaultSubstitute(pattern);
  FcResult result = FcResultMatch;
  FontSet fonts(FcFontSort(config, pattern, FcTrue, nullptr, &result), FcFontSetDestroy);
  FcPatternDestroy(pattern);
  if (!fonts || fonts->nfont == 0)
    throw std::runtime_error("There is no font. Install one, such as fonts-dejavu-core.");
  return fonts;
}

bool draws(FcPattern* font, char32_t character) {
  FcCharSet* characters = nullptr;
  FcBool outline = FcFalse;
  FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
  return outline == FcTrue && FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
         FcCharSetHasChar(characters, character) == FcTrue;
}

}  // namespace

struct Fonts::State {
  std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config{FcInitLoadConfigAndFonts(), FcConfigDestroy};
  std::array<FontSet, 2> by_weight{fonts_like(config.get(), "regular"), fonts_like(config.get(), "bold")};
  FT_Library library = nullptr;
  std::map<FcPattern*, FT_Face> faces;
  std::unordered_map<std::uint64_t, Glyph> glyphs;

  std::vector<std::uint8_t> atlas = std::vector<std::uint8_t>(kAtlasSide * kAtlasSide);
  Cell pen{1, 1};  // Shelf packing, with a pixel between glyphs.
  int shelf_height = 0;
  int first_changed_row = 0;
  int end_of_changed_rows = 0;
  bool full = false;

  FT_Face face_for(char32_t character, Weight weight);
  Rect pack(const FT_Bitmap& bitmap);
};

Fonts::Fonts() : state_(std::make_unique<State>()) {
  if (FT_Init_FreeType(&state_->library) != 0) throw std::runtime_error("FreeType did not start.");
}

Fonts::~Fonts() { FT_Done_FreeType(state_->library); }

// With no font that has it, the first font, which draws its box for a missing character.
FT_Face Fonts::State::face_for(char32_t character, Weight weight) {
  const FcFontSet& set = *by_weight[static_cast<std::size_t>(weight)];
  const std::span fonts(set.fonts, static_cast<std::size_t>(set.nfont));
  const auto found =
      std::find_if(fonts.begin(), fonts.end(), [&](FcPattern* font) { return draws(font, character); });
  FcPattern* font = found == fonts.end() ? fonts.front() : *found;
  const auto [entry, added] = faces.try_emplace(font, nullptr);
  FcChar8* file = nullptr;
  if (added && FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch) {
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    FT_New_Face(library, reinterpret_cast<const char*>(file), index, &entry->second);
  }
  return entry->second;
}

Rect Fonts::State::pack(const FT_Bitmap& bitmap) {
  const auto width = static_cast<int>(bitmap.width);
  const auto height = static_cast<int>(bitmap.rows);
  if (pen.x + width >= kAtlasSide) pen = {1, pen.y + std::exchange(shelf_height, 0) + 1};
  full |= pen.y + height >= kAtlasSide;
  if (full || width >= kAtlasSide - 1) return {};
  for (int row = 0; row < height; ++row) {
    std::copy_n(bitmap.buffer + row * bitmap.pitch, width, atlas.data() + (pen.y + row) * kAtlasSide + pen.x);
  }
  first_changed_row = std::min(first_changed_row, pen.y - 1);
  end_of_changed_rows = std::max(end_of_changed_rows, pen.y + height + 1);
  const Vec corner = vec(pen);
  pen.x += width + 1;
  shelf_height = std::max(shelf_height, height);
  return {corner.x, corner.y, static_cast<float>(width), static_cast<float>(height)};
}

const Glyph& Fonts::glyph(char32_t character, int pixels, Weight weight) {
  const auto size = static_cast<std::uint32_t>(std::clamp(pixels, 1, kLargestGlyph));
  const std::uint64_t key = std::uint64_t{character} << 32 | size << 1 | static_cast<std::uint32_t>(weight);
  const auto [entry, added] = state_->glyphs.try_emplace(key);
  if (!added) return entry->second;
  FT_Face face = state_->face_for(character, weight);
  if (face != nullptr && FT_Set_Pixel_Sizes(face, 0, size) == 0 &&
      FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) == 0) {
    entry->second = {state_->pack(face->glyph->bitmap),
                     vec(Cell{face->glyph->bitmap_left, -face->glyph->bitmap_top}),
                     static_cast<float>(face->glyph->advance.x) / 64};
  }
  return entry->second;
}

void Fonts::clear_if_full() {
  State& state = *state_;
  if (!state.full && state.glyphs.size() < kMaxGlyphs) return;
  state.glyphs.clear();
  std::fill(state.atlas.begin(), state.atlas.end(), 0);
  state.pen = {1, 1};
  state.shelf_height = 0;
  state.full = false;
}

std::span<const std::uint8_t> Fonts::atlas() const { return state_->atlas; }

std::pair<int, int> Fonts::take_changed_rows() {
  const int first = std::exchange(state_->first_changed_row, kAtlasSide);
  return {first, std::max(0, std::exchange(state_->end_of_changed_rows, 0) - first)};
}

}  // namespace snakepit::client::gui
