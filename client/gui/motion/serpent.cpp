#include "client/gui/motion/serpent.hpp"

#include "client/gui/motion/timeline.hpp"

namespace snakepit::client::gui {
namespace {

constexpr float kTailOverhang = 0.4F;  // Past the centre of the last cell.
constexpr float kHalfWidth = 0.33F;
constexpr float kTipHalfWidth = 0.05F;
constexpr float kMealSwelling = 0.22F;
constexpr float kLongestTaper = 7;
constexpr float kSwayLimit = 0.48F;  // From the middle of the track to the body's edge.
constexpr float kMostSway = 0.17F;
constexpr int kSwayWavelength = 4;
constexpr float kArcsPerTick = 28;
constexpr float kFastestStride = 2.5F;  // Cells a tick.
constexpr Elapsed kSlipFade = Millis(55);
constexpr Elapsed kShrink = Millis(90);
constexpr Elapsed kGazeReturn = Millis(60);

float span_of(int cells) { return static_cast<float>(cells - 1) + kTailOverhang; }

// Two parabolas, near enough to a sine of period 1 and far cheaper. `turns` must not be negative.
float wave(float turns) {
  const float t = 2 * (turns - static_cast<float>(static_cast<int>(turns))) - 1;
  return 4 * t * (1 - std::abs(t));
}

}  // namespace

Vec swung(Vec facing, Vec target) {
  const Vec next = rotated(facing, dot(right_of(facing), target) < 0 ? -kSwingArc : kSwingArc);
  return dot(next, target) > kSettledCosine ? target : next;
}

void Serpent::follow(const View& view, SeatId seat) {
  const SnakeView& snake = view.snakes[seat];
  if (snake.body.empty()) {
    track_.clear();
    return;
  }
  if (view.happened.spawned.has(seat)) track_.clear();
  const std::optional<int> moves = moves_since(view, snake);
  if (!moves) restart(view, snake);
  for (int i = moves.value_or(0); i > 0; --i) {
    const Direction way = view.board.direction(snake.body[i], snake.body[i - 1]).value_or(snake.heading);
    track_.insert(track_.begin(), {track_.front().cell + offset(way), way});
    ++moves_;
    ++behind_;
  }
  for (const Meal& meal : view.happened.meals) track_.front().fed |= meal.seat == seat;
  track_.resize(std::min(track_.size(), snake.body.size() + 2 * kMostTicksBehind), track_.back());

  const Phase phase = view.progress.phase;
  moving_ = snake.state == SnakeState::Alive && phase != Phase::RoundOver && phase != Phase::MatchOver;
  if (moving_ || moves.value_or(0) > 0) moved_at_ = view.tick;
  newest_ = snake.body.front();
  seen_at_ = view.tick;
  cells_ = static_cast<int>(snake.body.size());
}

// Empty if this is not the snake that was being drawn.
std::optional<int> Serpent::moves_since(const View& view, const SnakeView& snake) const {
  if (track_.empty() || view.tick < seen_at_) return std::nullopt;
  const auto reach = std::min<std::size_t>({view.tick - seen_at_, kMostTicksBehind, snake.body.size() - 1});
  for (std::size_t moves = 0; moves <= reach; ++moves) {
    if (snake.body[moves] != newest_) continue;
    const bool same =
        moves > 0 || (snake.heading == track_.front().entered && std::ssize(snake.body) <= cells_);
    if (same && snake.body.size() <= track_.size() + moves) return static_cast<int>(moves);
  }
  return std::nullopt;
}

void Serpent::restart(const View& view, const SnakeView& snake) {
  *this = {};
  Cell cell = snake.body.front();
  Direction way = snake.heading;
  for (std::size_t i = 0; i < snake.body.size(); ++i) {
    if (i + 1 < snake.body.size()) way = view.board.direction(snake.body[i + 1], snake.body[i]).value_or(way);
    track_.push_back({cell, way});
    cell = cell + offset(opposite(way));
  }
  exit_ = track_.front().entered;
  span_ = span_of(static_cast<int>(snake.body.size()));
  on_track_ = vec(track_.front().cell);
  facing_ = gaze_ = vec(exit_);
}

void Serpent::advance(const Stride& stride) {
  if (track_.empty()) return;
  const Direction heading = track_.front().entered;
  exit_ = stride.turn && stride.turn != opposite(heading) ? *stride.turn : heading;
  slip_ = (head() - on_track(behind_).at) * (1 - closing(stride.step, kSlipFade));

  const double furthest = stride.leads && moving_ ? -kReachTicks : 0.0;
  const auto wanted = static_cast<float>(
      std::clamp<double>(moved_at_ - stride.position, furthest, std::min(moves_, kMostTicksBehind)));
  const float most = kFastestStride * stride.step_ticks;
  behind_ = std::min<float>(behind_ + std::clamp(wanted - behind_, -most, most), kMostTicksBehind);
  on_track_ = on_track(behind_).at;

  // Growing at the speed of the head leaves the tail where it is.
  const float missing = span_of(cells_) - span_;
  span_ += missing > 0 ? std::min(missing, stride.step_ticks) : missing * closing(stride.step, kShrink);
  turn_head(stride);
}

void Serpent::turn_head(const Stride& stride) {
  const Vec target = vec(exit_of(index_at(behind_)));
  arcs_due_ = facing_ == target ? 0 : arcs_due_ + stride.step_ticks * kArcsPerTick;
  while (arcs_due_ >= 1 && facing_ != target) {
    facing_ = swung(facing_, target);
    --arcs_due_;
  }
  gaze_ = stride.glance ? vec(*stride.glance) : gaze_ + (target - gaze_) * closing(stride.step, kGazeReturn);
}

std::size_t Serpent::index_at(float back) const {
  return std::min(static_cast<std::size_t>(std::max(0.F, back + 0.5F)), track_.size() - 1);
}

// The track crosses each cell from edge to edge, straight or by a quarter circle.
Rib Serpent::on_track(float back) const {
  const std::size_t index = index_at(back);
  const Footprint& print = track_[index];
  const Vec centre = vec(print.cell);
  const Vec in = vec(print.entered);
  const Vec out = vec(exit_of(index));
  const float past = static_cast<float>(index) - back;

  if (dot(in, out) != 0 || past >= 0.5F) return {centre + out * past, out};
  if (past <= -0.5F) return {centre + in * past, in};
  const float t = past + 0.5F;
  const Vec spoke = unit(in * t - out * (1 - t));
  return {centre + (out - in + spoke) * 0.5F, unit(in * (1 - t) + out * t)};
}

// What the body holds there and how the track bends, each blended from one cell's centre to the next.
Serpent::Swell Serpent::swell_at(float back) const {
  const std::size_t first = index_at(back - 0.5F);
  const std::size_t second = index_at(back + 0.5F);
  const float share = eased(back - static_cast<float>(first));
  const auto blended = [&](bool a, bool b) { return (a ? 1 - share : 0) + (b ? share : 0); };
  const auto bends = [&](std::size_t index) { return track_[index].entered != exit_of(index); };
  return {blended(track_[first].fed, track_[second].fed), blended(bends(first), bends(second))};
}

void Serpent::trace(int ribs_per_cell, std::vector<Rib>& ribs) const {
  ribs.clear();
  if (track_.empty()) return;
  const float span = std::min(span_, std::max(0.F, static_cast<float>(track_.size()) - 0.5F - behind_));
  const float taper = std::clamp(span * 0.7F, kTailOverhang, kLongestTaper);
  const auto add = [&](float along) {
    Rib rib = on_track(behind_ + along);
    const float thinning = 1 - saturate((span - along) / taper);
    const float slim = kHalfWidth - (kHalfWidth - kTipHalfWidth) * thinning * thinning;
    const Swell swell = swell_at(behind_ + along);
    rib.half_width = slim * (1 + swell.meal * kMealSwelling);
    rib.along = along;
    // The wave stands still on the ground and the body slides through it, as a real snake's does.
    const float phase =
        (behind_ + along - static_cast<float>(moves_ % kSwayWavelength)) / kSwayWavelength + 2;
    const float sway = std::min(kMostSway, kSwayLimit - rib.half_width) * (1 - swell.bend) *
                       eased(along / 1.5F) * wave(phase);
    rib.at = rib.at + right_of(rib.forward) * sway + slip_ * eased(1 - along);
    ribs.push_back(rib);
  };
  // Ribs between the ends keep their places on the ground, so that curves do not shimmer.
  const auto per_cell = static_cast<float>(ribs_per_cell);
  add(0);
  for (auto i = static_cast<int>(std::floor(behind_ * per_cell + 1.05F));; ++i) {
    const float along = static_cast<float>(i) / per_cell - behind_;
    if (along > span - 0.01F) break;
    add(along);
  }
  add(span);
}

}  // namespace snakepit::client::gui
