// bridge, and match with a URL, against a Battlesnake that the test plays.
#include <gmock/gmock.h>
#include <httplib.h>

#include <csignal>

#include "client/bot/web_client.hpp"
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
  };
  using Mover = std::function<void(int turn, httplib::Response&)>;

  explicit MockBattlesnake(const Mover& mover) {
    server_.Get("/snake/", [](const httplib::Request&, httplib::Response& response) {
      response.set_content(R"({"apiversion": "1", "color": "#010203"})", "application/json");
    });
    server_.Post("/snake(/.*)", [this, mover](const httplib::Request& request, httplib::Response& response) {
      EXPECT_EQ(request.get_header_value("Content-Type"), "application/json");
      {
        const std::lock_guard lock(mutex_);
        calls_.push_back({request.matches[1], request.body});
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

  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_) + "/snake"; }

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
  WebClient client(parse_url(snake.url()));
  EXPECT_THAT([&] { client.request("/move", "{}", Clock::now() + Millis(300)); },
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
              testing::ContainsRegex("slow,4,.*,0,[1-9][0-9]*\n3,gone"));
}

}  // namespace
}  // namespace snakepit::client::bot
