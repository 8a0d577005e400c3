#include "server/room/match/match_results.hpp"

#include <functional>

#include "common/protocol/convert.hpp"

namespace snakepit::server {
namespace {

constexpr int kMaxCupEntries = 256;

// Gives each row the place that its key earns: one more than the rows with a higher key.
template <typename Rows, typename Key, typename SetPlace>
void rank(Rows& rows, Key key, SetPlace set_place) {
  for (auto& row : rows) {
    const auto ahead =
        std::count_if(rows.begin(), rows.end(), [&](const auto& other) { return key(other) > key(row); });
    std::invoke(set_place, row, static_cast<std::uint32_t>(ahead) + 1);
  }
}

template <typename Rows>
std::uint32_t points_for(const Rows& rows, std::uint32_t place) {
  return 1 + static_cast<std::uint32_t>(std::count_if(rows.begin(), rows.end(),
                                                      [&](const auto& row) { return row.place() > place; }));
}

void add_player(const Game& game, const Member& member, pb::PlayerResult& row) {
  const Snake& snake = game.snakes[member.seat];
  row.set_seat(member.seat);
  row.set_name(member.name);
  row.set_kind(static_cast<pb::PlayerKind>(member.kind));
  to_wire(member.look.value_or(SnakeLook{}), *row.mutable_look());
  row.set_team(snake.team);
  row.set_score(game.rules.play == Play::Rounds ? snake.wins : snake.total);
  row.set_best(member.record.best);
  row.set_kills(snake.kills);
  row.set_cause(static_cast<pb::Cause>(member.record.cause));
  row.set_killer(member.record.killer);
}

void place_everyone(const Game& game, pb::Results& results) {
  auto& teams = *results.mutable_teams();
  for (int team = 1; team <= game.rules.teams; ++team) {
    teams.Add()->set_team(team);
    teams.rbegin()->set_score(game.progress.team_scores[team - 1]);
  }
  rank(teams, std::mem_fn(&pb::TeamResult::score), &pb::TeamResult::set_place);
  // Of two who left a knockout at the same stage, the one who did better in that heat is ahead.
  const auto key = [&](const pb::PlayerResult& row) {
    return std::pair(row.score(),
                     results.knockout() ? round_rank_key(game, static_cast<SeatId>(row.seat())) : 0);
  };
  rank(*results.mutable_players(), key, &pb::PlayerResult::set_place);
  for (pb::PlayerResult& row : *results.mutable_players()) {
    if (row.team() != 0) row.set_place(teams[static_cast<int>(row.team()) - 1].place());
  }
}

saved::Cup::Points& cup_entry(saved::Cup& cup, const std::string& member) {
  auto& players = *cup.mutable_players();
  const auto found = std::find_if(players.begin(), players.end(),
                                  [&](const auto& entry) { return entry.member() == member; });
  if (found != players.end()) return *found;
  if (players.size() == kMaxCupEntries) players.erase(players.begin());
  players.Add()->set_member(member);
  return *players.rbegin();
}

void add_cup_points(saved::Cup& cup, pb::Results& results) {
  if (cup.game() == 0) cup.Clear();
  for (pb::PlayerResult& row : *results.mutable_players()) {
    saved::Cup::Points& entry = cup_entry(cup, row.name());
    entry.set_points(entry.points() + points_for(results.players(), row.place()));
    row.set_cup_points(entry.points());
  }
  cup.mutable_teams()->Resize(results.teams_size(), 0);
  for (pb::TeamResult& row : *results.mutable_teams())
    row.set_cup_points((*cup.mutable_teams())[static_cast<int>(row.team()) - 1] +=
                       points_for(results.teams(), row.place()));
  rank(*results.mutable_players(), std::mem_fn(&pb::PlayerResult::cup_points),
       &pb::PlayerResult::set_cup_place);
  rank(*results.mutable_teams(), std::mem_fn(&pb::TeamResult::cup_points), &pb::TeamResult::set_cup_place);
}

}  // namespace

void note_tick(RoomData& room, const Inputs& inputs, const Events& events, bool new_match) {
  if (!new_match && events.changed.empty()) return;
  for (Member& member : room.roster.members) {
    if (new_match) member.record = {};
    if (events.changed.has(member.seat))
      member.record.best = std::max(member.record.best, room.game.snakes[member.seat].score);
  }
  for (const Death& death : events.deaths) {
    Member* member = (inputs.leave | inputs.join).has(death.seat) ? nullptr : room.roster.at(death.seat);
    if (member == nullptr) continue;
    const Member* killer = death.killer ? room.roster.at(*death.killer) : nullptr;
    member->record.cause = death.cause;
    member->record.killer = killer != nullptr ? killer->name : "";
  }
}

void finish_match(RoomData& room) {
  const Game& game = room.game;
  pb::Results& results = room.results.emplace();
  results.set_tick(game.tick);
  results.set_mode(room.config.settings.mode());
  results.set_rounds(game.rules.play == Play::Rounds);
  results.set_knockout(game.rules.heat_size != 0);
  for (const Member& member : room.roster.members) add_player(game, member, *results.add_players());
  place_everyone(game, results);
  if (const int games = room.config.settings.cup_size(); games > 0) {
    results.set_cup_game(room.cup.game() + 1);
    results.set_cup_games(games);
    add_cup_points(room.cup, results);
  }
  std::sort(results.mutable_players()->pointer_begin(), results.mutable_players()->pointer_end(),
            [](const auto* a, const auto* b) {
              return std::tuple(a->place(), a->team(), b->score(), b->best(), a->seat()) <
                     std::tuple(b->place(), b->team(), a->score(), a->best(), b->seat());
            });
  std::sort(results.mutable_teams()->pointer_begin(), results.mutable_teams()->pointer_end(),
            [](const auto* a, const auto* b) {
              return std::pair(a->place(), a->team()) < std::pair(b->place(), b->team());
            });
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
