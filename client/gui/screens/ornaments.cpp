#include "client/gui/screens/ornaments.hpp"

#include "client/gui/paint/snake.hpp"
#include "client/gui/paint/things.hpp"

namespace snakepit::client::gui {
namespace {

// A snake along a sine wave. Its measures are in cells, but for `head` and `cell`, which are in points.
struct Wriggle {
  Vec head;
  Vec facing{1, 0};
  float cell = 0;
  float span = 0;
  float sway = 0;
  float wavelength = 5;
  float travelled = 0;
};

void paint_wriggle(const Sheet& sheet, const Wriggle& wriggle, Figure figure) {
  const auto point = [&](float along) {
    const float wave = std::sin((wriggle.travelled - along) * 2 * kPi / wriggle.wavelength);
    return wriggle.facing * -along +
           right_of(wriggle.facing) * (wriggle.sway * wave * (0.3F + 0.7F * eased(along / 2)));
  };
  std::vector<Rib> ribs(static_cast<std::size_t>(wriggle.span * wriggle.cell / 5) + 2);
  for (std::size_t i = 0; i < ribs.size(); ++i) {
    const float along = wriggle.span * static_cast<float>(i) / static_cast<float>(ribs.size() - 1);
    const float thinning = saturate(2 * along / wriggle.span - 1);
    ribs[i] = {point(along), unit(point(along) - point(along + 0.05F)), 0.35F - 0.32F * thinning * thinning,
               along};
  }
  figure.ribs = ribs;
  figure.facing = figure.gaze = ribs.front().forward;
  const Lens lens{sheet.canvas().bounds(), sheet.pixel(wriggle.head), wriggle.cell * sheet.scale()};
  paint_snake(sheet.canvas(), lens, {}, figure);
}

}  // namespace

void paint_backdrop(const Sheet& sheet) {
  const Rect bounds = sheet.bounds();
  for (SeatId lane = 0; lane < 3; ++lane) {
    const float place = lane;
    Wriggle giant{.facing = {lane == 1 ? -1.F : 1.F, 0},
                  .cell = 64 - 8 * place,
                  .span = 13,
                  .sway = 0.75F,
                  .wavelength = 7};
    const float course = bounds.width / giant.cell + giant.span + 2;
    giant.travelled =
        std::fmod(sheet.seconds() * (0.7F + 0.2F * place) + course * (0.62F - 0.13F * place), course);
    const float from_edge = (giant.travelled - 1) * giant.cell;
    giant.head = {lane == 1 ? bounds.width - from_edge : from_edge, bounds.height * (0.13F + 0.35F * place)};
    paint_wriggle(sheet, giant,
                  {.dress = dress_of(static_cast<SeatId>(lane + 1)), .seconds = sheet.seconds() + place});
  }
  sheet.canvas().fill(sheet.canvas().bounds(), kNight.faded(0.87F));
}

void paint_logo(const Sheet& sheet, Vec centre) {
  Type type{84, blend(kMint, kNight, 0.6F), Weight::Bold, Align::Centre};
  sheet.text("Snakepit", centre + Vec{0, -26}, type);
  type.colour = kInk;
  sheet.text("Snakepit", centre + Vec{0, -31}, type);
  paint_wriggle(sheet,
                {.head = centre + Vec{110, 47},
                 .cell = 30,
                 .span = 9.6F,
                 .sway = 0.32F,
                 .wavelength = 4,
                 .travelled = 2.2F * sheet.seconds()},
                {.dress = dress_of(0), .seconds = sheet.seconds()});
  paint_item(sheet.canvas(), Item::Fruit, sheet.pixel(centre + Vec{162, 46}), 34 * sheet.scale(), 0);
}

void paint_swatch(const Sheet& sheet, Vec head, Dress dress, bool own) {
  paint_wriggle(sheet, {.head = head, .cell = 14, .span = 2.1F, .sway = 0.14F, .wavelength = 2.4F},
                {.dress = dress, .own = own});
}

}  // namespace snakepit::client::gui
