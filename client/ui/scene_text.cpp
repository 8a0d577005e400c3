#include "client/ui/scene_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tuple>

#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

constexpr std::size_t kResultLines = 5;
constexpr std::size_t kMaxUnreadyNames = 4;

int whole_seconds(Duration time) {
  return static_cast<int>(std::max<std::int64_t>(std::chrono::ceil<Seconds>(time).count(), 1));
}

Duration time_until(const View& view, Tick tick) {
  return view.schedule.period * std::clamp<std::int64_t>(std::int64_t{tick} - view.tick, 0, 10'000'000);
}

bool is_match(const View& view) {
  return !view.room.cup.empty() || view.room.first_to > 0 || view.room.match_seconds > 0;
}

int points_of(const View& view, const SnakeView& snake) {
  if (view.room.daily) return snake.score;
  return view.traits.rounds ? snake.wins : is_match(view) ? snake.total : snake.score;
}

std::string_view status_of(const View& view, SeatId seat) {
  const MemberView* member = view.room.member(seat);
  if (view.snakes[seat].away || (member != nullptr && member->away)) return "away";
  if (view.snakes[seat].knocked_out) return "out";
  return view.room.activity == Activity::Waiting && member != nullptr && member->ready ? "ready" : "";
}

bool in_knockout(const View& view) { return view.progress.heat > 0; }

// "Round 3", "Heat 2 of 4" or "Final".
std::string round_name(const View& view) {
  const Progress& progress = view.progress;
  if (!in_knockout(view)) return fmt::format("Round {}", progress.round);
  return progress.heats > 1 ? fmt::format("Heat {} of {}", progress.heat, progress.heats) : "Final";
}

std::string team_scores_line(const View& view) {
  std::vector<std::string> parts;
  for (const TeamScore& score : team_scores_of(view))
    parts.push_back(fmt::format("{} {}", team_name(score.team), score.points));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string hit_what(Ground ground) {
  switch (ground) {
    case Ground::Open: return "hit the edge";
    case Ground::Wall:
    case Ground::Hazard: break;
    case Ground::Rock:
    case Ground::Stump:
    case Ground::Boulder: return fmt::format("hit a {}", name_of(ground));
    case Ground::Chasm: return "fell into a chasm";
    case Ground::Skin: return "hit a shed skin";
    case Ground::Warp: return "found no way out of a warp";
  }
  return "hit a wall";
}

void add_own_score(Banner& banner, const View& view, const Viewer& viewer, int score) {
  banner.lines.push_back(fmt::format("Score {}", score));
  if (viewer.new_best) {
    banner.lines.back() += " - a new personal best!";
  } else if (viewer.best && viewer.best->score > 0) {
    banner.lines.push_back(fmt::format("Personal best {}", viewer.best->score));
  } else if (viewer.best_here > 0) {
    banner.lines.push_back(fmt::format("Your best here {}", viewer.best_here));
  }
  if (viewer.best && viewer.best->score > 0 && view.room.ranked) {
    // A shared map's leaderboard is not the mode's.
    const std::string board = view.room.daily         ? "in the daily course"
                              : view.room.map.empty() ? "in " + view.room.mode
                                                      : "on the leaderboard";
    banner.lines.push_back(fmt::format("You rank {} {}", viewer.best->rank, board));
  }
}

Banner game_over(const View& view, const Viewer& viewer, const SnakeView& own) {
  const bool filled = viewer.death && viewer.death->death.cause == Cause::Filled;
  Banner banner{.kind = Banner::Kind::GameOver,
                .headline = filled ? "You win!" : "Game over",
                .prompt = "Press " + viewer.keys.again + " to play again",
                .won = filled || viewer.new_best};
  if (viewer.death) banner.lines.push_back(viewer.death->text);
  add_own_score(banner, view, viewer, viewer.death ? viewer.death->death.score : own.score);
  if (!viewer.place.empty()) banner.lines.push_back(viewer.place + " in this room");
  if (!view.room.ranked) banner.lines.emplace_back("Scores here do not rank");
  return banner;
}

Banner winner_banner(const View& view, const Viewer& viewer, bool match) {
  const std::string round = round_name(view);
  const std::string contest = match ? "the match" : round == "Final" ? "the final" : ascii_lower(round);
  const std::optional<SeatId> winner = view.progress.winner;
  const TeamId team = view.progress.winning_team;
  Banner banner{.kind = match ? Banner::Kind::MatchOver : Banner::Kind::RoundOver};
  if (team != 0) {
    banner.won = viewer.seat && view.snakes[*viewer.seat].team == team;
    banner.headline = fmt::format("Team {} wins {}{}", team_name(team), contest, banner.won ? "!" : "");
  } else {
    banner.won = winner && winner == viewer.seat && !viewer.shared;
    banner.headline = !winner && view.room.members.size() == 1 ? "Game over"
                      : !winner                                ? fmt::format("A draw in {}", contest)
                      : banner.won                             ? fmt::format("You win {}!", contest)
                                   : fmt::format("{} wins {}", player_name(view, *winner), contest);
  }
  return banner;
}

Banner results(const View& view, const Viewer& viewer) {
  const bool match = view.progress.phase == Phase::MatchOver;
  Banner banner = winner_banner(view, viewer, match);
  if (view.progress.teams > 0) banner.lines.push_back(team_scores_line(view));
  if (match) {
    const std::vector<ScoreLine> lines = standings_of(view);
    for (std::size_t i = 0, place = 1; i < std::min(lines.size(), kResultLines); ++i) {
      if (i > 0 && lines[i].points != lines[i - 1].points) place = i + 1;
      banner.lines.push_back(fmt::format("{}. {}: {}", place, lines[i].name, lines[i].points));
    }
  } else if (viewer.seat && (viewer.death || on_board(view.snakes[*viewer.seat].state))) {
    const SnakeView& own = view.snakes[*viewer.seat];
    if (viewer.death) banner.lines.push_back(viewer.death->text);
    if (view.traits.scrolls) banner.lines.push_back(fmt::format("Distance {}", own.distance));
    add_own_score(banner, view, viewer, own.score);
    if (in_knockout(view))
      banner.lines.emplace_back(own.knocked_out ? "You are knocked out" : "You go through");
  }
  if (viewer.live && view.progress.phase_ends_at > view.tick) {
    banner.seconds = whole_seconds(time_until(view, view.progress.phase_ends_at));
    const char* after_match = viewer.returns_to_lobby ? "Back to the lobby" : "Next match";
    const char* after_round = in_knockout(view) ? "Next heat" : "Next round";
    banner.prompt = fmt::format("{} in {}", match ? after_match : after_round, banner.seconds);
  }
  return banner;
}

Banner run_over(const View& view, const Viewer& viewer) {
  const bool finished = view.progress.phase == Phase::MatchOver;
  Banner banner{.kind = Banner::Kind::GameOver,
                .headline = finished ? "Time is up!" : "Game over",
                .won = finished || viewer.new_best};
  if (view.snakes.empty()) return banner;
  const SnakeView& runner = view.snakes.front();
  if (viewer.death) banner.lines.push_back(viewer.death->text);
  banner.lines.push_back(fmt::format("Distance {}", runner.distance));
  add_own_score(banner, view, viewer, runner.score);
  if (!view.room.ranked) banner.lines.emplace_back("Practice does not rank");
  if (!viewer.seat) return banner;
  const int left = viewer.attempts_left.value_or(0);
  if (left > 0) banner.lines.push_back(count_of(left, "run") + " left today");
  banner.prompt =
      fmt::format("Press {} to {}", viewer.keys.again, viewer.attempts_left == 0 ? "practise" : "run again");
  return banner;
}

Banner waiting(const View& view, const Viewer& viewer) {
  Banner banner{.kind = Banner::Kind::Waiting, .headline = "Waiting for everyone"};
  int players = 0;
  std::vector<std::string> unready;
  for (const MemberView& member : view.room.members) {
    if (member.kind == PlayerKind::House) continue;
    ++players;
    if (!member.ready) unready.push_back(member.name);
    if (member.seat != viewer.seat) continue;
    banner.prompt = member.ready ? "You are ready" : "Press Enter when you are ready";
  }
  banner.lines.push_back(players == 0
                             ? "Nobody has joined yet"
                             : fmt::format("{} of {} ready", players - std::ssize(unready), players));
  if (view.room.until > Micros::zero()) {
    banner.seconds = whole_seconds(viewer.until);
    banner.headline = fmt::format("Starting in {} s", banner.seconds);
  } else if (players > 0 && unready.empty() && !view.room.host.empty()) {
    banner.headline = viewer.may_start ? "Everyone is ready" : "Waiting for the host";
  }
  if (const std::size_t count = unready.size(); count > 0) {
    unready.resize(std::min(count, kMaxUnreadyNames));
    banner.lines.push_back(
        fmt::format("Not ready: {}{}", fmt::join(unready, ", "),
                    count > unready.size() ? fmt::format(" and {} more", count - unready.size()) : ""));
  }
  if (!view.room.cup.empty()) banner.lines.push_back(fmt::format("Cup: {}", fmt::join(view.room.cup, ", ")));
  if (viewer.may_start) banner.lines.emplace_back("As host, press " + viewer.keys.start + " to start now");
  return banner;
}

Banner counting(Banner::Kind kind, std::string_view before, Duration left, std::string_view after = {}) {
  const int seconds = whole_seconds(left);
  return {.kind = kind, .headline = fmt::format("{} {}{}", before, seconds, after), .seconds = seconds};
}

std::optional<Banner> charm_alert(const View& view, const SnakeView* own) {
  switch (view.progress.charm) {
    case Charm::Quiet: break;
    case Charm::Warning:
      return counting(Banner::Kind::CharmWarning, "THE CHARMER plays in",
                      time_until(view, view.progress.charm_ends_at),
                      own == nullptr || !on_board(own->state) ? ""
                      : own->warded                           ? ": your flute wards you"
                                                              : ": face open ground!");
    case Charm::Active:
      return Banner{.kind = Banner::Kind::Charmed,
                    .headline = own == nullptr || !on_board(own->state) ? "The charmer plays"
                                : own->entranced                        ? "ENTRANCED: your turns must wait"
                                                 : "The charmer plays, but you are free"};
  }
  return std::nullopt;
}

std::optional<Banner> spawn_alert(const View& view, const Viewer& viewer, const SnakeView& own) {
  if (on_board(own.state) || view.progress.phase != Phase::Playing) return std::nullopt;
  if (!view.traits.rounds && own.state != SnakeState::Waiting) return std::nullopt;
  const std::string death = viewer.death ? viewer.death->text + ". " : "";
  return Banner{.kind = Banner::Kind::WaitingToSpawn,
                .headline = !view.traits.rounds  ? "Waiting for room on the board"
                            : !in_knockout(view) ? death + "You play in the next round"
                            : own.knocked_out    ? death + "You are knocked out"
                            : viewer.death       ? death + "The heat goes on"
                                                 : "Waiting for your heat"};
}

}  // namespace

bool has_left(const View& view, SeatId seat) {
  return !view.room.members.empty() && view.room.member(seat) == nullptr;
}

std::string player_name(const View& view, SeatId seat) {
  const MemberView* member = view.room.member(seat);
  return member != nullptr ? member->name : fmt::format("Snake {}", seat + 1);
}

std::string death_line(const Death& death, std::string_view victim, std::string_view killer) {
  switch (death.cause) {
    case Cause::None: break;
    case Cause::Wall: return fmt::format("{} {}", victim, hit_what(death.ground));
    case Cause::Self: return fmt::format("{} got tangled up", victim);
    case Cause::Snake: return fmt::format("{} ran into {}", victim, killer);
    case Cause::Head: return fmt::format("{} met {} head-on", victim, killer);
    case Cause::Starved: return fmt::format("{} starved", victim);
    case Cause::Hazard: return fmt::format("{} withered in the hazard", victim);
    case Cause::Left: return fmt::format("{} left", victim);
    case Cause::Filled: return fmt::format("{} filled the board", victim);
  }
  return fmt::format("{} died", victim);
}

std::string game_name(const RoomView& room) {
  return room.daily ? "the daily course" : room.royale ? "royale" : room.mode;
}

bool is_chosen_name(std::string_view room, std::string_view mode) {
  const auto is_numbered = [&](std::string_view kind, const char* digits, std::size_t fewest) {
    return room.size() > kind.size() + fewest && room.starts_with(kind) && room[kind.size()] == '-' &&
           room.find_first_not_of(digits, kind.size() + 1) == std::string_view::npos;
  };
  return !is_numbered(mode, "0123456789", 1) && !is_numbered("daily", "0123456789abcdef", 12);
}

std::string count_of(int number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::string title_of(const RoomView& room) {
  if (room.daily)
    return is_chosen_name(room.name, room.mode) ? room.name + " (daily course)" : "Daily course";
  return fmt::format("{} ({}{}{}{})", room.name, room.mode, room.royale ? " royale" : "",
                     room.map.empty() ? "" : ", ", room.map);
}

std::vector<std::string> facts_of(const View& view) {
  if (const auto& run = view.room.daily) {
    std::vector<std::string> facts{run->day,
                                   run->attempt == 0 ? "Practice" : fmt::format("Run {} of 3", run->attempt)};
    if (const Duration left = time_until(view, view.progress.match_ends_at);
        left > Duration::zero() && left < Seconds(60))
      facts.push_back(minutes_and_seconds(left) + " left");
    return facts;
  }
  std::vector<std::string> facts;
  if (view.room.cup_game > 0)
    facts.push_back(fmt::format("Cup {}/{}", view.room.cup_game, view.room.cup.size()));
  if (view.progress.round > 0) facts.push_back(round_name(view));
  // A cup's target is for its round modes only.
  if (view.room.first_to > 0 && !in_knockout(view) && (view.traits.rounds || view.room.cup.empty()))
    facts.push_back(fmt::format("First to {}", view.room.first_to));
  if (view.progress.match_ends_at > view.tick && view.progress.phase != Phase::MatchOver) {
    facts.push_back(minutes_and_seconds(time_until(view, view.progress.match_ends_at)) + " left");
  }
  return facts;
}

ScoreCard score_card_of(const View& view, SeatId seat, bool own) {
  const SnakeView& snake = view.snakes[seat];
  ScoreCard card{own ? "" : player_name(view, seat), snake.score};
  if (on_board(snake.state)) card.length = snake.length();
  if (view.traits.scrolls) card.distance = snake.distance;
  if (view.traits.health) card.health = on_board(snake.state) ? snake.health : 0;
  return card;
}

std::string points_label_of(const View& view) {
  if (view.room.daily) return "score";
  return in_knockout(view) ? "stages" : view.traits.rounds ? "wins" : is_match(view) ? "total" : "score";
}

std::vector<ScoreLine> standings_of(const View& view) {
  std::vector<ScoreLine> lines;
  for (std::size_t index = 0; index < view.snakes.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    if (view.snakes[seat].state == SnakeState::Absent && view.room.member(seat) == nullptr) continue;
    if (has_left(view, seat)) continue;
    lines.push_back(
        {seat, player_name(view, seat), points_of(view, view.snakes[seat]), status_of(view, seat)});
  }
  const auto sort_key = [&](const ScoreLine& line) {
    const SnakeView& snake = view.snakes[line.seat];
    return std::tuple(line.points, on_board(snake.state), snake.score, -line.seat);
  };
  std::sort(lines.begin(), lines.end(),
            [&](const auto& a, const auto& b) { return sort_key(a) > sort_key(b); });
  return lines;
}

std::vector<TeamScore> team_scores_of(const View& view) {
  std::vector<TeamScore> scores;
  const auto teams = static_cast<TeamId>(std::min(view.progress.teams, kMaxTeams));
  for (TeamId team = 1; team <= teams; ++team) scores.push_back({team, view.progress.team_scores[team - 1]});
  std::sort(scores.begin(), scores.end(), [](const TeamScore& a, const TeamScore& b) {
    return std::pair(a.points, b.team) > std::pair(b.points, a.team);
  });
  return scores;
}

std::string place_of(const View& view, SeatId seat, int score) {
  const std::vector<ScoreLine> lines = standings_of(view);
  if (lines.size() < 2) return "";
  const int points = is_match(view) ? view.snakes[seat].total : score;
  const auto ahead = std::count_if(lines.begin(), lines.end(), [&](const ScoreLine& line) {
    return line.seat != seat && line.points > points;
  });
  return fmt::format("{} of {}", ordinal(static_cast<int>(ahead) + 1), lines.size());
}

std::optional<Banner> banner_of(const View& view, const Viewer& viewer) {
  switch (viewer.live ? view.room.activity : Activity::Running) {
    case Activity::Waiting:
      if (view.room.daily) return run_over(view, viewer);
      if (view.room.hold || !view.room.host.empty()) return waiting(view, viewer);
      return Banner{Banner::Kind::NoOpponent,
                    "Waiting for an opponent",
                    {"The round starts when someone joins"},
                    "Press Esc to invite a friend"};
    case Activity::Paused:
      return Banner{.kind = Banner::Kind::Paused,
                    .headline = "Paused",
                    .lines = view.room.daily
                                 ? std::vector<std::string>{"The course is hidden until you play on"}
                                 : std::vector<std::string>(),
                    .prompt = viewer.may_resume ? "Press " + viewer.keys.pause + " to play on" : ""};
    case Activity::Suspended:
      return Banner{Banner::Kind::Suspended, "Suspended", {"It goes on when a player is back"}};
    case Activity::Gathering:
      return counting(Banner::Kind::Gathering, "Waiting", viewer.until, " s for the others to return");
    case Activity::Resuming: return std::nullopt;
    case Activity::Unknown:
    case Activity::Running: break;
  }
  if (view.progress.phase == Phase::RoundOver || view.progress.phase == Phase::MatchOver) {
    return results(view, viewer);
  }
  if (viewer.seat && !view.traits.rounds && view.snakes[*viewer.seat].state == SnakeState::Dead) {
    return game_over(view, viewer, view.snakes[*viewer.seat]);
  }
  return std::nullopt;
}

std::optional<Banner> alert_of(const View& view, const Viewer& viewer) {
  const SnakeView* own = viewer.seat ? &view.snakes[*viewer.seat] : nullptr;
  if (viewer.live && view.room.activity == Activity::Resuming) {
    return counting(Banner::Kind::Resuming, "Play goes on in", viewer.until);
  }
  if (!viewer.live || view.room.activity == Activity::Running) {
    if (view.progress.phase == Phase::Countdown) {
      return counting(
          Banner::Kind::Countdown,
          view.traits.rounds && !view.room.daily ? round_name(view) + " starts in" : "Starting in",
          time_until(view, view.progress.phase_ends_at),
          in_knockout(view) && own != nullptr && !on_board(own->state) ? ", without you"
          : view.traits.scrolls                                        ? ": weave, for every edge kills"
                                                                       : "");
    }
    if (own != nullptr && own->state == SnakeState::Starting) {
      return counting(Banner::Kind::Countdown, "Get ready:", time_until(view, own->starts_at));
    }
    if (auto alert = charm_alert(view, own)) return alert;
    if (auto alert = own != nullptr ? spawn_alert(view, viewer, *own) : std::nullopt) return alert;
  }
  return std::nullopt;
}

std::string ordinal(int number) {
  const int last = number / 10 % 10 == 1 ? 0 : number % 10;
  return fmt::format("{}{}", number, last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
}

std::string minutes_and_seconds(Duration time) {
  const auto seconds = std::chrono::ceil<Seconds>(time).count();
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace snakepit::client
