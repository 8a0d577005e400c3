#include "client/gui/motion/snake_animation.hpp"

namespace snakepit::client::gui {
namespace {

constexpr float kTailOverhang = 0.4F;  // Past the centre of the last cell.
constexpr float kHalfWidth = 0.33F;
constexpr float kTipHalfWidth = 0.05F;
constexpr float kMealBulge = 0.22F;
constexpr float kMaxTaper = 7;
constexpr float kSwayLimit = 0.48F;  // From the middle of the track to the body's edge.
constexpr float kMaxSway = 0.17F;
constexpr int kSwayWavelength = 4;
constexpr float kArcsPerTick = 28;
constexpr float kMaxCellsPerTick = 2.5F;       // Cells a tick.
constexpr float kMaxCorrectionPerTick = 1.5F;  // Cells.
constexpr Elapsed kCorrectionDecay = Millis(55);
constexpr Elapsed kShrink = Millis(90);
constexpr Elapsed kGazeReturn = Millis(60);

float span_of(int cells) { return static_cast<float>(cells - 1) + kTailOverhang; }

// Two parabolas, near enough to a sine of period 1 and far cheaper. `turns` must not be negative.
float wave(float turns) {
  const float t = 2 * (turns - static_cast<float>(static_cast<int>(turns))) - 1;
  return 4 * t * (1 - std::abs(t));
}

// `likely` decides between ways that lead to the same cell.
Move move_between(const View& view, Cell from, Cell to, Direction likely) {
  const auto move = [&](Direction way) { return Move{way, vec(to) - vec(view.board.next(from, way))}; };
  const std::array ways{likely, clockwise(likely), opposite(clockwise(likely)), opposite(likely)};
  for (const Direction way : ways) {
    if (view.next(from, way) == to) return move(way);
  }
  // The exit was drawn at random.
  for (const Direction way : ways) {
    if (warp_at(view.warps, view.board.next(from, way)) != nullptr) return move(way);
  }
  return {likely};
}

}  // namespace

Vec turned_toward(Vec facing, Vec target) {
  const Vec next = rotated(facing, dot(right_of(facing), target) < 0 ? -kTurnArc : kTurnArc);
  return dot(next, target) > kSettledCosine ? target : next;
}

void SnakeAnimation::follow(const View& view, SeatId seat) {
  const SnakeView& snake = view.snakes[seat];
  if (snake.body.empty()) {
    track_.clear();
    return;
  }
  const bool resized = board_.width != view.board.width || board_.height != view.board.height;
  if (view.happened.spawned.has(seat) || resized) track_.clear();
  const std::optional<int> moves = moves_since(view, snake);
  if (!moves) restart(view, snake);
  for (int i = moves.value_or(0); i > 0; --i) {
    const auto [way, jump] = move_between(view, snake.body[i], snake.body[i - 1], snake.heading);
    track_.insert(track_.begin(), {track_.front().cell + offset(way), way, track_.front().shift + jump});
    ++moves_;
    ++behind_;
  }
  for (const Meal& meal : view.happened.meals) track_.front().fed |= meal.seat == seat;
  track_.resize(std::min(track_.size(), snake.body.size() + 2 * kMaxTicksBehind), track_.back());

  const Phase phase = view.progress.phase;
  moving_ = snake.state == SnakeState::Alive && phase != Phase::RoundOver && phase != Phase::MatchOver;
  if (moving_ || moves.value_or(0) > 0) moved_at_ = view.tick;
  newest_ = snake.body.front();
  board_ = view.board;
  seen_at_ = view.tick;
  cells_ = static_cast<int>(snake.body.size());
}

// Empty if this is not the snake that was being drawn.
std::optional<int> SnakeAnimation::moves_since(const View& view, const SnakeView& snake) const {
  if (track_.empty() || view.tick < seen_at_) return std::nullopt;
  const auto reach = std::min<std::size_t>({view.tick - seen_at_, kMaxTicksBehind, snake.body.size() - 1});
  for (std::size_t moves = 0; moves <= reach; ++moves) {
    if (snake.body[moves] != newest_) continue;
    const bool same =
        moves > 0 || (snake.heading == track_.front().entered && std::ssize(snake.body) <= cells_);
    if (same && snake.body.size() <= track_.size() + moves) return static_cast<int>(moves);
  }
  return std::nullopt;
}

void SnakeAnimation::restart(const View& view, const SnakeView& snake) {
  *this = {};
  Cell cell = snake.body.front();
  Move move{snake.heading};
  Vec shift;
  for (std::size_t i = 0; i < snake.body.size(); ++i) {
    if (i + 1 < snake.body.size()) move = move_between(view, snake.body[i + 1], snake.body[i], move.way);
    track_.push_back({cell, move.way, shift});
    cell = cell + offset(opposite(move.way));
    shift = shift - move.jump;
  }
  lay_track_ahead(std::nullopt);
  span_ = span_of(static_cast<int>(snake.body.size()));
  on_track_ = vec(track_.front().cell);
  facing_ = gaze_ = vec(track_.front().entered);
}

void SnakeAnimation::lay_track_ahead(const std::optional<PathAhead>& path) {
  TrackCell last = track_.front();
  for (std::size_t i = 0; i < ahead_.size(); ++i) {
    const Move move = path ? path->moves[i] : Move{last.entered};
    last = ahead_[i] = {last.cell + offset(move.way), move.way, last.shift + move.jump};
  }
}

void SnakeAnimation::advance(const FrameInput& frame) {
  if (track_.empty()) return;
  lay_track_ahead(frame.ahead);
  const Vec error = on_track_ + correction_ - on_track(behind_).at;
  const float most_share = kMaxCorrectionPerTick * frame.step_ticks / std::max(length(error), 0.01F);
  correction_ = error * (1 - std::min(smoothing_factor(frame.step, kCorrectionDecay), most_share));

  const double furthest = frame.ahead && moving_ ? -frame.ahead->clear : 0;
  const auto wanted = static_cast<float>(
      std::clamp<double>(moved_at_ - frame.position, furthest, std::min(moves_, kMaxTicksBehind)));
  const float most = kMaxCellsPerTick * frame.step_ticks;
  behind_ = std::min<float>(behind_ + std::clamp(wanted - behind_, -most, most), kMaxTicksBehind);
  on_track_ = on_track(behind_).at;

  // Growing at the speed of the head leaves the tail where it is.
  const float missing = span_of(cells_) - span_;
  span_ +=
      missing > 0 ? std::min(missing, frame.step_ticks) : missing * smoothing_factor(frame.step, kShrink);
  turn_head(frame);
}

Tick SnakeAnimation::tick_for_turn() const {
  // A head that waits on the centre of a cell, in front of a wall, turns in that cell.
  return moving_ && present()
             ? moved_at_ + static_cast<Tick>(static_cast<int>(std::ceil(-behind_ - 1e-3F)) + 1)
             : 0;
}

void SnakeAnimation::turn_head(const FrameInput& frame) {
  const Vec target = vec(exit_of(index_at(behind_)));
  arcs_due_ = facing_ == target ? 0 : arcs_due_ + frame.step_ticks * kArcsPerTick;
  while (arcs_due_ >= 1 && facing_ != target) {
    facing_ = turned_toward(facing_, target);
    --arcs_due_;
  }
  gaze_ = frame.look_toward ? vec(*frame.look_toward)
                            : gaze_ + (target - gaze_) * smoothing_factor(frame.step, kGazeReturn);
}

int SnakeAnimation::index_at(float back) const {
  return std::clamp(static_cast<int>(std::floor(back + 0.5F)), -PathAhead::kMoves,
                    static_cast<int>(track_.size()) - 1);
}

const SnakeAnimation::TrackCell& SnakeAnimation::at(int index) const {
  return index < 0 ? ahead_[static_cast<std::size_t>(-index - 1)] : track_[static_cast<std::size_t>(index)];
}

// The track crosses each cell from edge to edge, straight or by a quarter circle.
Section SnakeAnimation::on_track(float back) const {
  const int index = index_at(back);
  const TrackCell& track_cell = at(index);
  const Vec centre = vec(track_cell.cell);
  const Vec in = vec(track_cell.entered);
  const Vec out = vec(exit_of(index));
  const float past = static_cast<float>(index) - back;

  if (dot(in, out) != 0 || past >= 0.5F) return {centre + out * past, out};
  if (past <= -0.5F) return {centre + in * past, in};
  const float t = past + 0.5F;
  const Vec radial = unit(in * t - out * (1 - t));
  return {centre + (out - in + radial) * 0.5F, unit(in * (1 - t) + out * t)};
}

Vec SnakeAnimation::shift_at(float back) const { return track_.empty() ? Vec{} : at(index_at(back)).shift; }

// The meal bulge and the bend, each interpolated between cell centres.
SnakeAnimation::BodyShape SnakeAnimation::shape_at(float back) const {
  const int first = index_at(back - 0.5F);
  const int second = index_at(back + 0.5F);
  const float share = eased(back - static_cast<float>(first));
  const auto blended = [&](bool a, bool b) { return (a ? 1 - share : 0) + (b ? share : 0); };
  const auto bends = [&](int index) { return at(index).entered != exit_of(index); };
  return {blended(at(first).fed, at(second).fed), blended(bends(first), bends(second))};
}

void SnakeAnimation::trace(int sections_per_cell, std::vector<Section>& sections) const {
  sections.clear();
  if (track_.empty()) return;
  const float span = std::min(span_, std::max(0.F, static_cast<float>(track_.size()) - 0.5F - behind_));
  const float taper = std::clamp(span * 0.7F, kTailOverhang, kMaxTaper);
  const float corrected_cells = std::max(1.F, 2 * length(correction_));
  Vec shift = shift_at(behind_);
  const auto add = [&](float along) {
    Section section = on_track(behind_ + along);
    const float thinning = 1 - saturate((span - along) / taper);
    const float slim = kHalfWidth - (kHalfWidth - kTipHalfWidth) * thinning * thinning;
    const BodyShape shape = shape_at(behind_ + along);
    section.half_width = slim * (1 + shape.meal * kMealBulge);
    section.along = along;
    // The wave is fixed to the board, and the body slides through it.
    const float phase =
        (behind_ + along - static_cast<float>(moves_ % kSwayWavelength)) / kSwayWavelength + 2;
    const float sway = std::min(kMaxSway, kSwayLimit - section.half_width) * (1 - shape.bend) *
                       eased(along / 1.5F) * wave(phase);
    section.at =
        section.at + right_of(section.forward) * sway + correction_ * eased(1 - along / corrected_cells);
    section.jump = shift - shift_at(behind_ + along);
    shift = shift - section.jump;
    section.at = section.at + shift;
    sections.push_back(section);
  };
  // Inner sections stay at fixed board positions, so that curves do not shimmer.
  const auto per_cell = static_cast<float>(sections_per_cell);
  add(0);
  for (auto i = static_cast<int>(std::floor(behind_ * per_cell + 1.05F));; ++i) {
    const float along = static_cast<float>(i) / per_cell - behind_;
    if (along > span - 0.01F) break;
    add(along);
  }
  add(span);
}

}  // namespace snakepit::client::gui
