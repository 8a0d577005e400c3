#include "server/room/match/match_results.hpp"

#include <functional>

#include "common/protocol/convert.hpp"
#include "server/room/match/cup.hpp"
#include "server/room/match/places.hpp"

namespace snakepit::server {
namespace {

void add_player(const Game& game, const Member& member, pb::PlayerResult& row) {
  const Snake& snake = game.snakes[member.seat];
  row.set_seat(member.seat);
  row.set_player(member.player);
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
  assign_places(teams, std::mem_fn(&pb::TeamResult::score), &pb::TeamResult::set_place);
  // Of two who left a knockout at the same stage, the one who did better in that heat is ahead.
  const auto key = [&](const pb::PlayerResult& row) {
    return std::pair(row.score(),
                     results.knockout() ? round_rank_key(game, static_cast<SeatId>(row.seat())) : 0);
  };
  assign_places(*results.mutable_players(), key, &pb::PlayerResult::set_place);
  for (pb::PlayerResult& row : *results.mutable_players()) {
    if (row.team() != 0) row.set_place(teams[static_cast<int>(row.team()) - 1].place());
  }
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
    member->record.ground = death.ground;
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
  std::sort(results.mutable_players()->pointer_begin(), results.mutable_players()->pointer_end(),
            [](const auto* a, const auto* b) {
              return std::tuple(a->place(), a->team(), b->score(), b->best(), a->seat()) <
                     std::tuple(b->place(), b->team(), a->score(), a->best(), b->seat());
            });
  std::sort(results.mutable_teams()->pointer_begin(), results.mutable_teams()->pointer_end(),
            [](const auto* a, const auto* b) {
              return std::pair(a->place(), a->team()) < std::pair(b->place(), b->team());
            });
  if (!room.config.settings.cup().empty()) add_game_to_cup(room, results);
}

}  // namespace snakepit::server
