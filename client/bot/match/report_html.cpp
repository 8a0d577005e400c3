#include "client/bot/match/report_html.hpp"

#include <contest_report_page.hpp>
#include <nlohmann/json.hpp>

#include "client/web/web_files.hpp"
#include "common/base/crypto.hpp"

namespace snakepit::client::bot::match {
namespace {

using nlohmann::json;

// A game takes about 150 bytes in the list, and nobody reads a longer one. games.csv has them all.
constexpr std::size_t kMaxListedGames = 20'000;

json standing_json(const contest::EntryStanding& entry) {
  json against = json::array();
  for (const contest::HeadToHead& other : entry.against)
    against.push_back({other.above, other.level, other.below});
  json deaths = json::object();
  for (const auto& [cause, count] : entry.deaths) deaths[std::string(name_of(cause))] = count;
  return {{"entry", entry.entry},
          {"name", entry.name},
          {"rank", entry.rank},
          {"games", entry.games},
          {"wins", entry.wins},
          {"draws", entry.draws},
          {"losses", entry.losses()},
          {"forfeits", entry.forfeits},
          {"timeouts", entry.timeouts},
          {"error", entry.first_error},
          {"warning", entry.first_warning},
          {"rating", entry.rating.value},
          {"margin", entry.rating.margin},
          {"meanPlace", entry.mean(entry.places)},
          {"meanTicks", entry.mean(entry.ticks)},
          {"deaths", std::move(deaths)},
          {"against", std::move(against)}};
}

json game_json(const contest::PlayedGame& game) {
  json sides = json::array();
  for (std::size_t seat = 0; seat < game.outcome.sides.size(); ++seat) {
    const contest::Side& side = game.outcome.sides[seat];
    const std::string_view fate = !side.fatal_error.empty()   ? "forfeit"
                                  : side.death != Cause::None ? name_of(side.death)
                                                              : "";
    sides.push_back({game.pairing.entries[seat], side.place, fate});
  }
  return {{"number", game.pairing.number},
          {"seed", std::to_string(game.pairing.seed)},
          {"ticks", game.outcome.ticks},
          {"ending", name_of(game.outcome.ending)},
          {"sides", std::move(sides)}};
}

// JSON that cannot end the <script> element that holds it.
std::string script_text(const json& data) {
  std::string text;
  for (const char c : data.dump(-1, ' ', false, json::error_handler_t::replace)) {
    c == '<' ? text.append("\\u003c") : text.append(1, c);
  }
  return text;
}

std::string_view replay_viewer() {
  const auto is_viewer = [](const WebFile& file) { return file.path == "viewer.js"; };
  return std::find_if(web_files().begin(), web_files().end(), is_viewer)->bytes;
}

}  // namespace

std::string contest_report(const std::string& title, std::span<const contest::EntryStanding> standings,
                           std::span<const contest::PlayedGame> games, const ResultsFolder& folder,
                           std::size_t replay_bytes) {
  json data{{"title", title}, {"seats", games.front().pairing.entries.size()}, {"played", games.size()}};
  for (const contest::EntryStanding& entry : standings) data["standings"].push_back(standing_json(entry));
  for (const contest::PlayedGame& game : games.first(std::min(games.size(), kMaxListedGames))) {
    json& listed = data["games"].emplace_back(game_json(game));
    if (game.outcome.ticks == 0) continue;
    const std::string replay = replay_bytes > 0 ? folder.read_replay(game.pairing) : "";
    if (!replay.empty() && replay.size() <= replay_bytes) {
      listed["replay"] = to_base64(replay);
    } else {
      listed["file"] = folder.replay_name(game.pairing);
    }
    replay_bytes -= std::min(replay_bytes, replay.size());
  }
  // The data goes in last, because a bot's name could contain a placeholder's text.
  std::string page = kContestReportPage;
  const auto fill = [&page](std::string_view slot, std::string_view text) {
    page.replace(page.find(slot), slot.size(), text);
  };
  fill("/* The viewer. */", replay_viewer());
  fill("\"The contest.\"", script_text(data));
  return page;
}

}  // namespace snakepit::client::bot::match
