#include "common/protocol/convert.hpp"

#include <algorithm>

namespace snakepit {

static_assert(static_cast<int>(Ground::Warp) == pb::Ground_MAX);
static_assert(static_cast<int>(Item::Rune) == pb::ItemKind_MAX);
static_assert(static_cast<int>(Cause::Filled) == pb::Cause_MAX);
static_assert(static_cast<int>(SnakeState::Dead) == pb::SnakeState_MAX);
static_assert(static_cast<int>(Phase::MatchOver) == pb::Phase_MAX);
static_assert(static_cast<int>(Charm::Active) == pb::Charm_MAX);

constexpr int kLargestWireNumber = 1 << 29;

int small_int(std::uint32_t value) {
  return static_cast<int>(std::min<std::uint32_t>(value, kLargestWireNumber));
}

TeamId team_from_wire(std::uint32_t team) { return team <= kMaxTeams ? static_cast<TeamId>(team) : 0; }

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
  out.set_team(status.team);
  out.set_knocked_out(status.knocked_out);
}

Status from_wire(const pb::Status& status) {
  return {.state = static_cast<SnakeState>(status.state()),
          .away = status.away(),
          .entranced = status.entranced(),
          .warded = status.warded(),
          .knocked_out = status.knocked_out(),
          .team = team_from_wire(status.team()),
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
  for (int team = 0; team < progress.teams; ++team) out.add_team_scores(progress.team_scores[team]);
  out.set_winning_team(progress.winning_team);
  out.set_heat(progress.heat);
  out.set_heats(progress.heats);
}

Progress from_wire(const pb::Progress& progress) {
  Progress read{.phase = static_cast<Phase>(progress.phase()),
                .charm = static_cast<Charm>(progress.charm()),
                .winner = progress.has_winner() ? std::optional<SeatId>(progress.winner()) : std::nullopt,
                .round = small_int(progress.round()),
                .scroll_ticks = small_int(progress.scroll_ticks()),
                .phase_ends_at = progress.phase_ends_at(),
                .match_ends_at = progress.match_ends_at(),
                .charm_ends_at = progress.charm_ends_at(),
                .teams = std::min(progress.team_scores_size(), kMaxTeams),
                .winning_team = team_from_wire(progress.winning_team()),
                .heat = small_int(progress.heat()),
                .heats = small_int(progress.heats())};
  for (int team = 0; team < read.teams; ++team)
    read.team_scores[team] = small_int(progress.team_scores(team));
  return read;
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

void to_wire(const Warp& warp, pb::Warp& out) {
  out.set_x(warp.cell.x);
  out.set_y(warp.cell.y);
  out.set_group(warp.group);
  if (!warp.exits) return;
  for (const Cell exit : *warp.exits) {
    pb::Point& point = *out.add_exits();
    point.set_x(exit.x);
    point.set_y(exit.y);
  }
}

Warp from_wire(const pb::Warp& warp) {
  Warp read{{small_int(warp.x()), small_int(warp.y())}, small_int(warp.group())};
  if (warp.exits_size() != std::ssize(kDirections)) return read;
  std::transform(warp.exits().begin(), warp.exits().end(), read.exits.emplace().begin(),
                 [](const pb::Point& exit) {
                   return Cell{small_int(exit.x()), small_int(exit.y())};
                 });
  return read;
}

void to_wire(SnakeLook look, pb::Look& out) {
  out.set_colour(look.colour);
  out.set_pattern(look.pattern);
}

SnakeLook from_wire(const pb::Look& look) {
  return {static_cast<std::uint8_t>(look.colour() % kSnakeColours.size()),
          static_cast<std::uint8_t>(look.pattern() % kSnakePatterns.size())};
}

}  // namespace snakepit
