#include "client/gui/screens/decorations.hpp"
#include "client/gui/screens/hud.hpp"

namespace snakepit::client::gui {
namespace {

// Long enough to see what killed you, or who made the last move.
constexpr Elapsed kBannerDelay = Millis(350);
constexpr Elapsed kBannerFade = Millis(200);
constexpr float kBannerWidth = 470;
constexpr float kLinePitch = 25;
constexpr std::size_t kMaxBannerLines = 12;

// In the middle, unless that would hide the spot: then in the further half.
Rect placed_clear_of(const BoardPlace& place, Vec size) {
  Rect area = around(place.frame.centre(), size);
  if (!place.spot || !area.inset(-30).contains(*place.spot) || size.y > place.frame.height / 2 + 40)
    return area;
  area.y = place.spot->y > place.frame.centre().y ? place.frame.y + 12 : place.frame.bottom() - 12 - size.y;
  return area;
}

// A glow along the board's edges.
void paint_edge_glow(const Painter& painter, Rect frame, Colour colour) {
  const Rect outer = painter.pixels(frame);
  const Rect inner = outer.inset(std::min(70 * painter.scale(), outer.height / 4));
  const auto corner = [](Rect of, int i, Colour tint) {
    return Vertex{.at = {i % 4 < 2 ? of.x : of.right(), (i + 1) % 4 < 2 ? of.y : of.bottom()},
                  .colour = tint};
  };
  for (int i = 0; i < 4; ++i) {
    painter.canvas().add({corner(outer, i, colour), corner(outer, i + 1, colour),
                          corner(inner, i + 1, colour.faded(0)), corner(inner, i, colour.faded(0))});
  }
}

void paint_countdown_digit(const Painter& painter, int seconds, const BoardPlace& place,
                           std::size_t& digit_place) {
  constexpr std::array<Vec, 9> kPlaces{
      {{0, 0}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
  for (std::size_t tried = 0; tried < kPlaces.size(); ++tried) {
    const std::size_t index = (digit_place + tried) % kPlaces.size();
    const Vec at = place.frame.centre() +
                   Vec{kPlaces[index].x * place.frame.width, kPlaces[index].y * place.frame.height} * 0.28F;
    const auto under = [area = around(at, {120, 150})](Rect cell) {
      return overlap(area, cell).width > 0 && overlap(area, cell).height > 0;
    };
    if (std::any_of(place.snakes.begin(), place.snakes.end(), under)) continue;
    digit_place = index;
    TextStyle type{150, kBlack.faded(0.3F), Weight::Bold, Align::Centre};
    painter.text(std::to_string(seconds), at + Vec{0, 6}, type);
    type.colour = kWhite.faded(0.8F);
    painter.text(std::to_string(seconds), at, type);
    return;
  }
}

}  // namespace

void paint_banner(const Painter& painter, const Scene& scene, const BoardPlace& place, Look look,
                  Elapsed age) {
  if (!scene.banner) return;
  Banner banner = *scene.banner;
  const bool over = banner.kind == Banner::Kind::GameOver;
  const bool result =
      over || banner.kind == Banner::Kind::RoundOver || banner.kind == Banner::Kind::MatchOver;
  const float shown =
      look == Look::Classic ? 1 : eased((age - (result ? kBannerDelay : Elapsed{})) / kBannerFade);
  if (over && look == Look::Classic && banner.prompt.starts_with("Press r ")) {
    banner.headline = "Game over — press R";
    banner.prompt.clear();
  }
  const TextStyle body{17, kInk.faded(shown), Weight::Regular, Align::Centre, kBannerWidth - 50};
  std::vector<std::string_view> lines;
  for (const std::string& line : banner.lines) {
    const std::vector<std::string_view> parts = painter.wrap(line, body);
    lines.insert(lines.end(), parts.begin(), parts.end());
  }
  lines.resize(std::min(lines.size(), kMaxBannerLines));

  const float height = 82 + kLinePitch * static_cast<float>(lines.size()) + (banner.prompt.empty() ? 0 : 46);
  Rect area = placed_clear_of(place, {kBannerWidth, height});
  area.y += 14 * (1 - shown);
  painter.panel(area, shown);
  const Colour accent =
      (banner.won                                                                                  ? kGold
       : over || banner.kind == Banner::Kind::Reconnecting || banner.kind == Banner::Kind::Stalled ? kAlarm
                                                                                                   : kInk)
          .faded(shown);
  if (banner.won) painter.outline(area, 16, accent);
  Vec pen{area.centre().x, area.y + 40};
  TextStyle headline{34, accent, Weight::Bold, Align::Centre};
  if (painter.width_of(banner.headline, headline) > body.max_width) headline.size = 24;
  headline.max_width = body.max_width;
  painter.text(banner.headline, pen, headline);
  pen.y += 15;
  for (const std::string_view line : lines) {
    pen.y += kLinePitch;
    painter.text(line, pen, body);
  }
  if (!banner.prompt.empty())
    painter.toast(banner.prompt, {pen.x, area.bottom() - 34}, 16, kBackground.faded(shown),
                  kMint.faded(shown));
}

bool counts_down(const Banner& alert) {
  return alert.kind == Banner::Kind::Countdown || alert.kind == Banner::Kind::Resuming;
}

void paint_alert(const Painter& painter, const Banner& alert, const BoardPlace& place,
                 std::size_t& digit_place) {
  using enum Banner::Kind;
  const bool high = !place.spot || place.spot->y > place.frame.y + 130;
  const Vec at{place.frame.centre().x, high ? place.frame.y + 34 : place.frame.bottom() - 34};
  if (alert.kind == CharmWarning || alert.kind == Charmed) {
    // Two pulses a second: urgent, and slower than flashes that can bring on a seizure.
    const float pulse = alert.kind == Charmed ? 0.6F : 0.55F + 0.45F * std::sin(painter.seconds() * 4 * kPi);
    paint_edge_glow(painter, place.frame, kCharm.faded(0.6F * pulse));
    return painter.toast(alert.headline, at, 20, kBackground, kCharm.faded(0.9F));
  }
  if (counts_down(alert)) {
    paint_countdown_digit(painter, alert.seconds, place, digit_place);
    return painter.toast(alert.headline, {at.x, painter.bounds().bottom() - kHintsHeight / 2 - 4}, 18,
                         kBackground, kMint);
  }
  painter.toast(alert.headline, at, 17, kInk, kBackground.faded(0.8F));
}

}  // namespace snakepit::client::gui
