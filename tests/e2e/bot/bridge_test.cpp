// bridge, and match with a URL, against a Battlesnake that the test plays.
#include <gmock/gmock.h>
#include <httplib.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "client/bot/entries/web_client.hpp"
#include "client/net/connection.hpp"
#include "client/net/loop.hpp"
#include "client/session/session.hpp"
#include "tests/e2e/bot/bot_process.hpp"

namespace snakepit::client::bot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MockBattlesnake {
 public:
  struct Call {
    std::string path;
    std::string body;
    std::string key;  // From the query.
    int port = 0;     // Of the connection.
    std::string authorization;
  };
  using Mover = std::function<void(int turn, httplib::Response&)>;

  explicit MockBattlesnake(const Mover& mover) {
    server_.set_keep_alive_max_count(1000);
    server_.set_tcp_nodelay(true);
    server_.Get("/snake", [](const httplib::Request&, httplib::Response& response) {
      response.set_redirect("/snake/", 307);
    });
    server_.Post("/old(/.*)", [](const httplib::Request& request, httplib::Response& response) {
      response.set_redirect("/snake" + request.matches[1].str(), 308);
    });
    server_.Get("/snake/", [](const httplib::Request&, httplib::Response& response) {
      response.set_content(R"({"apiversion": "1", "color": "#010203"})", "application/json");
    });
    server_.Post("/snake(/.*)", [this, mover](const httplib::Request& request, httplib::Response& response) {
      EXPECT_EQ(request.get_header_value("Content-Type"), "application/json");
      {
        const std::lock_guard lock(mutex_);
        calls_.push_back({request.matches[1], request.body, request.get_param_value("key"),
                          request.remote_port, request.get_header_value("Authorization")});
      }
      if (request.matches[1] == "/move") mover(number_after(request.body, "\"turn\":"), response);
    });
    port_ = server_.bind_to_any_port("127.0.0.1");
    thread_ = std::thread([this] { server_.listen_after_bind(); });
    eventually([this] { return server_.is_running(); });
  }
  ~MockBattlesnake() {
    server_.stop();
    thread_.join();
  }

  std::string origin() const { return "http://127.0.0.1:" + std::to_string(port_); }
  std::string url() const { return origin() + "/snake"; }

  // From the first /start to the first /end. Empty until then.
  std::vector<Call> first_game() {
    const std::lock_guard lock(mutex_);
    const auto end =
        std::find_if(calls_.begin(), calls_.end(), [](const Call& c) { return c.path == "/end"; });
    return {calls_.begin(), end == calls_.end() ? calls_.begin() : end + 1};
  }

 private:
  httplib::Server server_;
  int port_ = 0;
  std::mutex mutex_;
  std::vector<Call> calls_;
  std::thread thread_;
};

void reply_with_move(httplib::Response& response, const std::string& move) {
  response.set_content(R"({"move": ")" + move + "\"}", "application/json");
}

std::pair<int, int> own_head(const MockBattlesnake::Call& call) {
  const std::string you = call.body.substr(call.body.find("\"you\":"));
  return {number_after(you, "\"x\":"), number_after(you, "\"y\":")};
}

TEST(Bridge, PlaysAWholeGameAndRepeatsTheLastMoveAfterABadReply) {
  MockBattlesnake snake([](int turn, httplib::Response& response) {
    reply_with_move(response, turn == 0 ? "right" : turn == 1 ? "up" : turn == 2 ? "sideways" : "left");
    if (turn == 3) response.status = 500;
    if (turn == 4) response.body = "<html>";
    if (turn == 5) response.body.append(100'000, ' ');
  });
  const Server server({"--no-store", "--house-bots", "0"});
  BotProcess bridge({"bridge", server.address(), "--url", snake.url(), "--contest", "--tick-ms", "5000",
                     "--width", "40", "--height", "40", "--wrap", "--seed", "1"});
  ASSERT_TRUE(eventually([&] { return !snake.first_game().empty(); })) << bridge.errors();
  const auto game = snake.first_game();
  ASSERT_GT(game.size(), 9);
  EXPECT_EQ(game[0].path, "/start");
  EXPECT_THAT(game[0].body,
              testing::AllOf(HasSubstr("\"turn\":0"), HasSubstr("#010203"), HasSubstr("wrapped")));
  for (std::size_t call = 1; call < game.size(); ++call) {
    EXPECT_EQ(game[call].path, call + 1 < game.size() ? "/move" : "/end");
    EXPECT_EQ(number_after(game[call].body, "\"turn\":"), call - 1);
  }
  const auto [x, y] = own_head(game[1]);
  EXPECT_EQ(own_head(game[2]), std::pair((x + 1) % 40, y));
  EXPECT_EQ(own_head(game[7]), std::pair((x + 1) % 40, (y + 5) % 40));
  EXPECT_EQ(own_head(game[8]), std::pair(x, (y + 5) % 40));
  EXPECT_TRUE(bridge.says("went straight on"));
}

// Ann goes up, which from no start leads to bob. Bob goes right, and then reverses.
struct TwoBattlesnakes {
  static MockBattlesnake::Mover shouting(const std::string& name, const char* first, const char* then) {
    return [=](int turn, httplib::Response& response) {
      const nlohmann::json reply{{"move", turn == 0 ? first : then}, {"shout", name + std::to_string(turn)}};
      response.set_content(reply.dump(), "application/json");
    };
  }

  void expect_battlesnakes_game() {
    ASSERT_TRUE(eventually([&] { return !ann.first_game().empty() && !bob.first_game().empty(); }));
    ASSERT_EQ(ann.first_game().size(), 4);
    ASSERT_EQ(bob.first_game().size(), 4);
    const auto request = [](MockBattlesnake& snake, int call) {
      return nlohmann::json::parse(snake.first_game()[call].body);
    };
    EXPECT_EQ(request(ann, 0)["game"], request(bob, 3)["game"]);
    EXPECT_EQ(request(ann, 0)["game"]["timeout"], 4000);
    EXPECT_EQ(request(ann, 0)["board"]["food"].size(), 3);
    EXPECT_EQ(request(ann, 2)["board"], request(bob, 2)["board"]);
    EXPECT_THAT(request(ann, 2)["board"].dump(),
                testing::AllOf(HasSubstr("bob0"), testing::Not(HasSubstr("#888888"))));
    const nlohmann::json end = request(bob, 3);
    EXPECT_EQ(end["turn"], 2);
    EXPECT_EQ(end["board"]["snakes"].size(), 1);
    EXPECT_EQ(end["you"]["health"], 98);
    EXPECT_EQ(end["you"]["head"], request(bob, 0)["you"]["head"]);
    EXPECT_EQ(ann.first_game()[3].key, "a/b");
    EXPECT_EQ(ann.first_game()[0].port, ann.first_game()[3].port);
  }

  MockBattlesnake ann{shouting("ann", "up", "up")};
  MockBattlesnake bob{shouting("bob", "right", "left")};
};

TEST(Match, PlaysUrlsByBattlesnakesRules) {
  TwoBattlesnakes snakes;
  const Scratch folder;
  BotProcess match({"match", snakes.ann.url() + "?key=a/b", "bob=" + snakes.bob.url(), "--games", "2",
                    "--wrap", "--tick-ms", "4000", "--out", folder / "out"});
  EXPECT_EQ(match.wait(), 0) << match.errors();
  snakes.expect_battlesnakes_game();
  EXPECT_THAT(contents_of(folder / "out/logs/bob-0001-b.log"),
              testing::StartsWith("turn 1 (tick 3): [died] went left into its own body"));
}

TEST(Match, SendsTheLoginOfAUrlAndShowsItNowhere) {
  MockBattlesnake snake([](int, httplib::Response& response) { response.status = 500; });
  const Scratch folder;
  BotProcess match({"match", "me=" + snake.url().insert(std::strlen("http://"), "ann:s%40fe@"), "--seats",
                    "1", "--games", "1", "--out", folder / "out"});
  EXPECT_EQ(match.wait(), 0) << match.errors();
  EXPECT_EQ(snake.first_game().at(1).authorization, "Basic YW5uOnNAZmU=");
  EXPECT_THAT(contents_of(folder / "out/logs/me-0001-a.log"), HasSubstr("POST " + snake.url() + "/move: "));
}

TEST(Bridge, GivesBotsInTwoProcessesOneBattlesnakeGame) {
  TwoBattlesnakes snakes;
  const Server server({"--no-store", "--house-bots", "0"});
  // A bot is ready at once, so a third player holds the match until both have a seat.
  Loop loop;
  Session holder({.name = "holder", .secret = std::string(32, 's'), .kind = PlayerKind::Bot});
  const Connection connection(loop, {parse_address(server.address())}, holder);
  pb::Join join;
  join.set_room("pit");
  pb::RoomSettings& settings = *join.mutable_settings();
  settings.set_mode("duel");
  settings.set_battlesnake(true);
  settings.set_hold(true);
  settings.set_contest(true);
  settings.set_wrap(true);
  settings.set_tick_ms(4000);
  holder.join(join);
  const auto wait_for_members = [&](std::size_t count) {
    return eventually([&] {
      loop.poll();
      return holder.view().room.members.size() == count;
    });
  };
  ASSERT_TRUE(wait_for_members(1));
  BotProcess ann({"bridge", server.address(), "--room", "pit", "--url", snakes.ann.url() + "?key=a/b"});
  BotProcess bob({"bridge", server.address(), "--room", "pit", "--url", snakes.bob.url()});
  ASSERT_TRUE(wait_for_members(3));
  holder.leave();
  loop.poll();
  snakes.expect_battlesnakes_game();
  EXPECT_TRUE(bob.says("turn 1 (tick 3): [died] went left into its own body"));
}

TEST(WebClient, KeepsAPostThroughARedirect) {
  const MockBattlesnake snake([](int, httplib::Response& response) { reply_with_move(response, "up"); });
  EXPECT_THAT(entries::WebClient().request(snake.origin() + "/old/move", "{}", Clock::now() + kPatience),
              HasSubstr("up"));
}

TEST(WebClient, AsksAgainIfAKeptConnectionWasStale) {
  // It answers the first request on each connection, and closes the connection at the second.
  Process server({"python3", "-c", R"(
import socket
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
for number in range(9):
    with listener.accept()[0] as connection:
        connection.recv(4096)
        connection.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n%d" % number)
        connection.recv(4096)
)"});
  ASSERT_TRUE(eventually([&] { return !whole_lines(server.output()).empty(); }));
  const std::string url = "http://127.0.0.1:" + whole_lines(server.output())[0];
  entries::WebClient client;
  for (const char* expected : {"0", "1"})
    EXPECT_EQ(client.request(url, {}, Clock::now() + kPatience), expected);
}

TEST(Bridge, RefusesAUrlThatIsNoBattlesnake) {
  const MockBattlesnake snake([](int, httplib::Response&) {});
  const Server server({"--no-store"});
  BotProcess bridge({"bridge", server.address(), "--url", snake.url() + "/wrong"});
  EXPECT_EQ(bridge.wait(), 1);
  EXPECT_THAT(whole_lines(bridge.errors()), ElementsAre(HasSubstr("HTTP 404")));
}

TEST(Bridge, CutsOffAReplyThatTricklesForEver) {
  const MockBattlesnake snake([](int, httplib::Response& response) {
    response.set_chunked_content_provider("application/json", [](std::size_t, httplib::DataSink& sink) {
      std::this_thread::sleep_for(Millis(5));
      return sink.write(" ", 1);
    });
  });
  entries::WebClient client;
  EXPECT_THAT([&] { client.request(snake.url() + "/move", "{}", Clock::now() + Millis(300)); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("no reply in")));
}

TEST(Match, ReportsTheTimeoutsOfAUrlThatHangs) {
  std::atomic<bool> over = false;
  const MockBattlesnake snake([&](int turn, httplib::Response& response) {
    if (turn == 0) eventually([&] { return over.load(); });
    reply_with_move(response, "up");
  });
  const Scratch folder;
  BotProcess match({"match", "slow=" + snake.url(), "gone=" + snake.url() + "/wrong", "survivor", "--games",
                    "2", "--tick-ms", "200", "--out", folder / "out"});
  EXPECT_EQ(match.wait(), 0) << match.errors();
  over = true;
  EXPECT_THAT(match.output(), testing::AllOf(HasSubstr("late or bad"), HasSubstr("gone forfeited: GET")));
  EXPECT_THAT(contents_of(folder / "out/standings.csv"),
              testing::ContainsRegex("slow,4,([^,]*,){6}0,[1-9].*\n3,gone"));
}

}  // namespace
}  // namespace snakepit::client::bot
