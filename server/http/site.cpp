#include "server/http/site.hpp"

#include <spdlog/spdlog.h>

#include <charconv>

#include "common/base/text.hpp"
#include "server/app/server.hpp"
#include "server/http/admin_lock.hpp"
#include "server/http/errands.hpp"
#include "server/http/json.hpp"
#include "server/http/listener.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server::http {
namespace {

constexpr Duration kAnswerPatience = Seconds(4);
constexpr int kMostErrands =
    24;  // Of each of the three kinds, so that a stuck store leaves the others alone.
static_assert(3 * kMostErrands < kMaxConnections, "health checks must always find a thread");

constexpr std::uint32_t kMaxStandingsAsked = 100;
constexpr std::string_view kAdminPath = "/v1/admin/";
constexpr std::string_view kBoardPath = "/v1/leaderboards/";

Reply plain(int status, const std::string& line) {
  return {status, line + '\n', "text/plain; charset=utf-8"};
}

void require(const Request& request, const std::string& method) {
  if (request.method != method) throw Failure(405, "Use " + method + " here.", {{"Allow", method}});
}

void require_mode(const std::string& name, int status) {
  try {
    mode_named(name);
  } catch (const std::invalid_argument& error) {
    throw Failure(status, error.what());
  }
}

pb::GetLeaderboard board_asked_for(const Request& request) {
  pb::GetLeaderboard board;
  board.set_mode(ascii_lower(request.path.substr(kBoardPath.size())));
  require_mode(board.mode(), 404);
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

std::string describe(std::string_view verb, const saved::Order& order) {
  const std::string board = fmt::format(" from {}{}", order.mode(), order.bots() ? " for bots" : "");
  return fmt::format("{} '{}'{}", verb, printable(order.subject()), order.mode().empty() ? "" : board);
}

const char* words_for(AdminResult outcome) {
  switch (outcome) {
    case AdminResult::Done: return "done";
    case AdminResult::NothingToDo: return "nothing to do";
    case AdminResult::BadSubject: return "not a valid name or address";
    case AdminResult::StoreFailed: return "the store failed";
  }
  return "";
}

}  // namespace

class Site::Routes {
 public:
  Routes(const Address& address, const std::string& admin_token, Facts facts)
      : facts_(std::move(facts)), lock_(admin_token), listener_(address) {}

  void open(Server& node) {
    node_ = &node;
    listener_.start([this](const Request& request) { return answer(request); });
    spdlog::info("http on {}", to_string(listener_.address()));
  }

 private:
  Reply answer(const Request& request) {
    const std::string& path = request.path;
    if (path.starts_with(kAdminPath)) return administer(request, path.substr(kAdminPath.size()));
    const auto get = [&](bool matches) {
      if (matches) require(request, "GET");
      return matches;
    };
    if (get(path == "/healthz")) return health();
    if (get(path == "/readyz")) return readiness();
    if (get(path == "/metrics"))
      return {200, metrics_text(*node_, facts_), "text/plain; version=0.0.4; charset=utf-8"};
    if (get(path == "/v1/rooms")) return rooms();
    if (get(path == "/v1/leaderboards")) return {200, modes_json()};
    if (get(path.starts_with(kBoardPath))) return leaderboard(request);
    throw Failure(404,
                  "Try /healthz, /readyz, /metrics, /v1/rooms, /v1/leaderboards/MODE or /v1/admin/bans.");
  }

  Reply health() const {
    return node_->healthy(Clock::now()) ? plain(200, "ok") : plain(503, "a tick thread has stopped");
  }

  Reply readiness() const {
    if (node_->ready(Clock::now())) return plain(200, "ok");
    const Reply ill = health();
    return ill.status != 200 ? ill : plain(503, "stopping, or without a lease in the cluster");
  }

  Reply rooms() {
    pb::ClientMessage question;
    question.mutable_list_rooms();
    return {200, rooms_json(ask(room_errands_, question).rooms())};
  }

  Reply leaderboard(const Request& request) {
    pb::ClientMessage question;
    *question.mutable_get_leaderboard() = board_asked_for(request);
    return {200, leaderboard_json(ask(board_errands_, question).leaderboard())};
  }

  pb::ServerMessage ask(Errands& errands, const pb::ClientMessage& question) {
    auto message = errands.run<pb::ServerMessage>([&](const auto& back) { node_->ask(question, "", back); });
    if (message.has_error()) throw Failure(503, message.error().message());
    return message;
  }

  Reply administer(const Request& request, const std::string& verb) {
    lock_.check(request, Clock::now());
    if (verb == "bans") {
      require(request, "GET");
      using Bans = std::vector<saved::Order>;
      return {200, bans_json(admin_errands_.run<Bans>([&](const auto& back) { node_->bans(back); }))};
    }
    if (!is_order(verb))
      throw Failure(404, "Try kick, ban, unban, bans, close-room, remove-score or release-name.");
    require(request, "POST");
    const saved::Order order = read_order(verb, request.body);
    if (!order.mode().empty()) require_mode(order.mode(), 400);
    return obey(order, fmt::format("admin at {}: {}", request.ip, describe(verb, order)));
  }

  Reply obey(const saved::Order& order, const std::string& entry) {
    const auto outcome = admin_errands_.run<AdminResult>([&](const auto& back) {
      // Logged by whoever carries it out, since that may be after the request has given up.
      node_->order(order, [entry, back](AdminResult obeyed) {
        spdlog::warn("{}: {}", entry, words_for(obeyed));
        back(obeyed);
      });
    });
    if (outcome == AdminResult::BadSubject) throw Failure(400, "That is not a valid name or IP address.");
    if (outcome == AdminResult::StoreFailed)
      throw Failure(503, "The store failed. Give the order again later.");
    return {200, changed_json(outcome == AdminResult::Done)};
  }

  const Facts facts_;
  Server* node_ = nullptr;
  AdminLock lock_;
  Errands room_errands_{kMostErrands, kAnswerPatience};
  Errands board_errands_{kMostErrands, kAnswerPatience};
  Errands admin_errands_{kMostErrands, kAnswerPatience};
  Listener listener_;  // Last, so that its threads end first.
};

Site::Site(const Address& address, const std::string& admin_token, Facts facts)
    : routes_(std::make_unique<Routes>(address, admin_token, std::move(facts))) {}
Site::~Site() = default;

void Site::open(Server& node) { routes_->open(node); }

}  // namespace snakepit::server::http
