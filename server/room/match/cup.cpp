#include "server/room/match/cup.hpp"

#include "server/room/match/places.hpp"

namespace snakepit::server {
namespace {

constexpr int kMaxCupStandings = 256;

template <typename Rows>
std::uint32_t points_for(const Rows& rows, std::uint32_t place) {
  return 1 + static_cast<std::uint32_t>(std::count_if(rows.begin(), rows.end(),
                                                      [&](const auto& row) { return row.place() > place; }));
}

// A house bot is known by its name. A full table drops its last.
pb::CupStanding& standing_of(saved::Cup& cup, const pb::PlayerResult& row) {
  auto& standings = *cup.mutable_players();
  const auto found = std::find_if(standings.begin(), standings.end(), [&](const pb::CupStanding& standing) {
    return standing.player() == row.player() && (row.player() != 0 || standing.name() == row.name());
  });
  if (found != standings.end()) return *found;
  if (standings.size() == kMaxCupStandings) {
    standings.erase(std::min_element(standings.begin(), standings.end(),
                                     [](const auto& a, const auto& b) { return a.points() < b.points(); }));
  }
  standings.Add()->set_player(row.player());
  return *standings.rbegin();
}

// The rows are in order of place, so a player with several seats gets the points of the best.
void add_players(saved::Cup& cup, pb::Results& results) {
  for (const pb::PlayerResult& row : results.players()) {
    pb::CupStanding& standing = standing_of(cup, row);
    if (!standing.games().empty() && standing.games().rbegin()->game() == results.cup_game()) continue;
    pb::CupGame& game = *standing.add_games();
    game.set_game(results.cup_game());
    game.set_place(row.place());
    game.set_score(row.score());
    game.set_points(points_for(results.players(), row.place()));
    standing.set_points(standing.points() + game.points());
    standing.set_name(row.name());
    standing.set_kind(row.kind());
    *standing.mutable_look() = row.look();
    standing.set_team(row.team());
  }
  auto& standings = *cup.mutable_players();
  assign_places(standings, std::mem_fn(&pb::CupStanding::points), &pb::CupStanding::set_place);
  std::sort(standings.pointer_begin(), standings.pointer_end(), [](const auto* a, const auto* b) {
    return std::pair(a->place(), std::string_view(a->name())) <
           std::pair(b->place(), std::string_view(b->name()));
  });
  for (pb::PlayerResult& row : *results.mutable_players()) {
    const pb::CupStanding& standing = standing_of(cup, row);
    row.set_cup_points(standing.points());
    row.set_cup_place(standing.place());
  }
}

void add_teams(saved::Cup& cup, pb::Results& results) {
  cup.mutable_teams()->Resize(results.teams_size(), 0);
  for (pb::TeamResult& row : *results.mutable_teams())
    row.set_cup_points((*cup.mutable_teams())[static_cast<int>(row.team()) - 1] +=
                       points_for(results.teams(), row.place()));
  assign_places(*results.mutable_teams(), std::mem_fn(&pb::TeamResult::cup_points),
                &pb::TeamResult::set_cup_place);
}

}  // namespace

void add_game_to_cup(RoomData& room, pb::Results& results) {
  if (room.cup.game() == 0) room.cup.Clear();
  results.set_cup_game(room.cup.game() + 1);
  results.set_cup_games(room.config.settings.cup_size());
  *results.mutable_cup_modes() = room.config.settings.cup();
  add_players(room.cup, results);
  add_teams(room.cup, results);
}

std::optional<RoomConfig> advance_cup(RoomData& room) {
  if (room.game.progress.phase != Phase::MatchOver || !between_matches(room.game) ||
      room.config.settings.cup().empty())
    return std::nullopt;
  const int next = static_cast<int>(room.cup.game() + 1) % room.config.settings.cup_size();
  room.cup.set_game(next);
  return cup_game_config(room.config, next);
}

}  // namespace snakepit::server
