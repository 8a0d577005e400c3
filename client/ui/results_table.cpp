#include "client/ui/results_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/ui/scene_text.hpp"
#include "common/base/csv.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {
namespace {

constexpr std::size_t kPodiumSteps = 3;

bool cup_is_over(const pb::Results& results) {
  return results.cup_game() > 0 && results.cup_game() == results.cup_games();
}

// One row of the results: in a cup, a standing with its player's last game; otherwise a player.
struct Entrant {
  const pb::CupStanding* standing;  // Null outside a cup.
  const pb::PlayerResult* result;   // Null for someone who missed the last game.

  std::string name() const { return cell_text(standing != nullptr ? standing->name() : result->name()); }
  std::uint32_t team() const { return standing != nullptr ? standing->team() : result->team(); }
  Swatch swatch(bool own) const {
    return {static_cast<SeatId>(result != nullptr ? result->seat() % kMaxSeats : 0),
            from_wire(standing != nullptr ? standing->look() : result->look()), team_from_wire(team()), own};
  }
  // Null if they did not finish that game.
  const pb::CupGame* game(std::uint32_t number) const {
    const auto& games = standing->games();
    const auto found = std::find_if(games.begin(), games.end(),
                                    [&](const pb::CupGame& each) { return each.game() == number; });
    return found != games.end() ? &*found : nullptr;
  }
};

std::vector<Entrant> entrants_of(const pb::Results& results) {
  const auto players = results.players().begin();
  const auto end = players + std::min(results.players_size(), kMaxSeats);
  std::vector<Entrant> entrants;
  for (const pb::CupStanding& standing : results.cup_standings()) {
    // House bots have no id.
    const auto found = std::find_if(players, end, [&](const pb::PlayerResult& player) {
      return player.player() == standing.player() &&
             (player.player() != 0 || player.name() == standing.name());
    });
    entrants.push_back({&standing, found != end ? &*found : nullptr});
  }
  for (auto player = players; results.cup_standings().empty() && player != end; ++player)
    entrants.push_back({nullptr, &*player});
  return entrants;
}

std::string team_of(std::uint32_t team) { return std::string(team_name(team_from_wire(team))); }

std::string points_text(std::uint32_t points) {
  return fmt::format("{} point{}", points, points == 1 ? "" : "s");
}

// The killer's name, or else the cause.
std::string killed_by(const pb::PlayerResult& player) {
  if (!player.killer().empty()) return cell_text(player.killer());
  switch (static_cast<Cause>(player.cause())) {
    case Cause::Wall: return "(a wall)";
    case Cause::Self: return "(own body)";
    case Cause::Starved: return "(hunger)";
    case Cause::Hazard: return "(the hazard)";
    case Cause::Snake:
    case Cause::Head: return "(a snake)";
    default: return "-";
  }
}

std::string own_line(const pb::Results& results, const pb::PlayerResult& player, bool named) {
  const auto& teams = results.teams();
  const auto team = std::find_if(teams.begin(), teams.end(),
                                 [&](const pb::TeamResult& each) { return each.team() == player.team(); });
  const bool in_team = team != teams.end();
  std::string line = fmt::format("{}: {} of {}{}", named ? cell_text(player.name()) : "You",
                                 ordinal(small_int(player.place())),
                                 in_team ? teams.size() : results.players_size(), in_team ? " teams" : "");
  if (results.cup_game() > 0)
    line +=
        fmt::format(", {} in the cup", ordinal(small_int(in_team ? team->cup_place() : player.cup_place())));
  line += fmt::format(", best {}", player.best());
  return player.killer().empty() ? line : line + ", killed by " + cell_text(player.killer());
}

std::string teams_line(const pb::Results& results) {
  std::vector<std::string> parts;
  for (const pb::TeamResult& team : results.teams()) {
    if (parts.size() == kMaxTeams) break;
    parts.push_back(fmt::format(
        "{} {}{}", team_of(team.team()), team.score(),
        results.cup_game() > 0 && !cup_is_over(results) ? fmt::format(" (cup {})", team.cup_points()) : ""));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::vector<PodiumStep> podium_of(const pb::Results& results) {
  std::vector<PodiumStep> steps;
  const auto add = [&](std::uint32_t place, std::uint32_t points, std::string name, Swatch swatch) {
    if (steps.size() < kPodiumSteps && place >= 1 && place <= kPodiumSteps)
      steps.push_back({small_int(place), std::move(name), points_text(points), swatch});
  };
  for (std::uint32_t place = 1; place <= kPodiumSteps; ++place) {
    for (const pb::TeamResult& result : results.teams()) {
      const TeamId team = team_from_wire(result.team());
      if (result.cup_place() == place)
        add(place, result.cup_points(), "Team " + team_of(team), {.look = team_look(team), .team = team});
    }
  }
  if (!results.teams().empty()) return steps;
  for (const Entrant& entrant : entrants_of(results)) {
    if (entrant.standing != nullptr)
      add(entrant.standing->place(), entrant.standing->points(), entrant.name(), entrant.swatch(false));
  }
  return steps;
}

std::vector<std::string> table_cells(const pb::Results& results, const Entrant& entrant) {
  const pb::PlayerResult* result = entrant.result;
  std::vector<std::string> cells{
      std::to_string(entrant.standing != nullptr ? entrant.standing->place() : result->place()),
      entrant.name()};
  if (!results.teams().empty()) cells.push_back(team_of(entrant.team()));
  if (entrant.standing != nullptr) {
    const pb::CupGame* game = entrant.game(results.cup_game());
    cells.push_back(std::to_string(entrant.standing->points()));
    cells.push_back(game != nullptr ? fmt::format("{} +{}", ordinal(small_int(game->place())), game->points())
                                    : "absent");
  }
  if (result != nullptr) {
    cells.insert(cells.end(), {std::to_string(result->score()), std::to_string(result->best()),
                               std::to_string(result->kills()), killed_by(*result)});
  }
  return cells;
}

// Those that have been played.
int cup_games_of(const pb::Results& results) {
  return results.cup_standings().empty() ? 0
                                         : std::min(small_int(results.cup_game()), results.cup_modes_size());
}

std::string csv_line(const pb::Results& results, const Entrant& entrant) {
  const pb::PlayerResult* result = entrant.result;
  std::string line =
      fmt::format("{},{},{},{},", result != nullptr ? std::to_string(result->place()) : "",
                  csv_name(entrant.name()), team_of(entrant.team()), csv_field(cell_text(results.mode())));
  if (result != nullptr) {
    const auto cause = static_cast<Cause>(result->cause());
    line += fmt::format("{},{},{},{},{},", result->score(), result->best(), result->kills(),
                        cause == Cause::None ? "" : name_of(cause), csv_name(cell_text(result->killer())));
  } else {
    line += ",,,,,";
  }
  if (entrant.standing == nullptr) return line + ",";
  line += fmt::format("{},{}", entrant.standing->points(), entrant.standing->place());
  for (int i = 0; i < cup_games_of(results); ++i) {
    const pb::CupGame* game = entrant.game(static_cast<std::uint32_t>(i + 1));
    line += "," + csv_field(cell_text(results.cup_modes(i)));
    line += game != nullptr ? fmt::format(",{},{},{}", game->place(), game->score(), game->points()) : ",,,";
  }
  return line;
}

std::string results_title(const pb::Results& results) {
  const std::string mode = cell_text(results.mode());
  if (cup_is_over(results)) return "The cup is over";
  if (results.cup_game() > 0)
    return fmt::format("Cup game {} of {}: {}", results.cup_game(), results.cup_games(), mode);
  return fmt::format("Results: {}{}", mode, results.knockout() ? " knockout" : "");
}

}  // namespace

Menu results_menu(const pb::Results& results, const std::vector<std::string>& own) {
  Menu menu{.title = results_title(results)};
  if (cup_is_over(results)) menu.podium = podium_of(results);
  if (!results.teams().empty())
    menu.lines.push_back((cup_is_over(results) ? "Last game: " : "") + teams_line(results));
  std::vector<std::string> heading{"#", "Name"};
  if (!results.teams().empty()) heading.emplace_back("Team");
  if (!results.cup_standings().empty())
    heading.insert(heading.end(), {"Cup", fmt::format("Game {}", results.cup_game())});
  const char* score = results.knockout() ? "Stages" : results.rounds() ? "Wins" : "Score";
  heading.insert(heading.end(), {score, "Best", "Kills", "Killed by"});
  menu.rows.push_back({Row::Kind::Heading, std::move(heading)});
  for (const Entrant& entrant : entrants_of(results)) {
    Row& row = menu.rows.emplace_back(Row{Row::Kind::Record, table_cells(results, entrant)});
    row.yours = std::find(own.begin(), own.end(), entrant.name()) != own.end();
    row.swatch = entrant.swatch(row.yours);
    if (row.yours && entrant.result != nullptr && menu.lines.size() <= own.size())
      menu.lines.push_back(own_line(results, *entrant.result, own.size() > 1));
  }
  return menu;
}

std::string cup_leaders_line(const pb::Results& results) {
  std::vector<std::string> parts;
  for (const PodiumStep& step : podium_of(results))
    parts.push_back(fmt::format("{} ({})", step.name, step.points));
  const std::string when =
      cup_is_over(results) ? "Last cup" : fmt::format("After game {}", results.cup_game());
  return fmt::format("{}: {}", when, fmt::join(parts, ", "));
}

std::string results_csv(const pb::Results& results) {
  std::string text =
      "\xEF\xBB\xBFplace,name,team,mode,score,best,kills,last_death,killer,cup_points,cup_place";
  for (int game = 1; game <= cup_games_of(results); ++game)
    text += fmt::format(",game_{0}_mode,game_{0}_place,game_{0}_score,game_{0}_points", game);
  text += "\r\n";
  for (const Entrant& entrant : entrants_of(results)) text += csv_line(results, entrant) + "\r\n";
  return text;
}

}  // namespace snakepit::client
