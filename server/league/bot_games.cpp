#include "server/league/bot_games.hpp"

#include <fmt/format.h>

#include <charconv>
#include <sstream>

#include "common/base/text.hpp"
#include "common/protocol/replay_file.hpp"
#include "common/snapshot/room_rules.hpp"
#include "common/worker/job_messages.hpp"
#include "server/store/leagues/scripts.hpp"

namespace snakepit::server {
namespace {

constexpr std::string_view kScriptName = "bot.lua";
constexpr std::size_t kMaxSourceBytes = 64 * 1024;
constexpr std::size_t kMaxSentReplayBytes = 480 * 1024;
constexpr std::size_t kMaxProblemBytes = 1024;
constexpr int kMaxLogLinesSent = 20;

// `edit` may change a message, and returns whether it stays.
std::string edited_replay(const pb::ReplayInfo& info, std::string_view stream,
                          const std::function<bool(pb::ServerMessage&)>& edit) {
  std::string replay = replay_start(info);
  worker::for_each_message(stream, [&](pb::ServerMessage& message) {
    if (edit(message)) append_frame(replay, message);
  });
  return replay;
}

// With only that seat's prints, or without them if it is too large. Empty if it is even then.
std::string replay_for(std::string_view whole, SeatId seat) {
  pb::ReplayHeader header;
  const std::string_view stream = stream_of(whole, header);
  if (stream.empty()) return {};
  for (const bool with_prints : {true, false}) {
    std::string replay = edited_replay(header.info(), stream, [&](const pb::ServerMessage& message) {
      return !message.has_bot_output() || (with_prints && message.bot_output().seat() == seat);
    });
    if (replay.size() <= kMaxSentReplayBytes) return replay;
  }
  return {};
}

// Each line of a log starts with its tick and a colon.
void read_log(const std::string& log, bool never_began, pb::BotGame& game) {
  constexpr std::string_view kWarning = "[warning] ";
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, line.find(": ") + 2);
    if (line.starts_with(kWarning)) {
      if (game.warnings_size() < kMaxLogLinesSent)
        *game.add_warnings() = problem_in(line.substr(kWarning.size()));
    } else if (never_began && !line.starts_with("[forfeit] ") && game.printed_size() < kMaxLogLinesSent) {
      game.add_printed(printable(line.substr(0, kMaxProblemBytes)));
    }
  }
}

void replace_all(std::string& text, const std::string& old, const std::string& with) {
  for (std::size_t at = 0; !old.empty() && (at = text.find(old, at)) != std::string::npos; at += with.size())
    text.replace(at, old.size(), with);
}

}  // namespace

pb::RoomSettings bot_game_settings(const pb::RoomSettings& asked, std::size_t seats) {
  if (seats > contest::kMaxContestSeats)
    throw std::invalid_argument(fmt::format("A game of bots has up to {} seats.", contest::kMaxContestSeats));
  pb::RoomSettings settings;
  settings.set_mode(asked.mode().empty() ? "duel" : ascii_lower(asked.mode()));
  settings.set_map(asked.map());
  settings.set_map_text(asked.map_text());
  settings.set_width(asked.width());
  settings.set_height(asked.height());
  settings.set_food(asked.food());
  settings.set_seats(seats);
  if (asked.has_wrap()) settings.set_wrap(asked.wrap());
  rules_from(contest::contest_settings(settings, static_cast<int>(seats)), 1);
  return settings;
}

script::ScriptFile script_from(std::string source) {
  if (source.size() > kMaxSourceBytes)
    throw std::invalid_argument(fmt::format("A script may have {} KiB.", kMaxSourceBytes / 1024));
  if (source.find('\0') != std::string::npos)
    throw std::invalid_argument("That script is not plain text. Save it as UTF-8.");
  return {std::string(kScriptName), std::move(source)};
}

std::optional<contest::BotType> bot_of(Sql& sql, const LeagueEntry& entry) {
  if (entry.version == 0) return std::nullopt;
  if (is_built_in(entry.player)) return contest::built_in_bot(std::string(kBuiltInEntries[entry.player - 1]));
  const std::optional<pb::ScriptVersion> stored = read_script(sql, entry.player, entry.version);
  if (!stored) return std::nullopt;
  return contest::script_bot({}, {std::string(kScriptName), stored->source()});
}

Lineup::Lineup(const pb::RoomSettings& settings, int max_ticks)
    : contest{.room_prefix = "game-",
              .settings = contest::contest_settings(settings, static_cast<int>(settings.seats())),
              .max_ticks = max_ticks} {}

void Lineup::add(PlayerId player, std::string name, contest::BotType bot) {
  players.push_back(player);
  contest.player_names.push_back(std::move(name));
  contest.entries.push_back(std::move(bot));
}

std::string stand_in_name(std::size_t entry) { return fmt::format("<bot {}>", entry + 1); }

pb::ScriptProblem problem_in(std::string_view line) {
  pb::ScriptProblem problem;
  if (line.starts_with(kScriptName) && line.substr(kScriptName.size()).starts_with(':')) {
    line.remove_prefix(kScriptName.size() + 1);
    std::uint32_t number = 0;
    line.remove_prefix(std::from_chars(line.begin(), line.end(), number).ptr - line.begin());
    line.remove_prefix(std::min(line.find_first_not_of(": "), line.size()));
    problem.set_line(number);
  }
  problem.set_text(printable(line.substr(0, kMaxProblemBytes)));
  return problem;
}

pb::BotGame game_for(const Lineup& lineup, const contest::Pairing& pairing, const contest::GameRecord& record,
                     SeatId seat, bool with_replay) {
  const contest::Outcome& outcome = record.outcome;
  pb::BotGame game;
  game.set_seed(pairing.seed);
  game.set_seat(seat);
  game.set_ticks(outcome.ticks);
  if (outcome.winner) game.set_winner(*outcome.winner);
  for (const contest::Side& side : outcome.sides) {
    const std::size_t entry = pairing.entries[game.sides_size()];
    pb::BotSide& shown = *game.add_sides();
    shown.set_player(lineup.players[entry]);
    shown.set_name(lineup.contest.player_names[entry]);
    shown.set_place(side.place);
    shown.set_ticks(side.ticks);
    shown.set_length(side.length);
    shown.set_score(side.score);
    shown.set_death(static_cast<pb::Cause>(side.death));
    shown.set_failed(!side.fatal_error.empty());
  }
  if (game.sides(seat).failed()) *game.mutable_error() = problem_in(outcome.sides[seat].fatal_error);
  read_log(record.logs[seat], record.replay.empty(), game);
  if (with_replay) game.set_replay(replay_for(record.replay, seat));
  return game;
}

void prepare_stored_game(pb::BotGame& game, bool keeps_private) {
  if (!keeps_private) {
    game.clear_error();
    game.clear_warnings();
    game.clear_printed();
  }
  pb::ReplayHeader header;
  const std::string_view stream = stream_of(game.replay(), header);
  if (stream.empty()) return;
  const auto name_at = [&](std::uint32_t seat) {
    return std::cmp_less(seat, game.sides_size()) ? game.sides(static_cast<int>(seat)).name() : "";
  };
  if (header.info().has_seat()) header.mutable_info()->set_player(name_at(header.info().seat()));
  std::vector<std::pair<std::string, std::string>> renamed;
  game.set_replay(edited_replay(header.info(), stream, [&](pb::ServerMessage& message) {
    if (message.has_room() && renamed.empty()) {
      for (pb::Member& member : *message.mutable_room()->mutable_members()) {
        renamed.emplace_back(member.name(), name_at(member.seat()));
        member.set_name(renamed.back().second);
      }
    }
    if (!message.has_bot_output()) return true;
    for (const auto& [stand_in, name] : renamed)
      replace_all(*message.mutable_bot_output()->mutable_text(), stand_in, name);
    return keeps_private;
  }));
}

std::string_view stream_of(std::string_view replay, pb::ReplayHeader& header) {
  if (!replay.starts_with(kReplayMagic)) return {};
  replay.remove_prefix(kReplayMagic.size());
  std::string_view payload;
  return take_frame(replay, kMaxServerFrameBytes, payload) == Framing::Whole && parse(payload, header)
             ? replay
             : "";
}

}  // namespace snakepit::server
