#include "server/league/leagues.hpp"

#include <fmt/format.h>

#include "common/base/short_code.hpp"
#include "common/base/text.hpp"
#include "common/snapshot/room_rules.hpp"
#include "server/league/league_changes.hpp"
#include "server/league/refusal.hpp"
#include "server/store/leagues/kept_games.hpp"
#include "server/store/leagues/pages.hpp"
#include "server/store/leagues/scripts.hpp"

namespace snakepit::server {
namespace {

using Request = pb::LeagueRequest;

constexpr int kMaxQueuedRequests = 512;
constexpr std::int64_t kMaxStoredScriptBytes = std::int64_t{1} << 30;
constexpr Duration kScriptRecountPeriod = std::chrono::minutes(10);
constexpr std::size_t kSmallestChargeForAWrite = 4096;
// Its games are long, so they reach more of a script.
constexpr PlayerId kTrialOpponent = 3;
static_assert(kBuiltInEntries[kTrialOpponent - 1] == "survivor");

void add_built_in(Lineup& lineup, PlayerId player) {
  const std::string name(kBuiltInEntries[player - 1]);
  lineup.add(player, name, contest::built_in_bot(name).value());
}

pb::ScriptVersion require_version(Sql& sql, PlayerId player, std::uint32_t number) {
  std::optional<pb::ScriptVersion> version = read_script(sql, player, number);
  if (!version) throw std::invalid_argument(fmt::format("You have no version {}.", number));
  return std::move(*version);
}

}  // namespace

Leagues::Leagues(const Parts& parts, std::uint64_t seed)
    : executor_(parts.executor),
      store_(parts.store),
      pool_(parts.pool),
      admission_(parts.admission),
      room_bots_(parts.room_bots),
      text_of_map_(parts.text_of_map),
      trials_(pool_, executor_),
      scheduler_(store_, pool_, executor_, parts.alone, seed) {}

void Leagues::ask(std::string request, LeagueAsker asker, QueryCallback done) {
  if (++queued_requests_ > kMaxQueuedRequests) {
    --queued_requests_;
    return done(error_message(admission_.rejections().reject(
        RejectReason::StoreBusy, pb::ERROR_CODE_UNAVAILABLE, "The server is busy. Ask again in a moment.")));
  }
  executor_.post([this, bytes = std::move(request), asker = std::move(asker), done = std::move(done)] {
    --queued_requests_;
    answer_refusals(done, [&] {
      Request parsed;
      if (!parse(bytes, parsed) || parsed.body_case() == Request::BODY_NOT_SET)
        throw Refusal(unknown_request());
      if (parsed.has_run()) add_map_text(*parsed.mutable_run()->mutable_settings());
      if (parsed.has_new_league()) add_map_text(*parsed.mutable_new_league()->mutable_settings());
      handle(parsed, asker, done);
    });
  });
}

void Leagues::handle(const Request& request, const LeagueAsker& asker, const QueryCallback& done) {
  const bool is_public = request.has_get_leagues() || request.has_get_league() || request.has_get_bot() ||
                         request.has_get_game();
  if (!is_public && asker.player.id == 0)
    throw Refusal(pb::ERROR_CODE_NOT_ALLOWED, "Say hello with a name first.");
  if (request.has_run()) return run(request.run(), asker, done);
  if (request.has_ask()) return trials_.ask(request.ask(), asker, done);
  if (request.has_submit()) return submit(request.submit(), asker, done);

  pb::LeagueReply reply;
  if (is_public || request.has_get_version()) {
    store_.read([&](Sql& sql, WallClock::time_point) { reply = read(sql, request, asker); });
  } else if (request.has_add_bot()) {
    if (const std::string problem = pool_.problem(); !problem.empty())
      throw Refusal(pb::ERROR_CODE_UNAVAILABLE, problem);
    charge_for_storing(asker, 0);  // It stores nothing, but starts a process.
    room_bots_->add(request.add_bot(), asker, executor_.now());
    reply.set_done(true);
  } else {
    charge_for_storing(asker, request.save_version().source().size());
    store_.write([&](Sql& sql, WallClock::time_point now) { reply = write(sql, request, asker, now); });
    scheduler_.wake();
  }
  const auto bytes = static_cast<std::int64_t>(reply.game().replay().size());
  if (const auto error = bytes == 0
                             ? std::nullopt
                             : admission_.spend(asker.client, Quota::DownloadBytes, executor_.now(), bytes))
    throw Refusal(*error);
  done(message_of(reply));
}

// A worker has only the built-in maps. A league keeps its copy of any other, even if the host's file changes.
void Leagues::add_map_text(pb::RoomSettings& settings) const {
  const std::string name = name_key(settings.map().substr(0, 3 * kRoomNameLimit.bytes));
  const bool is_known = name.empty() || name == "random" || built_in_named_maps().contains(name);
  settings.set_map(name);
  settings.set_map_text(is_known ? "" : text_of_map_(name));
}

pb::LeagueReply Leagues::read(Sql& sql, const Request& request, const LeagueAsker& asker) {
  const PlayerId player = asker.player.id;
  pb::LeagueReply reply;
  if (request.has_get_leagues()) {
    pb::LeagueList& list = *reply.mutable_leagues();
    list.set_off(pool_.problem());
    for (const StoredLeague& league : leagues_of(sql, player))
      *list.add_leagues() = league_summary(sql, league, player);
    list_scripts(sql, player, list);
  } else if (request.has_get_version()) {
    *reply.mutable_version() = require_version(sql, player, request.get_version());
  } else if (request.has_get_league()) {
    const StoredLeague league = find_league(sql, request.get_league().league(), asker);
    reply.mutable_league()->set_code(league.code);
    reply.mutable_league()->set_revision(league.revision);
    if (std::cmp_not_equal(league.revision, request.get_league().revision()))
      *reply.mutable_league() = league_page(sql, league, player);
  } else if (request.has_get_bot()) {
    auto page = bot_page(sql, find_league(sql, request.get_bot().league(), asker), request.get_bot().player(),
                         player);
    if (!page) throw std::invalid_argument("That player has no bot in this league.");
    *reply.mutable_bot() = std::move(*page);
  } else {
    const StoredLeague league = find_league(sql, request.get_game().league(), asker);
    std::optional<pb::BotGame> game = read_game(sql, league.id, request.get_game().id());
    if (!game) throw Refusal(pb::ERROR_CODE_NO_SUCH_REPLAY, "That game is no longer kept.");
    prepare_stored_game(*game,
                        may_read_bot(league, game->sides(static_cast<int>(game->seat())).player(), player));
    *reply.mutable_game() = std::move(*game);
  }
  return reply;
}

pb::LeagueReply Leagues::write(Sql& sql, const Request& request, const LeagueAsker& asker,
                               WallClock::time_point now) {
  const PlayerId player = asker.player.id;
  pb::LeagueReply reply;
  reply.set_done(true);
  if (request.has_save_version()) {
    const std::uint32_t number =
        save_script(sql, player, script_from(request.save_version().source()).text, now);
    (*reply.mutable_version() = require_version(sql, player, number)).clear_source();
  } else if (request.has_delete_version()) {
    delete_script(sql, player, request.delete_version());
  } else if (request.has_new_league()) {
    if (const auto error = admission_.check_words(request.new_league().name())) throw Refusal(*error);
    *reply.mutable_league() = league_page(sql, make_league(sql, request.new_league(), player, now), player);
  } else if (StoredLeague league = find_league(sql, request.change_league().league(), asker);
             change_league(sql, league, request.change_league(), player, now)) {
    *reply.mutable_league() = league_page(sql, league, player);
  }
  return reply;
}

void Leagues::run(const pb::RunScript& request, const LeagueAsker& asker, const QueryCallback& done) {
  if (request.max_ticks() > kMaxBotGameTicks)
    throw std::invalid_argument(fmt::format("A game has up to {} ticks.", kMaxBotGameTicks));
  std::optional<Lineup> lineup;
  store_.read([&](Sql& sql, WallClock::time_point) {
    const pb::RoomSettings asked =
        request.league().empty() ? request.settings() : find_league(sql, request.league(), asker).settings;
    lineup.emplace(bot_game_settings(asked, 1 + request.opponents().size()),
                   request.max_ticks() == 0 ? kMaxBotGameTicks : static_cast<int>(request.max_ticks()));
    lineup->add(asker.player.id, asker.player.name, contest::script_bot({}, script_from(request.source())));
    for (const pb::Opponent& opponent : request.opponents()) add_opponent(sql, opponent, asker, *lineup);
  });
  trials_.play(std::move(*lineup), request, asker, done, [done](pb::RunResult result) {
    pb::LeagueReply reply;
    *reply.mutable_run() = std::move(result);
    done(message_of(reply));
  });
}

void Leagues::add_opponent(Sql& sql, const pb::Opponent& opponent, const LeagueAsker& asker, Lineup& lineup) {
  if (opponent.has_version()) {
    const pb::ScriptVersion version = require_version(sql, asker.player.id, opponent.version());
    return lineup.add(asker.player.id, fmt::format("version {}", version.number()),
                      contest::script_bot({}, script_from(version.source())));
  }
  if (opponent.has_player()) {
    const std::optional<LeagueEntry> entry =
        entry_of(sql, find_league(sql, opponent.league(), asker).id, opponent.player());
    std::optional<contest::BotType> bot = entry ? bot_of(sql, *entry) : std::nullopt;
    if (!bot) throw std::invalid_argument("That opponent is no longer in its league.");
    return lineup.add(entry->player, name_of_author(sql, entry->player), std::move(*bot));
  }
  const auto* built_in =
      std::find(kBuiltInEntries.begin(), kBuiltInEntries.end(), ascii_lower(opponent.built_in()));
  if (built_in == kBuiltInEntries.end())
    throw std::invalid_argument(fmt::format("A built-in opponent is {}.", contest::kBuiltInBots));
  add_built_in(lineup, 1 + built_in - kBuiltInEntries.begin());
}

void Leagues::submit(const pb::Submit& request, const LeagueAsker& asker, const QueryCallback& done) {
  const script::ScriptFile file = script_from(request.source());
  charge_for_storing(asker, file.text.size());
  StoredLeague league;
  store_.read([&](Sql& sql, WallClock::time_point now) {
    league = find_league(sql, request.league(), asker);
    require_may_submit(sql, league, asker.player.id, now);
  });
  Lineup lineup(league.settings);
  lineup.add(asker.player.id, asker.player.name, contest::script_bot({}, file));
  while (lineup.players.size() < league.seats()) add_built_in(lineup, kTrialOpponent);
  // A script that came in time must not miss the final because its trial was slow.
  const auto enter = [this, done, file, id = league.id, hold = scheduler_.hold_final(league.id),
                      player = asker.player.id](pb::RunResult result) {
    pb::LeagueReply reply;
    pb::Submitted& submitted = *reply.mutable_submitted();
    *submitted.mutable_trial() = std::move(*result.mutable_games(0));
    store_.write([&](Sql& sql, WallClock::time_point now) {
      std::optional<StoredLeague> current = league_with_id(sql, id);
      if (!current) throw Refusal(pb::ERROR_CODE_WRONG_CODE, "That league has just been deleted.");
      submitted.set_league(current->code);
      submitted.set_version(enter_script(sql, *current, player, file.text, submitted.trial(), now));
    });
    scheduler_.wake();
    done(message_of(reply));
  };
  trials_.play(std::move(lineup), {}, asker, done, enter, TrialGames::Cancellable::No);
}

StoredLeague Leagues::find_league(Sql& sql, const std::string& name_or_code, const LeagueAsker& asker) {
  const std::string key = name_key(trim_spaces(name_or_code.substr(0, 3 * kRoomNameLimit.bytes)));
  if (key.empty() || key == "open") return league_with_id(sql, kOpenLeague).value();
  const std::optional<std::string> code = parse_short_code(name_or_code);
  std::vector<StoredLeague> named = leagues_of(sql, asker.player.id);
  for (const StoredLeague& own : named) {
    if (own.code == code) return own;
  }
  std::erase_if(named, [&](const StoredLeague& own) { return name_key(own.name) != key; });
  if (named.size() > 1)
    throw std::invalid_argument("You are in two leagues of that name. Give the code of one.");
  if (named.size() == 1) return named.front();
  if (code) {
    if (const auto error = admission_.charge_code_try(asker.client, asker.player.id, executor_.now()))
      throw Refusal(*error);
    if (std::optional<StoredLeague> league = league_with_code(sql, *code)) {
      admission_.refund_code_try(asker.client, asker.player.id, executor_.now());
      return std::move(*league);
    }
  }
  throw Refusal(pb::ERROR_CODE_WRONG_CODE, "No league has that code, and you are in none of that name.");
}

void Leagues::charge_for_storing(const LeagueAsker& asker, std::size_t script_bytes) {
  const Time now = executor_.now();
  const auto charge = static_cast<std::int64_t>(std::max(script_bytes, kSmallestChargeForAWrite));
  if (const auto error = admission_.spend(asker.client, Quota::ScriptBytes, now, charge))
    throw Refusal(*error);
  if (script_bytes == 0) return;
  if (now >= recount_scripts_at_) {
    store_.read([&](Sql& sql, WallClock::time_point) { script_bytes_ = script_bytes_stored(sql); });
    recount_scripts_at_ = now + kScriptRecountPeriod;
  }
  if (script_bytes_ >= kMaxStoredScriptBytes)
    throw Refusal(pb::ERROR_CODE_UNAVAILABLE, "This server has no room for more scripts. Tell its host.");
  script_bytes_ += static_cast<std::int64_t>(script_bytes);
}

}  // namespace snakepit::server
