#include "client/gui/screens/menus.hpp"

#include <numeric>

#include "client/gui/screens/decorations.hpp"
#include "client/gui/screens/invite.hpp"
#include "client/ui/scene_text.hpp"

namespace snakepit::client::gui {
namespace {

constexpr float kRowHeight = 38;
constexpr float kRowInset = 16;
constexpr float kPadding = 18;
constexpr float kTitleHeight = 56;
constexpr float kDetailHeight = 44;
constexpr float kParagraphPitch = 24;
constexpr float kTableText = 16;
constexpr float kSwatchWidth = 48;
constexpr float kPodiumHeight = 150;
constexpr float kCodeHeight = 44;

float height_of(std::size_t rows) { return kRowHeight * static_cast<float>(rows); }

// Each column gets its widest cell plus a share of the spare width. If they do not fit, the widest shrink.
std::vector<float> column_widths(const Painter& painter, std::span<const Row> rows, float room) {
  constexpr float kGap = 16;
  std::vector<float> widths;
  for (const Row& row : rows) {
    if (!row.in_table()) continue;
    widths.resize(std::max(widths.size(), row.cells.size()));
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      widths[i] =
          std::max(widths[i], painter.width_of(row.cells[i], {kTableText, kInk, Weight::Bold}) + kGap);
    }
  }
  const auto spare = [&] { return room - std::accumulate(widths.begin(), widths.end(), 0.F); };
  while (!widths.empty() && spare() < 0) *std::max_element(widths.begin(), widths.end()) -= kGap;
  const float share = widths.empty() ? 0 : spare() / static_cast<float>(widths.size());
  for (float& width : widths) width += share;
  return widths;
}

void paint_record(const Painter& painter, Rect area, const Menu& menu, const Row& row,
                  std::span<const float> widths, float indent, bool selected) {
  TextStyle type{kTableText,
                 selected    ? kBackground
                 : row.yours ? kGold
                             : kInk,
                 selected || row.yours ? Weight::Bold : Weight::Regular};
  if (row.kind == Row::Kind::Heading) {
    type = {14, kDimInk, Weight::Bold};
    painter.canvas().fill(
        painter.pixels({area.x + kRowInset, area.bottom() - 3, area.width - 2 * kRowInset, 1}), kRaised);
  }
  if (row.swatch) {
    if (selected) painter.box({area.x + 4, area.y + 4, kSwatchWidth + 4, area.height - 8}, 7, kPanel);
    paint_swatch(painter, {area.x + 42, area.centre().y}, style_of(row.swatch->look), row.swatch->own);
  }
  Vec pen{area.x + kRowInset + indent, area.centre().y};
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    type.max_width = widths[i] - 8;
    painter.name(row.cells[i], column_of(menu.rows, i), pen, type);
    pen.x += widths[i];
  }
}

void paint_detail(const Painter& painter, const Menu& menu, Rect area) {
  if (menu.selected >= menu.rows.size()) return;
  const TextStyle type{15, kDimInk, Weight::Regular, Align::Centre, area.width};
  std::vector<std::string_view> lines = painter.wrap(menu.rows[menu.selected].detail, type);
  lines.resize(std::min<std::size_t>(lines.size(), 2));
  Vec pen = area.centre() - Vec{0, lines.size() > 1 ? 10.F : 0};
  for (const std::string_view line : lines) {
    painter.text(line, pen, type);
    pen.y += 20;
  }
}

// `foot` is the middle of its bottom edge.
void paint_podium(const Painter& painter, std::span<const PodiumStep> podium, Vec foot) {
  constexpr float kStepWidth = 210;
  constexpr std::array<float, 3> kSides{0, -1, 1};
  constexpr std::array<Colour, 3> kMedals{{kGold, {200, 208, 216}, {214, 146, 92}}};
  for (std::size_t i = 0; i < podium.size(); ++i) {
    const PodiumStep& step = podium[i];
    const float height = 104 - 22 * static_cast<float>(step.place);
    const Vec top{foot.x + kSides[i] * kStepWidth, foot.y - height};
    painter.box({top.x - kStepWidth / 2 + 3, top.y, kStepWidth - 6, height}, 8,
                kMedals[static_cast<std::size_t>(step.place - 1)]);
    painter.text(ordinal(step.place) + ", " + step.points, top + Vec{0, 19},
                 {18, kBackground, Weight::Bold, Align::Centre, kStepWidth - 16});
    paint_swatch(painter, top + Vec{44, -14}, style_of(step.swatch.look), false, 24, 4);
    painter.text(step.name, top - Vec{0, 44}, {20, kInk, Weight::Bold, Align::Centre, kStepWidth - 8});
  }
}

}  // namespace

void Menus::paint_title(const Painter& painter, const Menu& menu) {
  const auto choices = static_cast<std::size_t>(
      std::find_if(menu.rows.begin(), menu.rows.end(), [](const Row& row) { return !row.selectable(); }) -
      menu.rows.begin());
  constexpr std::size_t kRowsUnderTheLogo = 9;  // More than these are set closer together.
  const float height = height_of(std::min(choices, kRowsUnderTheLogo));
  const Rect whole =
      around(painter.bounds().centre() - Vec{0, 30}, {1040, kLogoSize.y + 28 + height + 2 * kPadding});
  const Rect left{whole.x, whole.y + kLogoSize.y + 28, kLogoSize.x, whole.height - kLogoSize.y - 28};
  const Rect right{left.right() + 24, whole.y, whole.width - left.width - 24, whole.height};
  paint_logo(painter, {left.centre().x, whole.y + kLogoSize.y / 2});
  painter.panel(left);
  painter.panel(right);
  paint_rows(painter, left.inset(kPadding), menu, 0, choices, height / static_cast<float>(choices));
  // The quick match is the one choice that a click also starts.
  for (Hotspot& spot : hotspots_) spot.key = spot.key.value_or(Key::Accept);
  painter.text("Rooms", {right.x + kPadding + kRowInset, right.y + 34}, {24, kInk, Weight::Bold});
  paint_rows(painter,
             {right.x + kPadding, right.y + kTitleHeight, right.width - 2 * kPadding,
              right.height - kTitleHeight - 4},
             menu, choices, menu.rows.size(), kRowHeight);
  paint_detail(painter, menu, {whole.x, whole.bottom() + 6, whole.width, kDetailHeight});
}

void Menus::paint(const Painter& painter, const Menu& menu, bool logo) {
  const bool table = std::any_of(menu.rows.begin(), menu.rows.end(), std::mem_fn(&Row::in_table));
  const bool titled = !logo || menu.title != "Snakepit";
  constexpr TextStyle kParagraph{17, kInk, Weight::Regular, Align::Centre, 520};
  std::vector<std::string_view> paragraph =
      menu.text.empty() ? std::vector<std::string_view>{} : painter.wrap(menu.text, kParagraph);
  paragraph.insert(paragraph.end(), menu.lines.begin(), menu.lines.end());
  const float text_height = paragraph.empty() ? 0
                                              : kParagraphPitch * static_cast<float>(paragraph.size()) + 14 +
                                                    (menu.code.empty() ? 0 : kCodeHeight);
  const float head =
      (titled ? kTitleHeight + 10 : kPadding) + (menu.podium.empty() ? 0 : kPodiumHeight) + text_height;
  const float foot = !menu.link.empty()               ? kInviteSize.y + kPadding
                     : titled || menu.rows.size() > 1 ? kDetailHeight + 8
                                                      : kPadding;
  const float above = logo ? kLogoSize.y + 30 : 0;
  const float room = painter.bounds().height - kHintsHeight - 40 - head - foot - above;
  const float rows = std::min(height_of(menu.rows.size()), std::floor(room / kRowHeight) * kRowHeight);
  const Rect panel = around(painter.bounds().centre() + Vec{0, (above - kHintsHeight) / 2},
                            {table ? 820.F : 580.F, head + rows + foot});
  if (logo) paint_logo(painter, {panel.centre().x, panel.y - above + kLogoSize.y / 2});
  painter.panel(panel);
  if (titled)
    painter.text(menu.title, {panel.centre().x, panel.y + 34},
                 {26, kInk, Weight::Bold, Align::Centre, panel.width - 40});
  Vec pen{panel.centre().x, panel.y + head - text_height + kParagraphPitch / 2};
  paint_podium(painter, menu.podium, pen - Vec{0, kParagraphPitch});
  for (const std::string_view line : paragraph) {
    painter.text(line, pen, {kParagraph.size, kInk, Weight::Regular, Align::Centre, panel.width - 40});
    pen.y += kParagraphPitch;
  }
  painter.text(menu.code, pen + Vec{0, 14}, {30, kGold, Weight::Bold, Align::Centre, panel.width - 40});
  if (!menu.link.empty())
    return paint_invite(painter, menu.link, {pen.x, panel.y + head + kInviteSize.y / 2});
  paint_rows(painter, {panel.x + kPadding, panel.y + head, panel.width - 2 * kPadding, rows}, menu, 0,
             menu.rows.size(), kRowHeight);
  paint_detail(painter, menu,
               {panel.x + kPadding, panel.bottom() - foot + 2, panel.width - 2 * kPadding, kDetailHeight});
}

void Menus::paint_rows(const Painter& painter, Rect area, const Menu& menu, std::size_t first,
                       std::size_t end, float pitch) {
  const auto fitting = static_cast<std::size_t>(std::max(1.F, area.height / pitch + 0.01F));
  const bool swatches =
      std::any_of(menu.rows.begin(), menu.rows.end(), [](const Row& row) { return row.swatch; });
  const float indent = swatches ? kSwatchWidth : 0;
  const std::vector<float> widths = column_widths(painter, std::span(menu.rows).subspan(first, end - first),
                                                  area.width - 2 * kRowInset - indent);
  if (const std::size_t count = end - first; count > fitting) {
    const std::size_t selected = std::clamp(menu.selected, first, end - 1) - first;
    // A row of margin shows that there is more, and brings a heading back with its first record.
    scrolled_ = std::min({std::max(scrolled_ + fitting, selected + 2),
                          selected + fitting - (selected > 0 ? 1 : 0), count}) -
                fitting;
    const float share = area.height / static_cast<float>(count);
    painter.box({area.right() + 6, area.y + share * static_cast<float>(scrolled_), 5,
                 share * static_cast<float>(fitting)},
                3, kDimInk.faded(0.5F));
    first += scrolled_;
    end = first + fitting;
  }
  for (std::size_t index = first; index < end; ++index) {
    const Row& row = menu.rows[index];
    const Rect line{area.x, area.y + pitch * static_cast<float>(index - first), area.width, pitch - 2};
    const bool selected = index == menu.selected && row.selectable();
    if (selected) painter.box(line, 10, row.yours ? kGold : kMint);
    const bool acts = row.kind == Row::Kind::Action || row.kind == Row::Kind::Record;
    if (row.selectable())
      hotspots_.push_back({painter.pixels(line), index, acts ? std::optional(Key::Accept) : std::nullopt});
    if (row.in_table()) {
      paint_record(painter, line, menu, row, widths, indent, selected);
    } else if (row.kind == Row::Kind::Note) {
      painter.text(row.cells.front(), line.centre(),
                   {17, kDimInk, Weight::Regular, Align::Centre, line.width});
    } else {
      paint_control(painter, line, row, index, selected);
    }
  }
}

void Menus::paint_control(const Painter& painter, Rect area, const Row& row, std::size_t index,
                          bool selected) {
  const float middle = area.centre().y;
  const float label = painter.text(
      row.cells.front(), {area.x + kRowInset, middle},
      {18, selected ? kBackground : kInk, Weight::Bold, Align::Left, area.width - 2 * kRowInset});
  if (row.cells.size() < 2) return;
  const float width = std::min(area.width * (row.kind == Row::Kind::Choice ? 0.46F : 0.68F),
                               area.width - label - 2 * kRowInset);
  const Rect value{area.right() - 4 - width, area.y + 4, width, area.height - 8};
  const Colour ink = selected ? kBackground : row.kind == Row::Kind::Choice ? kMint : kDimInk;
  if (row.kind == Row::Kind::Text) return painter.field(value, row.cells[1], selected);
  if (row.kind == Row::Kind::Action) {
    painter.text(row.cells[1], {area.right() - kRowInset, middle},
                 {16, ink, Weight::Regular, Align::Right, width - kRowInset});
    return;
  }
  if (row.swatch) {
    if (selected) painter.box({value.x - 140, value.y, 130, value.height}, 7, kPanel);
    paint_swatch(painter, {value.x - 30, middle}, style_of(row.swatch->look), false, 22, 4.6F);
  }
  painter.text(row.cells[1], value.centre(), {18, ink, Weight::Bold, Align::Centre, width - 52});
  for (const Key key : {Key::Left, Key::Right}) {
    const Vec way{static_cast<float>(sideways(key)), 0};
    const Vec tip = value.centre() + way * (width / 2 - 13);
    painter.canvas().chevron(painter.pixel(tip), way, 5.5F * painter.scale(),
                             selected ? kBackground : kDimInk.faded(0.6F));
    hotspots_.push_back({painter.pixels(around(tip, {40, area.height})), index, key});
  }
}

void Menus::paint_hints(const Painter& painter, std::span<const KeyHint> hints) {
  const std::vector<Rect> places = painter.hints(hints);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (hints[i].keys == "Enter") hotspots_.push_back({.pixels = places[i], .key = Key::Accept});
    if (hints[i].keys == "Esc") hotspots_.push_back({.pixels = places[i], .key = Key::Back});
  }
}

const Hotspot* Menus::under(Vec pixel) const {
  const auto found = std::find_if(hotspots_.rbegin(), hotspots_.rend(),
                                  [&](const Hotspot& spot) { return spot.pixels.contains(pixel); });
  return found == hotspots_.rend() ? nullptr : &*found;
}

}  // namespace snakepit::client::gui
