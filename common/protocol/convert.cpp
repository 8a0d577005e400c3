#include "common/protocol/convert.hpp"

#include <algorithm>

namespace snakepit {

static_assert(static_cast<int>(Ground::Skin) == pb::Ground_MAX);
static_assert(static_cast<int>(Item::Rune) == pb::ItemKind_MAX);
static_assert(static_cast<int>(Cause::Filled) == pb::Cause_MAX);
static_assert(static_cast<int>(SnakeState::Dead) == pb::SnakeState_MAX);
static_assert(static_cast<int>(Phase::MatchOver) == pb::Phase_MAX);
static_assert(static_cast<int>(Charm::Active) == pb::Charm_MAX);

constexpr int kLargestWireNumber = 1 << 29;

int small_int(std::uint32_t value) {
  return static_cast<int>(std::min<std::uint32_t>(value, kLargestWireNumber));
}

void to_wire(SeatId seat, const Status& status, pb::Status& out) {
  out.set_seat(seat);
  out.set_state(static_cast<pb::SnakeState>(status.state));
  out.set_cells(status.cells);
  out.set_growing(status.growing);
  out.set_score(status.score);
  out.set_total(status.total);
  out.set_wins(status.wins);
  out.set_kills(status.kills);
  out.set_starts_at(status.starts_at);
  out.set_distance(status.distance);
  out.set_away(status.away);
  out.set_entranced(status.entranced);
  out.set_warded(status.warded);
}

Status from_wire(const pb::Status& status) {
  return {.state = static_cast<SnakeState>(status.state()),
          .away = status.away(),
          .entranced = status.entranced(),
          .warded = status.warded(),
          .cells = small_int(status.cells()),
          .growing = small_int(status.growing()),
          .score = small_int(status.score()),
          .total = small_int(status.total()),
          .wins = small_int(status.wins()),
          .kills = small_int(status.kills()),
          .distance = small_int(status.distance()),
          .starts_at = status.starts_at()};
}

void to_wire(const Progress& progress, pb::Progress& out) {
  out.set_phase(static_cast<pb::Phase>(progress.phase));
  out.set_round(progress.round);
  out.set_phase_ends_at(progress.phase_ends_at);
  out.set_match_ends_at(progress.match_ends_at);
  if (progress.winner) out.set_winner(*progress.winner);
  out.set_charm(static_cast<pb::Charm>(progress.charm));
  out.set_charm_ends_at(progress.charm_ends_at);
  out.set_scroll_ticks(progress.scroll_ticks);
}

Progress from_wire(const pb::Progress& progress) {
  return {.phase = static_cast<Phase>(progress.phase()),
          .charm = static_cast<Charm>(progress.charm()),
          .winner = progress.has_winner() ? std::optional<SeatId>(progress.winner()) : std::nullopt,
          .round = small_int(progress.round()),
          .scroll_ticks = small_int(progress.scroll_ticks()),
          .phase_ends_at = progress.phase_ends_at(),
          .match_ends_at = progress.match_ends_at(),
          .charm_ends_at = progress.charm_ends_at()};
}

void to_wire(const PlacedItem& item, pb::Item& out) {
  out.set_x(item.cell.x);
  out.set_y(item.cell.y);
  out.set_kind(static_cast<pb::ItemKind>(item.item));
  out.set_expires_at(item.expires_at);
}

PlacedItem from_wire(const pb::Item& item) {
  return {{small_int(item.x()), small_int(item.y())}, static_cast<Item>(item.kind()), item.expires_at()};
}

void to_wire(const Death& death, pb::Death& out) {
  out.set_seat(death.seat);
  out.set_cause(static_cast<pb::Cause>(death.cause));
  if (death.killer) out.set_killer(*death.killer);
  out.set_x(death.cell.x);
  out.set_y(death.cell.y);
  out.set_ground(static_cast<pb::Ground>(death.ground));
  out.set_score(death.score);
}

Death from_wire(const pb::Death& death) {
  return {.seat = static_cast<SeatId>(death.seat()),
          .cause = static_cast<Cause>(death.cause()),
          .ground = static_cast<Ground>(death.ground()),
          .killer = death.has_killer() ? std::optional<SeatId>(death.killer()) : std::nullopt,
          .cell = {std::clamp(death.x(), -1, kLargestWireNumber), std::clamp(death.y(), -1, kMaxSide)},
          .score = small_int(death.score())};
}

}  // namespace snakepit
