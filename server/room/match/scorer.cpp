#include "server/room/match/scorer.hpp"

#include <utility>

namespace snakepit::server {
namespace {

// Two hours at the default tick. A longer life's replay shows its last part.
constexpr Tick kLongestReplayTicks = 48'000;
constexpr std::int64_t kForfeit = -1;

Tick bounded_start(const Game& game, Tick first) {
  return std::max(first, game.tick - std::min(game.tick, kLongestReplayTicks));
}

// Higher is better. Stored games of the first release hold such keys for players who left a round.
std::int64_t rank_key_of(const Game& game, SeatId seat) {
  const Snake& snake = game.snakes[seat];
  const std::int64_t lasted = snake.state == SnakeState::Alive ? std::int64_t{game.tick} + 1 : snake.died_at;
  return snake.away ? kForfeit : game.rules.scrolls ? snake.earned_distance() : lasted;
}

// A team does as well as its best snake, house bots included. A player who forfeits still loses.
void share_team_rank_keys(const Game& game, std::vector<saved::Placing>& placings) {
  std::array<std::int64_t, kMaxTeams + 1> best{};
  for (const SeatId seat : game.entrants)
    best[game.snakes[seat].team] = std::max(best[game.snakes[seat].team], rank_key_of(game, seat));
  for (saved::Placing& placing : placings) {
    if (placing.team() != 0 && placing.team() <= kMaxTeams && placing.rank_key() != kForfeit)
      placing.set_rank_key(best[placing.team()]);
  }
}

// The owner, and everyone with a name who is in the room.
std::vector<PlayerId> players_present(const Roster& roster) {
  std::vector<PlayerId> players{roster.owner};
  for (const Member& member : roster.members) players.push_back(member.player);
  for (const Spectator& spectator : roster.spectators) players.push_back(spectator.player.id);
  std::erase(players, 0);
  return players;
}

// Whoever keeps the room going: its owner, or else the first who is in it.
PlayerId payer_of(const Roster& roster) {
  if (roster.owner != 0) return roster.owner;
  for (const Member& member : roster.members) {
    if (member.player != 0) return member.player;
  }
  return roster.spectators.empty() ? 0 : roster.spectators.front().player.id;
}

bool has_live_score(const RoomData& room, const Member& member) {
  const Snake& snake = room.game.snakes[member.seat];
  return member.ranks() && member.in_game && snake.state == SnakeState::Alive && snake.score > 0;
}

}  // namespace

void Scorer::after_tick(const Inputs& inputs, const Events& events) {
  if (game_.rules.play == Play::Rounds) {
    if (events.round_over) {
      end_round(events.round_winner, true);
    } else if (events.match_over && !events.movers.empty()) {
      end_round(std::nullopt, false);
    }
    return;
  }
  for (const Death& death : events.deaths) {
    // A member who left was scored by on_leave(), and the seat may have a new owner.
    const Member* member =
        (inputs.leave | inputs.join).has(death.seat) ? nullptr : room_.roster.at(death.seat);
    if (member != nullptr) end_life(*member, death.score, death.cause == Cause::Filled && !member->away());
  }
  if (!events.match_over) return;
  for (const Member& member : room_.roster.members) {
    if (game_.snakes[member.seat].state == SnakeState::Alive)
      end_life(member, game_.snakes[member.seat].score, false);
  }
}

void Scorer::on_leave(const Member& member) {
  const Snake& snake = game_.snakes[member.seat];
  if (!member.in_game || game_.progress.phase != Phase::Playing) return;
  if (game_.rules.play == Play::DropIn) {
    if (snake.state == SnakeState::Alive) end_life(member, snake.score, false);
  } else if (game_.entrants.has(member.seat) && member.ranks()) {
    saved::Placing& placing = room_.roster.leavers.emplace_back(placing_of(member, snake.score));
    if (snake.state == SnakeState::Alive) placing.set_rank_key(kForfeit);
  }
}

void Scorer::on_abandon() {
  if (round_in_play()) return end_round(std::nullopt, false);
  for (const Member& member : room_.roster.members) on_leave(member);
}

void Scorer::on_suspend() {
  if (!has_scores_to_post(room_)) return;
  room_.scores_posted_at = game_.tick;
  for (const Member& member : room_.roster.members) {
    if (!has_live_score(room_, member)) continue;
    end_life(member, game_.snakes[member.seat].score, false);
    results_.back().provisional = true;
    results_.back().for_its_player = false;
  }
}

bool Scorer::round_in_play() const {
  return game_.rules.play == Play::Rounds && game_.progress.phase == Phase::Playing;
}

saved::Placing Scorer::placing_of(const Member& member, int score) const {
  const Snake& snake = game_.snakes[member.seat];
  saved::Placing placing;
  placing.set_player(member.player);
  placing.set_kind(static_cast<pb::PlayerKind>(member.kind));
  placing.set_seat(member.seat);
  placing.set_score(score);
  placing.set_team(snake.team);
  placing.set_rank_key(rank_key_of(game_, member.seat));
  return placing;
}

Result& Scorer::open_result(Tick first_tick) {
  Result& result = results_.emplace_back();
  result.room = room_.id;
  result.info.set_room(room_.name);
  result.info.set_mode(room_.config.settings.mode());
  result.info.set_first_tick(bounded_start(game_, first_tick));
  result.info.set_last_tick(game_.tick);
  result.info.set_private_room(!room_.publishes_results() || first_tick < room_.private_until);
  result.leaderboard = room_.config.leaderboard;
  if (const auto& run = room_.config.daily) {
    result.info.set_daily(date_of(run->day()));
    if (run->attempt() != 0) result.daily = run;
  }
  result.payer = payer_of(room_.roster);
  result.last_segment = segment_;
  if (result.info.private_room()) result.viewers = players_present(room_.roster);
  return result;
}

void Scorer::end_life(const Member& member, int score, bool won) {
  // A private room has no leaderboard, and keeps the replay of each player's best life so far in a match.
  const bool private_best = !room_.publishes_results() && score > 0 && score >= member.record.best;
  const bool for_its_player = member.kind == PlayerKind::Person && room_.publishes_results();
  if (!(room_.config.ranked || private_best || for_its_player) || !member.ranks()) return;
  Result& result = open_result(game_.snakes[member.seat].born_at);
  result.info.set_player(member.name);
  result.info.set_seat(member.seat);
  result.info.set_score(score);
  result.subject = member.player;
  result.players = {member.player};
  result.for_its_player = for_its_player;
  if (room_.config.ranked) result.placings.emplace_back(placing_of(member, score)).set_won(won);
}

void Scorer::end_round(std::optional<SeatId> winner, bool played_out) {
  std::vector<saved::Placing> placings = std::exchange(room_.roster.leavers, {});
  if (segment_.frames.empty() && placings.empty()) return;
  Result& result = open_result(game_.round_placed_at);
  result.info.set_round(true);
  result.rated = played_out;
  const TeamId winning_team = winner ? game_.snakes[*winner].team : 0;
  result.info.set_team(winning_team);
  for (const Member& member : room_.roster.members) {
    if (!member.in_game || !game_.entrants.has(member.seat)) continue;
    const int score = game_.snakes[member.seat].score;
    const bool won =
        winning_team != 0 ? game_.snakes[member.seat].team == winning_team : winner == member.seat;
    if (member.ranks()) placings.emplace_back(placing_of(member, score)).set_won(won);
    if ((!won && game_.entrant_count > 1) || std::cmp_less(score, result.info.score())) continue;
    result.subject = member.player;
    result.info.set_player(member.name);
    result.info.set_seat(member.seat);
    result.info.set_score(score);
  }
  share_team_rank_keys(game_, placings);
  for (const saved::Placing& placing : placings) result.players.push_back(placing.player());
  if (room_.config.ranked) result.placings = std::move(placings);
}

bool has_scores_to_post(const RoomData& room) {
  return room.server_has_store && room.config.ranked && room.game.progress.phase == Phase::Playing &&
         room.scores_posted_at != room.game.tick &&
         room.roster.count([&](const Member& m) { return has_live_score(room, m); }) > 0;
}

Tick replays_start_at(const Game& game, const Roster& roster) {
  if (game.rules.play == Play::Rounds) return bounded_start(game, game.round_placed_at);
  Tick first = game.tick;
  for (const Member& member : roster.members) {
    const Snake& snake = game.snakes[member.seat];
    if (member.ranks() && on_board(snake.state)) first = std::min(first, snake.born_at);
  }
  return bounded_start(game, first);
}

}  // namespace snakepit::server
