#include "server/http/admin_routes.hpp"

#include <spdlog/spdlog.h>

#include <charconv>

#include "common/base/text.hpp"
#include "server/http/json.hpp"
#include "server/http/static_files.hpp"
#include "snakepit/v1/league.pb.h"

namespace snakepit::server::http {
namespace {

constexpr Duration kCallTimeout = Seconds(4);
// All four kinds together leave a quarter of the port's connections free for health checks.
constexpr std::size_t kMaxCalls = 24;

constexpr std::uint32_t kMaxStandingsAsked = 100;
constexpr std::string_view kAdminPath = "/v1/admin/";
constexpr std::string_view kLeaguePath = "/v1/leagues/";
constexpr std::string_view kBoardPath = "/v1/leaderboards/";

void require(const Request& request, const std::string& method) {
  if (request.method != method) throw Failure(405, "Use " + method + " here.", {{"Allow", method}});
}

void require_leaderboard(const std::string& name, int status) {
  try {
    if (!is_leaderboard_key(name)) mode_named(name);
  } catch (const std::invalid_argument& error) {
    throw Failure(status, error.what());
  }
}

pb::GetLeaderboard board_asked_for(const Request& request) {
  pb::GetLeaderboard board;
  board.set_mode(ascii_lower(request.path.substr(kBoardPath.size())));
  if (board.mode() != kTodaysLeaderboard) require_leaderboard(board.mode(), 404);
  for (const auto& [key, value] : request.query) {
    if (key == "bots") {
      if (value != "true" && value != "false") throw Failure(400, "bots must be true or false.");
      board.set_bots(value == "true");
    } else if (key == "limit") {
      std::uint32_t limit = 0;
      const char* end = value.data() + value.size();
      if (std::from_chars(value.data(), end, limit).ptr != end || limit < 1 || limit > kMaxStandingsAsked)
        throw Failure(400, fmt::format("limit must be from 1 to {}.", kMaxStandingsAsked));
      board.set_limit(limit);
    } else {
      throw Failure(400, "A leaderboard takes only bots and limit.");
    }
  }
  return board;
}

std::string describe(std::string_view verb, const saved::AdminCommand& command) {
  const std::string board = fmt::format(" from {}{}", command.mode(), command.bots() ? " for bots" : "");
  return fmt::format("{} '{}'{}", verb, printable(command.subject()), command.mode().empty() ? "" : board);
}

const char* words_for(AdminResult outcome) {
  switch (outcome) {
    case AdminResult::Done: return "done";
    case AdminResult::NothingToDo: return "nothing to do";
    case AdminResult::BadSubject: return "not a valid name or address";
    case AdminResult::StoreFailed: return "the store failed";
    case AdminResult::DoneUnsaved: return "done, and to be saved when the store works again";
  }
  return "";
}

// `code` is set if the command asked for one.
Reply reply_for(AdminResult result, const std::optional<pb::Code>& code) {
  if (result == AdminResult::BadSubject) return error_reply(400, "That is not a valid name or IP address.");
  if (result == AdminResult::StoreFailed)
    return error_reply(503, "The store failed. Send the command again later.");
  if (code)
    return result == AdminResult::Done ? Reply{200, code_json(*code)}
                                       : error_reply(404, "Nobody has that name.");
  return {result == AdminResult::DoneUnsaved ? 202 : 200, changed_json(result != AdminResult::NothingToDo)};
}

}  // namespace

AdminRoutes::AdminRoutes(Executor& executor, ServerStatus status, Backend& backend, LeagueService& leagues,
                         Administration& administration, admin::Console& console,
                         const std::string& admin_token)
    : status_(std::move(status)),
      backend_(backend),
      leagues_(leagues),
      administration_(administration),
      console_(console),
      auth_(admin_token),
      room_calls_(executor, kMaxCalls, kCallTimeout),
      leaderboard_calls_(executor, kMaxCalls, kCallTimeout),
      admin_calls_(executor, kMaxCalls, kCallTimeout),
      console_calls_(executor, kMaxCalls, kCallTimeout) {}

void AdminRoutes::handle(const Request& request, const Respond& respond) {
  const std::string& path = request.path;
  if (path.starts_with(kAdminPath)) return administer(request, path.substr(kAdminPath.size()), respond);
  const auto get = [&](bool matches) {
    if (matches) require(request, "GET");
    return matches;
  };
  if (get(path == "/admin" || path.starts_with("/admin/")))
    return respond(admin_file_reply(request, web_files()));
  if (get(path == "/healthz")) return respond(health());
  if (get(path == "/readyz")) return respond(readiness());
  if (get(path == "/metrics"))
    return respond({200, metrics_text(status_), "text/plain; version=0.0.4; charset=utf-8"});
  if (get(path == "/v1/leaderboards")) return respond({200, modes_json()});
  if (get(path.starts_with(kLeaguePath))) return league(request, respond);
  pb::ClientMessage message;
  if (get(path == "/v1/rooms")) {
    message.mutable_list_rooms();
    return query(room_calls_, message, respond);
  }
  if (get(path.starts_with(kBoardPath))) {
    *message.mutable_get_leaderboard() = board_asked_for(request);
    return query(leaderboard_calls_, message, respond);
  }
  throw Failure(
      404,
      "Try /admin, /healthz, /readyz, /metrics, /v1/rooms, /v1/leaderboards/MODE, /v1/leagues/open or "
      "/v1/admin/bans.");
}

Reply AdminRoutes::health() const {
  return status_.metrics.healthy(Clock::now()) ? text_reply(200, "ok")
                                               : text_reply(503, "a tick thread has stopped");
}

Reply AdminRoutes::readiness() const {
  if (status_.ready()) return text_reply(200, "ok");
  const Reply unhealthy = health();
  return unhealthy.status != 200 ? unhealthy : text_reply(503, "stopping, or without a lease in the cluster");
}

// The backend may answer on a tick thread, so the JSON is written back on this one.
void AdminRoutes::query(BoundedCalls& calls, const pb::ClientMessage& query, const Respond& respond) {
  backend_.query(query, 0, [finish = calls.start(respond)](pb::ServerMessage answer) {
    finish([answer = std::move(answer)]() -> Reply {
      if (answer.has_error()) return error_reply(503, answer.error().message());
      return {200, answer.has_rooms() ? rooms_json(answer.rooms()) : leaderboard_json(answer.leaderboard())};
    });
  });
}

void AdminRoutes::league(const Request& request, const Respond& respond) {
  pb::LeagueRequest question;
  question.mutable_get_league()->set_league(printable(request.path.substr(kLeaguePath.size())));
  const auto done = [finish = leaderboard_calls_.start(respond)](pb::ServerMessage answer) {
    finish([answer = std::move(answer)]() -> Reply {
      pb::LeagueReply reply;
      if (answer.has_league() && parse(answer.league(), reply)) return {200, league_json(reply.league())};
      if (answer.error().code() == pb::ERROR_CODE_WRONG_CODE)
        return error_reply(404, "Ask for open, or a league's code.");
      return error_reply(503, answer.error().message());
    });
  };
  leagues_.ask(question.SerializeAsString(), {.client = {address_key(request.ip).value_or("unknown"), true}},
               done);
}

void AdminRoutes::administer(const Request& request, const std::string& verb, const Respond& respond) {
  if (verb == "sign-in") {
    require(request, "POST");
    const std::string token = auth_.start_session(request, Clock::now());
    spdlog::warn("admin at {}: signed in", request.ip);
    console_.record(request.ip, verb, "", "done");
    return respond({200, fmt::format("{{\"token\":\"{}\"}}\n", token)});
  }
  auth_.check(request, Clock::now());
  if (verb == "sign-out") {
    require(request, "POST");
    auth_.end_session(request);
    return respond({200, changed_json(true)});
  }
  if (const char* method = admin::Console::method_of(verb)) {
    require(request, method);
    return console_.handle(verb, request, [finish = console_calls_.start(respond)](Reply reply) {
      finish([reply = std::move(reply)] { return reply; });
    });
  }
  if (verb == "bans") {
    require(request, "GET");
    return respond({200, bans_json(status_.admission.bans().all())});
  }
  if (!is_command(verb))
    throw Failure(404,
                  "Try kick, ban, unban, bans, close-room, remove-score, release-name or recovery-code. "
                  "The manual lists the rest.");
  require(request, "POST");
  const saved::AdminCommand command = read_command(verb, request.body);
  if (!command.mode().empty()) require_leaderboard(command.mode(), 400);
  const std::string log_line = fmt::format("admin at {}: {}", request.ip, describe(verb, command));
  // Logged when the command is done, which may be after the request has timed out.
  const auto done = [&console = console_, ip = request.ip, verb, subject = command.subject(), log_line,
                     finish = admin_calls_.start(respond)](AdminResult result,
                                                           const std::optional<pb::Code>& code) {
    spdlog::warn("{}: {}", log_line, words_for(result));
    if (result != AdminResult::BadSubject) console.record(ip, verb, subject, words_for(result));
    finish([result, code] { return reply_for(result, code); });
  };
  if (command.kind() == saved::AdminCommand::KIND_RECOVERY_CODE)
    return administration_.recovery_code(command.subject(), done);
  administration_.run(command, [done](AdminResult result) { done(result, std::nullopt); });
}

}  // namespace snakepit::server::http
