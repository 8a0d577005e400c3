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

// By place in the match or, once a cup is over, in the cup.
template <typename Result>
std::vector<Result> ranked(const pb::Results& results,
                           const google::protobuf::RepeatedPtrField<Result>& all) {
  std::vector<Result> order(all.begin(), all.begin() + std::min(all.size(), kMaxSeats));
  const auto key = [](const Result& result) {
    return std::tuple(result.cup_place(), result.place(), -std::int64_t{result.score()}, result.team());
  };
  if (cup_is_over(results))
    std::sort(order.begin(), order.end(), [&](const Result& a, const Result& b) { return key(a) < key(b); });
  return order;
}

std::string team_of(std::uint32_t team) { return std::string(team_name(team_from_wire(team))); }

std::string points_text(std::uint32_t points) {
  return fmt::format("{} point{}", points, points == 1 ? "" : "s");
}

Swatch swatch_of(const pb::PlayerResult& player, bool own) {
  return {static_cast<SeatId>(player.seat() % kMaxSeats), from_wire(player.look()),
          team_from_wire(player.team()), own};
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
  const auto add = [&](const auto& result, std::string name, Swatch swatch) {
    if (steps.size() < kPodiumSteps && result.cup_place() >= 1 && result.cup_place() <= kPodiumSteps)
      steps.push_back(
          {small_int(result.cup_place()), std::move(name), points_text(result.cup_points()), swatch});
  };
  for (const pb::TeamResult& result : ranked(results, results.teams())) {
    const TeamId team = team_from_wire(result.team());
    add(result, "Team " + team_of(team), {.look = team_look(team), .team = team});
  }
  if (!results.teams().empty()) return steps;
  for (const pb::PlayerResult& player : ranked(results, results.players()))
    add(player, cell_text(player.name()), swatch_of(player, false));
  return steps;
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
  const auto add_row = [&](Row::Kind kind, std::vector<std::string> cells, std::string team,
                           std::string cup) -> Row& {
    if (results.cup_game() > 0) cells.insert(cells.begin() + 2, std::move(cup));
    if (!results.teams().empty()) cells.insert(cells.begin() + 2, std::move(team));
    return menu.rows.emplace_back(Row{kind, std::move(cells)});
  };
  if (cup_is_over(results)) menu.podium = podium_of(results);
  if (!results.teams().empty())
    menu.lines.push_back((cup_is_over(results) ? "Last game: " : "") + teams_line(results));
  const char* score = results.knockout() ? "Stages" : results.rounds() ? "Wins" : "Score";
  add_row(Row::Kind::Heading, {"#", "Name", score, "Best", "Kills", "Killed by"}, "Team", "Cup");
  for (const pb::PlayerResult& player : ranked(results, results.players())) {
    const std::string name = cell_text(player.name());
    Row& row = add_row(Row::Kind::Record,
                       {std::to_string(cup_is_over(results) ? player.cup_place() : player.place()), name,
                        std::to_string(player.score()), std::to_string(player.best()),
                        std::to_string(player.kills()), killed_by(player)},
                       team_of(player.team()), std::to_string(player.cup_points()));
    row.yours = std::find(own.begin(), own.end(), name) != own.end();
    row.swatch = swatch_of(player, row.yours);
    if (row.yours && menu.lines.size() <= own.size())
      menu.lines.push_back(own_line(results, player, own.size() > 1));
  }
  return menu;
}

std::string results_csv(const pb::Results& results) {
  std::string text =
      "\xEF\xBB\xBFplace,name,team,mode,score,best,kills,last_death,killer,cup_points,cup_place\r\n";
  for (const pb::PlayerResult& player : ranked(results, results.players())) {
    const auto cause = static_cast<Cause>(player.cause());
    text += fmt::format(
        "{},{},{},{},{},{},{},{},{},{}\r\n", player.place(), csv_name(cell_text(player.name())),
        team_of(player.team()), csv_field(cell_text(results.mode())), player.score(), player.best(),
        player.kills(), cause == Cause::None ? "" : name_of(cause), csv_name(cell_text(player.killer())),
        results.cup_game() > 0 ? fmt::format("{},{}", player.cup_points(), player.cup_place()) : ",");
  }
  return text;
}

}  // namespace snakepit::client
