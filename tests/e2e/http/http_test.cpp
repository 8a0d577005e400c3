// The built server's --http, as an operator uses it.
#include <gmock/gmock.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <list>

#include "client/net/connection.hpp"
#include "client/net/loop.hpp"
#include "client/session/session.hpp"
#include "common/base/user_folder.hpp"
#include "common/pilot/pilot.hpp"
#include "tests/support/raw_http.hpp"

namespace snakepit::client {
namespace {

using namespace raw_http;
using testing::HasSubstr;
using testing::Not;

const std::string kToken = "Authorization: Bearer sesame\r\n";
const std::string kChanged = "{\"changed\":true}\n";
const std::string kUnchanged = "{\"changed\":false}\n";

// Stops one thread of another process, as a deadlock or a hung disk would, until it is destroyed.
class HeldThread {
 public:
  // The last thread of that name.
  HeldThread(pid_t process, const std::string& name) {
    for (const auto& task :
         std::filesystem::directory_iterator("/proc/" + std::to_string(process) + "/task")) {
      if (contents_of(task.path() / "comm") == name + '\n')
        id_ = std::max(id_, std::stoi(task.path().filename()));
    }
    if (ptrace(PTRACE_SEIZE, id_, nullptr, nullptr) != 0 ||
        ptrace(PTRACE_INTERRUPT, id_, nullptr, nullptr) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot hold the thread " + name);
    waitpid(id_, nullptr, __WALL);
  }
  ~HeldThread() { ptrace(PTRACE_DETACH, id_, nullptr, nullptr); }

 private:
  pid_t id_ = 0;
};

struct Player {
  Player(Loop& loop, const Server& server, Identity identity, const std::string& room)
      : session(std::move(identity)), connection(loop, parse_address(server.address()), session) {
    session.on_message = [this](const pb::ServerMessage& message, const Arrival&) {
      if (message.has_error()) told = message.error().code();
    };
    pb::Join join;
    join.set_room(room);
    join.set_watch(session.identity().name.empty());
    session.join(join);
  }

  Session session;
  Connection connection;
  pb::ErrorCode told = pb::ERROR_CODE_UNSPECIFIED;
};

struct Http : testing::Test {
  void start(Arguments flags = {"--admin-token", "sesame"}) {
    flags.insert(flags.end(), {"--http", "127.0.0.1:0"});
    server.emplace(flags);
    const std::string log = server->process().errors();
    const std::string marker = "http on 127.0.0.1:";
    port = std::stoi(log.substr(log.find(marker) + marker.size()));
  }

  bool until(const std::function<bool()>& condition) {
    return eventually([&] {
      loop.poll();
      return condition();
    });
  }

  Player& arrive(const std::string& name, const std::string& room = "den",
                 const std::string& secret = "one") {
    Player& player =
        players.emplace_back(loop, *server, Identity{name, secret + " secret of this test"}, room);
    EXPECT_TRUE(until([&] { return player.session.in_room() || player.told != pb::ERROR_CODE_UNSPECIFIED; }));
    return player;
  }

  Answer fetch(const std::string& path, const std::string& headers = {}) const {
    return Call(port, get(path, headers)).answer();
  }
  Answer order(const std::string& verb, const std::string& body, const std::string& headers = kToken) const {
    return Call(port, post("/v1/admin/" + verb, body, headers)).answer();
  }

  // -1 if there is none.
  double metric(const std::string& series) const {
    const std::string text = fetch("/metrics").body;
    const std::size_t at = text.find('\n' + series + ' ');
    return at == std::string::npos ? -1 : std::stod(text.substr(at + series.size() + 2));
  }

  bool logs(const std::string& text) {
    return eventually([&] { return server->process().errors().find(text) != std::string::npos; });
  }

  Process probe(const Arguments& flags = {}) const {
    Arguments command{built("snakepit-server"), "probe"};
    command.insert(command.end(), flags.begin(), flags.end());
    return Process(command,
                   {"SNAKEPIT_HTTP=0.0.0.0:" + std::to_string(port), "SNAKEPIT_STORE_FILE=/unreadable"});
  }

  std::optional<Server> server;
  int port = 0;
  Loop loop;
  std::list<Player> players;
};

TEST_F(Http, MetricsFollowPlayAndPassPromtool) {
  start({"--threads", "2"});
  EXPECT_EQ(metric("snakepit_players"), 0);
  arrive("Ann");
  arrive("Bob", "nest");
  arrive("");
  arrive("Ann", "den", "another");
  EXPECT_TRUE(until([&] {
    return metric("snakepit_players") == 2 && metric("snakepit_spectators") == 1 &&
           metric("snakepit_rooms") == 2 && metric("snakepit_connections") == 3 &&
           metric("snakepit_tick_lateness_seconds_count") >= 2;
  })) << fetch("/metrics").body;
  EXPECT_EQ(metric(R"(snakepit_refusals_total{cause="name"})"), 1);
  EXPECT_EQ(metric(R"(snakepit_refusals_total{cause="banned"})"), 0);
  EXPECT_EQ(metric("snakepit_store_failing"), 0);
  for (const char* series :
       {"snakepit_sent_bytes_total", "snakepit_received_bytes_total", "snakepit_room_memory_bytes",
        "snakepit_commit_seconds_sum", R"(snakepit_commit_seconds_bucket{le="+Inf"})", "snakepit_ready",
        "process_resident_memory_bytes"})
    EXPECT_GT(metric(series), 0) << series;

  const std::string text = fetch("/metrics").body;
  EXPECT_THAT(text, Not(testing::ContainsRegex("Ann|nest")));
  const std::filesystem::path cache = user_folder("XDG_CACHE_HOME", ".cache");
  Process promtool({SNAKEPIT_SOURCE_DIR "/scripts/promtool", "check", "metrics"},
                   {"XDG_CACHE_HOME=" + cache.parent_path().string()}, text);
  EXPECT_EQ(promtool.wait(), 0) << promtool.errors();
}

TEST_F(Http, ListsRoomsAndRefusesWhatItDoesNotHave) {
  start();
  EXPECT_EQ(fetch("/v1/rooms").body, "{\"total\":0,\"rooms\":[]}\n");
  arrive("Ann", "<\"é\\>");
  EXPECT_TRUE(until([&] {
    return fetch("/v1/rooms").body ==
           R"({"total":1,"rooms":[{"name":"<\"é\\>","mode":"classic","royale":false,"activity":"running",)"
           R"("seats":12,"players":1,"house_bots":0,"spectators":0,"standing":false,"private":false}]})"
           "\n";
  })) << fetch("/v1/rooms").body;

  EXPECT_THAT(fetch("/v1/leaderboards").body, HasSubstr(R"({"modes":["classic",)"));
  EXPECT_EQ(fetch("/v1/leaderboards/Duel?bots=true&limit=100").body,
            "{\"mode\":\"duel\",\"bots\":true,\"standings\":[]}\n");
  for (const char* query : {"limit=0", "limit=101", "limit=1x", "limit=99999999999", "bots=1", "bot=true"})
    EXPECT_EQ(fetch(std::string("/v1/leaderboards/duel?") + query).status, 400) << query;
  for (const char* path :
       {"/", "/v1/leaderboards/chess", "/v1/leaderboards/%FF", "/v2/rooms", "/v1/admin/reboot"})
    EXPECT_EQ(fetch(path, kToken).status, 404) << path;
  EXPECT_EQ(Call(port, post("/v1/rooms", "")).answer().status, 405);
  EXPECT_EQ(fetch("/v1/admin/kick", kToken).status, 405);
}

TEST_F(Http, OrdersNeedTheToken) {
  start();
  const std::string ann = R"({"player": "Ann"})";
  EXPECT_EQ(order("ban", ann, "").status, 401);
  EXPECT_EQ(fetch("/v1/admin/bans").status, 401);
  EXPECT_EQ(order("ban", ann, "Authorization: Bearer guess\r\n").status, 401);
  EXPECT_EQ(fetch("/v1/admin/bans", kToken).body, "{\"players\":[],\"addresses\":[]}\n");
  EXPECT_TRUE(eventually([&] { return order("ban", ann, "Authorization: Bearer guess\r\n").status == 429; }));
  EXPECT_TRUE(logs("a wrong admin token from 127.0.0.1"));
  EXPECT_THAT(server->process().errors(), Not(testing::ContainsRegex("guess|sesame")));

  start({});
  EXPECT_EQ(order("ban", ann, "Authorization: Bearer \r\n").status, 403);
  EXPECT_EQ(order("ban", ann).status, 403);
}

TEST_F(Http, KicksBansAndCloses) {
  start();
  const auto told = [&](const Player& player, pb::ErrorCode code) {
    return until([&] { return player.told == code; });
  };
  const Player& ann = arrive("Ann");
  const Player& bob = arrive("Bob");
  const Player& cy = arrive("Cy");
  EXPECT_EQ(order("kick", R"({"player": "ann"})").body, kChanged);
  EXPECT_TRUE(told(ann, pb::ERROR_CODE_KICKED));
  EXPECT_EQ(order("kick", R"({"player": "Nobody"})").body, kUnchanged);

  EXPECT_EQ(order("ban", R"({"player": "Bob"})").body, kChanged);
  EXPECT_TRUE(told(bob, pb::ERROR_CODE_BANNED));
  EXPECT_EQ(arrive("Bob").told, pb::ERROR_CODE_BANNED);
  EXPECT_EQ(order("close-room", R"({"room": "DEN"})").body, kChanged);
  EXPECT_TRUE(told(cy, pb::ERROR_CODE_ROOM_CLOSED));

  EXPECT_EQ(order("ban", R"({"address": "127.0.0.1"})").body, kChanged);
  EXPECT_EQ(fetch("/v1/admin/bans", kToken).body, "{\"players\":[\"Bob\"],\"addresses\":[\"127.0.0.1\"]}\n");
  EXPECT_EQ(arrive("Di").told, pb::ERROR_CODE_BANNED);
  EXPECT_EQ(order("unban", R"({"address": "127.0.0.1"})").body, kChanged);
  EXPECT_EQ(order("unban", R"({"player": "bob"})").body, kChanged);
  EXPECT_TRUE(arrive("Bob").session.in_room());

  EXPECT_EQ(order("ban", R"({"address": "x\n\u001b[2J"})").status, 400);
  EXPECT_TRUE(logs("admin at 127.0.0.1: kick 'ann': done"));
  EXPECT_TRUE(logs("admin at 127.0.0.1: ban 'x??[2J': not a valid"));
}

TEST_F(Http, GivesARecoveryCodeOnlyForANameThatIsOwned) {
  start();
  arrive("Ann");
  EXPECT_THAT(order("recovery-code", R"({"player": "ann"})").body,
              testing::MatchesRegex(R"(\{"code":"[2-9A-Z]{4}-[2-9A-Z]{4}","seconds":86400\}.)"));
  EXPECT_EQ(order("recovery-code", R"({"player": "Nobody"})").status, 404);
}

TEST_F(Http, RemovesAScoreAndReleasesAName) {
  start();
  Player& ann = arrive("Ann");
  // She eats once, and then runs straight into a wall.
  Random random{1};
  ann.session.on_message = [&](const pb::ServerMessage&, const Arrival& arrival) {
    const SnakeView* snake = ann.session.snake();
    if (arrival.applied != Applied::Delta || snake == nullptr || snake->state != SnakeState::Alive ||
        snake->score > 0)
      return;
    const View& view = ann.session.view();
    ann.session.aim(steer(view, ann.session.seat().value(), Strategy::Survivor, random), view.tick + 1);
  };
  ASSERT_TRUE(until([&] { return fetch("/v1/leaderboards/classic").body.find("Ann") != std::string::npos; }));
  ann.session.on_message = [](const pb::ServerMessage&, const Arrival&) {};
  EXPECT_THAT(fetch("/v1/leaderboards/classic").body,
              HasSubstr(R"("standings":[{"rank":1,"name":"Ann","best":)"));
  EXPECT_EQ(order("remove-score", R"({"player": "Ann", "mode": "chess"})").status, 400);
  EXPECT_EQ(order("remove-score", R"({"player": "Ann", "mode": "classic", "bots": true})").body, kUnchanged);
  EXPECT_EQ(order("remove-score", R"({"player": "Ann", "mode": "classic"})").body, kChanged);
  EXPECT_THAT(fetch("/v1/leaderboards/classic").body, Not(HasSubstr("Ann")));

  ann.session.leave();
  EXPECT_EQ(arrive("Ann", "den", "another").told, pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_EQ(order("release-name", R"({"player": "Ann"})").body, kChanged);
  EXPECT_TRUE(arrive("Ann", "den", "another").session.in_room());
}

TEST_F(Http, HealthFailsWhileAnyTickThreadIsHeldUp) {
  start({"--threads", "2"});
  EXPECT_EQ(probe().wait(), 0);
  {
    const HeldThread held(server->process().id(), "ticks");
    EXPECT_TRUE(eventually([&] { return fetch("/healthz").status == 503; }));
    EXPECT_EQ(fetch("/readyz").status, 503);
    EXPECT_EQ(metric("snakepit_healthy"), 0);
    Process failed = probe();
    EXPECT_EQ(failed.wait(), 1);
    EXPECT_THAT(failed.errors(), HasSubstr("a tick thread has stopped"));
  }
  EXPECT_TRUE(eventually([&] { return fetch("/healthz").status == 200; }));
}

TEST_F(Http, AStuckStoreHangsNothingAndSigtermEndsReadiness) {
  start();
  arrive("Ann");
  {
    const HeldThread held(server->process().id(), "store");
    EXPECT_EQ(fetch("/v1/leaderboards/classic").status, 200) << "queries do not wait for the writer";
    const HeldThread held_reader(server->process().id(), "reader");
    std::list<Call> questions;
    while (questions.size() < 300) questions.emplace_back(port, get("/v1/leaderboards/classic"));
    EXPECT_EQ(fetch("/healthz").status, 200);
    EXPECT_EQ(fetch("/v1/rooms").status, 200);
    const auto timed_out = [](const Call& call) { return call.answer().status == 504; };
    EXPECT_TRUE(std::any_of(questions.begin(), questions.end(), timed_out));

    // The server cannot end before it has saved the room.
    EXPECT_EQ(probe({"--ready"}).wait(), 0);
    server->process().signal(SIGTERM);
    EXPECT_TRUE(eventually([&] { return fetch("/readyz").body.starts_with("stopping"); }));
    EXPECT_EQ(probe({"--ready"}).wait(), 1);
  }
  const Call idle(port, "GET /hea");
  EXPECT_EQ(server->process().wait(), 0);
  EXPECT_EQ(probe().wait(), 1);
}

TEST_F(Http, AnswersWhilePlayersHaveUsedUpTheDescriptors) {
  start();
  const rlimit few{100, 100};
  ASSERT_EQ(prlimit(server->process().id(), RLIMIT_NOFILE, &few, nullptr), 0);
  std::list<Call> crowd;
  while (crowd.size() < 2 * few.rlim_cur) crowd.emplace_back(parse_address(server->address()).port);
  EXPECT_TRUE(logs("not accepting"));
  EXPECT_EQ(fetch("/healthz").body, "ok\n");
}

TEST_F(Http, ATakenPortIsOneLineAndTouchesNoStore) {
  start();
  const Scratch folder;
  const std::string taken = "127.0.0.1:" + std::to_string(port);
  Process second(
      {built("snakepit-server"), "--listen", "127.0.0.1:0", "--http", taken, "--data", folder / "data"});
  EXPECT_EQ(second.wait(), 1);
  EXPECT_EQ(second.errors(),
            "snakepit-server: cannot serve HTTP on " + taken +
                ": the port is taken. Stop the program that has it, or choose another with --http.\n");
  EXPECT_FALSE(std::filesystem::exists(folder / "data"));
}

}  // namespace
}  // namespace snakepit::client
