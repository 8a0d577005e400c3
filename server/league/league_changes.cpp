#include "server/league/league_changes.hpp"

#include "common/base/crypto.hpp"
#include "common/base/short_code.hpp"
#include "common/base/text.hpp"
#include "server/league/bot_games.hpp"
#include "server/league/refusal.hpp"
#include "server/store/leagues/scripts.hpp"

namespace snakepit::server {
namespace {

constexpr std::chrono::years kFurthestDeadline{10};

[[noreturn]] void forbid(const std::string& sentence) { throw Refusal(pb::ERROR_CODE_NOT_ALLOWED, sentence); }

std::int64_t checked_deadline(std::int64_t deadline, WallClock::time_point now, bool may_have_passed) {
  if (deadline < 0 || deadline > unix_seconds(now + kFurthestDeadline))
    throw std::invalid_argument("A deadline must be within ten years.");
  if (deadline == 0 || deadline > unix_seconds(now)) return deadline;
  if (!may_have_passed) throw std::invalid_argument("That deadline has passed already.");
  return unix_seconds(now);
}

void remove_bot(Sql& sql, StoredLeague& league, PlayerId player, WallClock::time_point now) {
  if (const auto entry = entry_of(sql, league.id, player); entry && entry->version != 0)
    set_bot(sql, league, player, 0, now);
}

void change_as_owner(Sql& sql, StoredLeague& league, const pb::ChangeLeague& request,
                     WallClock::time_point now) {
  switch (request.action_case()) {
    case pb::ChangeLeague::kDeadlineUnix:
      if (!league.takes_scripts(now)) forbid("This round's deadline has passed.");
      league.deadline = checked_deadline(request.deadline_unix(), now, true);
      return;
    case pb::ChangeLeague::kNextRoundDeadlineUnix:
      if (league.phase != pb::LEAGUE_PHASE_ENDED) forbid("This round has not ended yet.");
      league.deadline = checked_deadline(request.next_round_deadline_unix(), now, false);
      league.phase = pb::LEAGUE_PHASE_OPEN;
      league.final = {};
      ++league.round;
      return schedule_fit(sql, league, now);
    case pb::ChangeLeague::kRemoveBot: return remove_bot(sql, league, request.remove_bot(), now);
    case pb::ChangeLeague::kBlock:
      if (request.block() == league.owner) forbid("You cannot block yourself.");
      remove_bot(sql, league, request.block(), now);
      return set_blocked(sql, league.id, request.block(), true);
    case pb::ChangeLeague::kUnblock: return set_blocked(sql, league.id, request.unblock(), false);
    default: throw Refusal(unknown_request());
  }
}

}  // namespace

StoredLeague make_league(Sql& sql, const pb::NewLeague& request, PlayerId owner, WallClock::time_point now) {
  const CheckedName checked = check_name(request.name(), kRoomNameLimit);
  if (!checked.problem.empty()) throw std::invalid_argument("The name " + checked.problem);
  for (const StoredLeague& other : leagues_of(sql, owner)) {
    if (name_key(other.name) == name_key(checked.name))
      throw std::invalid_argument("You are in a league of that name already. Choose another.");
  }
  if (request.settings().seats() == 1) throw std::invalid_argument("A league's games have 2 to 8 seats.");
  StoredLeague league{
      .id = kOpenLeague + 1 + static_cast<LeagueId>(secret_seed() >> 2),
      .name = checked.name,
      .owner = owner,
      .settings = bot_game_settings(request.settings(), std::max(request.settings().seats(), 2U)),
      .deadline = checked_deadline(request.deadline_unix(), now, false),
      .revision = 1};
  while (league.code.empty() || league_with_code(sql, league.code)) league.code = short_code(random_bytes(8));
  add_league(sql, league);
  return league;
}

bool change_league(Sql& sql, StoredLeague& league, const pb::ChangeLeague& request, PlayerId player,
                   WallClock::time_point now) {
  const std::optional<LeagueEntry> own = entry_of(sql, league.id, player);
  if (request.has_join()) {
    add_member(sql, league, player);
  } else if (request.has_leave() && player == league.owner) {
    remove_bot(sql, league, player, now);
  } else if (request.has_leave()) {
    if (league.phase != pb::LEAGUE_PHASE_ENDED && !league.takes_scripts(now))
      forbid("The final games are being played. You can leave when they are over.");
    // Otherwise leaving would lift the block.
    if (own && !own->blocked) remove_member(sql, league, player, now);
    return false;
  } else if (player != league.owner) {
    forbid("Only the league's owner may do that.");
  } else if (request.has_delete_()) {
    delete_league(sql, league.id);
    return false;
  } else {
    change_as_owner(sql, league, request, now);
  }
  save_league(sql, league);
  return true;
}

void require_may_submit(Sql& sql, const StoredLeague& league, PlayerId player, WallClock::time_point now) {
  if (!league.takes_scripts(now))
    forbid("The deadline has passed. The league takes scripts again in its next round.");
  if (const auto entry = entry_of(sql, league.id, player); entry && entry->blocked)
    forbid("The league's owner has blocked you.");
}

// A script that came in time counts even if its trial ends after the deadline, as long as the round has not
// ended.
std::uint32_t enter_script(Sql& sql, StoredLeague& league, PlayerId player, std::string_view source,
                           const pb::BotGame& trial, WallClock::time_point now) {
  const std::optional<LeagueEntry> entry = entry_of(sql, league.id, player);
  if (league.phase == pb::LEAGUE_PHASE_ENDED || (entry && entry->blocked))
    require_may_submit(sql, league, player, now);
  if (trial.has_error() && league.id == kOpenLeague) return 0;
  add_member(sql, league, player);
  set_refusal(sql, league.id, player, trial.error());
  const std::uint32_t version = trial.has_error() ? 0 : save_script(sql, player, source, now);
  if (version != 0 && (!entry || entry->version != version)) {
    set_bot(sql, league, player, version, now);
  } else {
    save_league(sql, league);
  }
  return version;
}

}  // namespace snakepit::server
