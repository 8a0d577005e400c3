#include "server/admin/console.hpp"

#include <spdlog/spdlog.h>

#include <charconv>

#include "common/base/short_code.hpp"
#include "common/base/text.hpp"
#include "common/protocol/map_id.hpp"
#include "server/admin/erasing.hpp"
#include "server/admin/lists.hpp"
#include "server/admin/name_sweep.hpp"
#include "server/store/sql/replays.hpp"
#include "server/store/sql/shared_maps.hpp"

namespace snakepit::server::admin {
namespace {

constexpr Duration kUpkeepPeriod = Seconds(1);
constexpr Duration kMeasuringPeriod = Seconds(30);
constexpr int kActionsKept = 5000;
constexpr std::size_t kMaxRowsAsked = 1000;
constexpr std::int64_t kMaxSecondsToRestart = 3600;

constexpr std::array<std::string_view, 10> kQuestions{"overview", "players", "rooms", "watch",   "replays",
                                                      "maps",     "leagues", "bots",  "reports", "log"};

struct Action {
  std::string_view verb;
  std::string_view example;  // A body must have these keys, with values of these types.
};
constexpr std::array kActions{
    Action{"erase", R"({"player": "..."})"},
    Action{"rename", R"({"player": "...", "name": "..."})"},
    Action{"delete-replay", R"({"replay": 17})"},
    Action{"delete-map", R"({"map": "..."})"},
    Action{"delete-bot", R"({"player": "...", "league": "open"})"},
    Action{"delete-league", R"({"league": "..."})"},
    Action{"dismiss-report", R"({"report": 17})"},
    Action{"announce-restart", R"({"seconds": 60})"},
};

const Action* action_named(std::string_view verb) {
  const auto* found =
      std::find_if(kActions.begin(), kActions.end(), [&](const Action& a) { return a.verb == verb; });
  return found == kActions.end() ? nullptr : found;
}

Json body_for(const Action& action, const std::string& text) {
  const Json example = Json::parse(action.example);
  Json body = Json::parse(text, nullptr, false);
  bool fits = body.is_object() && body.size() == example.size();
  for (const auto& field : example.items())
    fits = fits && body.contains(field.key()) && body[field.key()].type() == field.value().type();
  if (!fits) throw Failure(400, fmt::format("Send {} and nothing else.", action.example));
  return body;
}

Search search_in(const http::Request& request) {
  Search search;
  for (const auto& [key, value] : request.query) {
    if (key == "q") {
      search.text = name_key(printable(trim_spaces(value.substr(0, 200))));
    } else if (key == "address") {
      search.address = address_key(value).value_or("");
      if (search.address.empty()) throw Failure(400, "That is not an IP address.");
    } else if (key == "offline" && (value == "true" || value == "false")) {
      search.offline = value == "true";
    } else if (key == "limit") {
      std::size_t limit = 0;
      const char* end = value.data() + value.size();
      if (std::from_chars(value.data(), end, limit).ptr != end || limit < 1 || limit > kMaxRowsAsked)
        throw Failure(400, fmt::format("limit must be from 1 to {}.", kMaxRowsAsked));
      search.limit = limit;
    } else {
      throw Failure(400, "A list takes only q, limit, address and offline=true.");
    }
  }
  return search;
}

std::string player_in(const Json& body) {
  const CheckedName checked = check_name(body.at("player").get<std::string>(), kPlayerNameLimit);
  if (!checked.problem.empty()) throw Failure(400, "The name " + checked.problem);
  return checked.name;
}

std::optional<StoredLeague> league_in(Sql& sql, const Json& body) {
  const std::string text = printable(body.at("league").get<std::string>());
  return league_with_code(sql, parse_short_code(text).value_or(ascii_lower(text)));
}

struct Outcome {
  bool changed = false;
  std::string subject;
  PlayerId player = 0;
};

Outcome delete_from_tables(Sql& sql, std::string_view verb, const Json& body, WallClock::time_point now) {
  if (verb == "delete-replay") {
    const auto id = body.at("replay").get<std::int64_t>();
    const bool found = sql.run("SELECT 1 FROM replays WHERE id = ?", id).next();
    drop_replay(sql, id);
    return {found, std::to_string(id)};
  }
  if (verb == "dismiss-report") {
    const auto id = body.at("report").get<std::int64_t>();
    return {sql.run("DELETE FROM reports WHERE id = ?", id).changed() > 0, std::to_string(id)};
  }
  if (verb == "delete-map") {
    const std::optional<std::string> id = parse_map_id(body.at("map").get<std::string>());
    if (!id) throw Failure(400, "That is not a shared map's id.");
    return {delete_shared_map(sql, *id), *id};
  }
  std::optional<StoredLeague> league = league_in(sql, body);
  if (!league) throw Failure(404, "No league has that code.");
  if (verb == "delete-league") {
    if (league->id == kOpenLeague) throw Failure(400, "The open league cannot be deleted.");
    delete_league(sql, league->id);
    return {true, league->code};
  }
  const std::string name = player_in(body);
  const PlayerId player = sql.number("SELECT id FROM players WHERE name_key = ?", name_key(name));
  const std::optional<LeagueEntry> entry = entry_of(sql, league->id, player);
  const bool has_bot = entry && entry->version != 0;
  if (has_bot) set_bot(sql, *league, player, 0, now);
  return {has_bot, name + " in " + league->code, player};
}

}  // namespace

class Console::Impl {
 public:
  explicit Impl(Parts given) : parts(std::move(given)) {
    parts.administration.on_asked_to_describe = [this](const std::string& topic) { nodes_.on_asked(topic); };
    // Before any client can come. With no store there is nothing yet, and no thread to read it.
    if (parts.store_kind != StoreKind::None) attempt([&] { sweep_.catch_up(); });
    parts.thread.post([this] {
      keep_up();
      sweep();
    });
  }

  Json answer(std::string_view verb, const http::Request& request) {
    if (verb == "overview") return overview();
    if (verb == "watch") {
      const auto room = request.query.find("room");
      if (room == request.query.end()) throw Failure(400, "Name the room, as in ?room=den.");
      return watch_link(parts, printable(room->second));
    }
    const Search search = search_in(request);
    if (verb == "players") return list_players(parts, nodes_.online(), search);
    if (verb == "rooms") return list_rooms(parts, search);
    if (verb == "replays") return list_replays(parts, search);
    if (verb == "maps") return list_maps(parts, search);
    if (verb == "leagues") return list_leagues(parts, search);
    if (verb == "bots") return list_bots(parts, search);
    return verb == "reports" ? list_reports(parts, search) : list_actions(parts, search);
  }

  Json act(const Action& action, const http::Request& request) {
    const Outcome outcome = carry_out(action.verb, body_for(action, request.body));
    const std::string words = outcome.changed ? "done" : "nothing to do";
    spdlog::warn("admin at {}: {} '{}': {}", request.ip, action.verb, printable(outcome.subject), words);
    record(request.ip, std::string(action.verb), outcome, words);
    return {{"changed", outcome.changed}};
  }

  void record(const std::string& ip, const std::string& verb, const Outcome& what, const std::string& words) {
    const auto add = [&](Sql& sql, WallClock::time_point now) {
      const PlayerId player =
          what.player != 0 ? what.player
                           : sql.number("SELECT id FROM players WHERE name_key = ?", name_key(what.subject));
      const std::int64_t id = sql.number(
          "INSERT INTO admin_log (done_at, address, verb, player, subject, outcome) VALUES (?, ?, ?, ?, ?, "
          "?) "
          "RETURNING id",
          unix_seconds(now), ip, verb, player, printable(what.subject), words);
      sql.run("DELETE FROM admin_log WHERE id <= ?", id - kActionsKept);
    };
    attempt([&] { parts.store.write(add); });
  }

  std::optional<StoreUsage> usage() const {
    const std::lock_guard lock(usage_mutex_);
    return usage_;
  }

  Parts parts;

 private:
  // The rest of the server reports a failing store, and upkeep tries again.
  static void attempt(const Task& task) {
    try {
      task();
    } catch (const std::runtime_error& error) {
      spdlog::debug("the operator's upkeep failed: {}", printable(error.what()));
    }
  }

  void keep_up() {
    attempt([&] { nodes_.tend(); });
    if (parts.serves_http && Clock::now() >= measured_at_ + kMeasuringPeriod) measure();
    upkeep_timer_->set(Clock::now() + kUpkeepPeriod, [this] { keep_up(); });
  }

  void measure() {
    if (parts.store_kind == StoreKind::None) return;
    const Time start = Clock::now();
    attempt([&] {
      StoreUsage measured = measure_store(parts);
      const std::lock_guard lock(usage_mutex_);
      usage_ = std::move(measured);
    });
    measured_at_ = Clock::now();
    measuring_took_ = measured_at_ - start;
  }

  void sweep() {
    Duration pause = kUpkeepPeriod;
    attempt([&] { pause = sweep_.step(); });
    sweep_timer_->set(Clock::now() + pause, [this] { sweep(); });
  }

  Outcome carry_out(std::string_view verb, const Json& body) {
    if (verb == "erase") {
      const std::string name = player_in(body);
      const std::optional<saved::HiddenName> erased = erase_player(parts, name);
      return erased ? Outcome{true, erased->replacement()} : Outcome{false, "an unknown name"};
    }
    if (verb == "rename") {
      const auto renamed = rename_player(parts, player_in(body), body.at("name").get<std::string>());
      if (!renamed) throw Failure(404, "Nobody has that name.");
      return {true, renamed->name() + " to " + renamed->replacement(), renamed->player()};
    }
    if (verb == "announce-restart") {
      const auto seconds = body.at("seconds").get<std::int64_t>();
      if (seconds < 1 || seconds > kMaxSecondsToRestart)
        throw Failure(400, fmt::format("seconds must be from 1 to {}.", kMaxSecondsToRestart));
      saved::AdminCommand command = make_command(saved::AdminCommand::KIND_ANNOUNCE_RESTART, "restart");
      command.set_seconds(static_cast<std::uint32_t>(seconds));
      run_command(parts, command);
      return {true, fmt::format("in {} s", seconds)};
    }
    Outcome outcome;
    parts.store.write(
        [&](Sql& sql, WallClock::time_point now) { outcome = delete_from_tables(sql, verb, body, now); });
    return outcome;
  }

  Json overview() {
    // As fresh as 1% of this thread's time allows.
    if (Clock::now() >= measured_at_ + 100 * measuring_took_) measure();
    Json view{{"nodes", nodes_.statuses()},
              {"game", {{"url", parts.public_url}, {"port", parts.game_port}, {"tls", parts.game_uses_tls}}},
              {"store", nullptr},
              {"reports", 0},
              {"names_being_hidden", 0}};
    attempt([&] {
      parts.store.read([&](Sql& sql, WallClock::time_point) {
        view["reports"] = sql.number("SELECT count(*) FROM reports");
        view["names_being_hidden"] = sql.number("SELECT count(*) FROM hidden_names");
      });
    });
    const std::optional<StoreUsage> store = usage();
    if (!store) return view;
    Json kinds = Json::array();
    for (const StoreUsage::Kind& kind : store->kinds)
      kinds.push_back({{"kind", kind.name}, {"count", kind.count}, {"bytes", kind.bytes}});
    view["store"] = {{"bytes", store->bytes},
                     {"players", store->players},
                     {"kinds", kinds},
                     {"replay_limit_bytes", parts.retention.replay_bytes},
                     {"replay_days", parts.retention.replay_age.count()},
                     {"disk_free_bytes", store->disk ? Json(store->disk->available) : Json()},
                     {"disk_bytes", store->disk ? Json(store->disk->capacity) : Json()}};
    return view;
  }

  Nodes nodes_{parts};
  NameSweep sweep_{parts};
  std::unique_ptr<Timer> upkeep_timer_ = parts.thread.make_timer();
  std::unique_ptr<Timer> sweep_timer_ = parts.thread.make_timer();
  Time measured_at_ = Clock::now() - kMeasuringPeriod;
  Duration measuring_took_{};
  mutable std::mutex usage_mutex_;
  std::optional<StoreUsage> usage_;
};

Console::Console(Parts parts) : impl_(std::make_unique<Impl>(std::move(parts))) {}
Console::~Console() = default;

const char* Console::method_of(std::string_view verb) {
  if (action_named(verb) != nullptr) return "POST";
  return std::find(kQuestions.begin(), kQuestions.end(), verb) != kQuestions.end() ? "GET" : nullptr;
}

void Console::handle(const std::string& verb, const http::Request& request,
                     std::function<void(http::Reply)> done) {
  impl_->parts.thread.post([this, verb, request, done = std::move(done)] {
    const auto refuse = [&](int status, const char* why) {
      done({status, text_of({{"error", why}}) + '\n'});
    };
    try {
      const Action* action = action_named(verb);
      done({200,
            text_of(action != nullptr ? impl_->act(*action, request) : impl_->answer(verb, request)) + '\n'});
    } catch (const Failure& failure) {
      refuse(failure.status, failure.what());
    } catch (const std::exception& error) {
      spdlog::warn("cannot answer /v1/admin/{}: {}", verb, printable(error.what()));
      refuse(503, "The store failed. Send the request again later.");
    }
  });
}

void Console::record(const std::string& ip, const std::string& verb, const std::string& subject,
                     const std::string& outcome) {
  impl_->parts.thread.post([this, ip, verb, subject, outcome] {
    impl_->record(ip, verb, {true, subject}, outcome);
  });
}

std::optional<StoreUsage> Console::store_usage() const { return impl_->usage(); }

}  // namespace snakepit::server::admin
