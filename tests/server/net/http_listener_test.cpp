#include "server/net/http_listener.hpp"

#include <gmock/gmock.h>

#include <list>

#include "server/http/json.hpp"
#include "tests/support/raw_http.hpp"

namespace snakepit::server::http {
namespace {

using namespace raw_http;
using testing::HasSubstr;

Reply echo_request(const Request& request) {
  if (request.path == "/refused") throw Failure(418, "No \"tea\".", {{"Retry-After", "3"}});
  if (request.path == "/broken") throw std::logic_error("a secret");
  return {200, request.method + " " + request.path + " " + request.ip + " " + request.body};
}

constexpr std::size_t kMaxConnections = HttpOptions{}.max_connections;

struct EchoListener {
  explicit EchoListener(Duration timeout = kPatience * 2, int requests_per_connection = 1)
      : listener(std::in_place, loop, Address{"127.0.0.1", 0},
                 HttpOptions{kMaxConnections, timeout, requests_per_connection, error_reply}),
        address(listener->address()) {
    listener->start([](const Request& request, HttpConnection& connection) {
      connection.respond(echo_request(request));
    });
    loop.start_thread("http");
  }
  ~EchoListener() { stop(); }

  void stop() {
    loop.stop();
    listener.reset();
  }
  int port() const { return address.port; }
  Answer ask(const std::string& bytes) const { return Call(port(), bytes).answer(); }

  EventLoop loop;
  std::optional<HttpListener> listener;
  Address address;
};

TEST(HttpListener, CarriesRequestsAndFailures) {
  const EchoListener echo;
  EXPECT_EQ(echo.ask(get("/a%20b")).body, "GET /a b 127.0.0.1 ");
  EXPECT_EQ(echo.ask(post("/a", "{}")).body, "POST /a 127.0.0.1 {}");
  EXPECT_EQ(echo.ask("POST /a HTTP/1.1\r\n\r\n").body, "POST /a 127.0.0.1 ");
  EXPECT_EQ(echo.ask("POST /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n").body,
            "POST /a 127.0.0.1 {}");
  const Answer head = echo.ask("HEAD /a HTTP/1.1\r\n\r\n");
  EXPECT_EQ(head.status, 200);
  EXPECT_EQ(head.body, "");

  const Answer refused = echo.ask(get("/refused"));
  EXPECT_EQ(refused.status, 418);
  EXPECT_THAT(refused.head, HasSubstr("Retry-After: 3"));
  EXPECT_EQ(refused.body, "{\"error\":\"No \\\"tea\\\".\"}\n");
  const Answer broken = echo.ask(get("/broken"));
  EXPECT_EQ(broken.status, 500);
  EXPECT_THAT(broken.head + broken.body, testing::Not(HasSubstr("secret")));
}

TEST(HttpListener, RefusesWhatIsTooLargeWithoutWaitingForIt) {
  const EchoListener echo;
  const std::string chunked = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";
  std::string many_headers;
  while (many_headers.size() <= kMaxRequestBytes) many_headers += "A: b\r\n";
  const std::vector<std::pair<std::string, int>> cases{
      {post("/", std::string(kMaxBodyBytes, 'x')), 200},
      {post("/", std::string(kMaxBodyBytes + 1, 'x')), 413},
      {post("/", std::string(200'000, 'x')), 413},
      {"POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n", 413},
      {chunked + "800\r\n" + std::string(0x800, 'x') + "\r\n0\r\n\r\n", 413},
      {chunked + "fffffff\r\n" + std::string(kMaxRequestBytes, 'x'), 413},
      {post("/", "x", "Content-Encoding: gzip\r\n"), 415},
      {get("/" + std::string(kMaxPathBytes, 'x')), 414},
      {"GET / HTTP/1.1\r\n" + many_headers, 431},
      {"GET /" + std::string(2 * kMaxRequestBytes, 'x'), 414},
      {"nonsense\r\n\r\n", 400},
  };
  for (const auto& each : cases) {
    const Answer answer = echo.ask(each.first);
    EXPECT_EQ(answer.status, each.second) << each.first.substr(0, 70);
    EXPECT_EQ(answer.body.starts_with("{\"error\":"), answer.status >= 400) << answer.body;
  }
}

TEST(HttpListener, TakesTheCookiesOfOtherApplications) {
  EXPECT_EQ(EchoListener().ask(get("/", "Cookie: a=" + std::string(30'000, 'x') + "\r\n")).status, 200);
}

TEST(HttpListener, TakesAWholeUrlAsTheTarget) {
  const EchoListener echo;
  EXPECT_EQ(echo.ask(get("http://pit.example/a%20b?c")).body, "GET /a b 127.0.0.1 ");
  EXPECT_EQ(echo.ask(get("http://pit.example")).body, "GET / 127.0.0.1 ");
}

TEST(HttpListener, DatesItsReplies) {
  const std::time_t before = std::time(nullptr);
  const std::string head = EchoListener().ask(get("/")).head;
  ASSERT_THAT(head, HasSubstr("Date: "));
  std::tm date{};
  ASSERT_NE(strptime(head.c_str() + head.find("Date: "), "Date: %a, %d %b %Y %T GMT", &date), nullptr);
  EXPECT_THAT(timegm(&date), testing::AllOf(testing::Ge(before), testing::Le(std::time(nullptr))));
}

TEST(HttpListener, NeitherRepeatsNorCompressesAReplyOnRequest) {
  std::string ranges = "Range: bytes=0-";
  while (ranges.size() < kMaxRequestBytes - 100) ranges += ",0-";
  const Answer answer = EchoListener().ask(get("/", ranges + "\r\nAccept-Encoding: br, gzip\r\n"));
  EXPECT_EQ(answer.status, 200);
  EXPECT_EQ(answer.body, "GET / 127.0.0.1 ");
}

TEST(HttpListener, CutsOffARequestThatTrickles) {
  const EchoListener echo(Millis(50));
  const Call call(echo.port(), "GET / HTTP/1.1\r\nA: ");
  std::size_t sent = 0;
  EXPECT_TRUE(eventually([&] { return call.answered() || (++sent, !call.say("x")); }));
  EXPECT_LT(sent, kMaxRequestBytes / 2);
}

TEST(HttpListener, IdlePeersMakeWayAndDoNotHoldUpStopping) {
  EchoListener echo;
  std::list<Call> idle;
  while (idle.size() < 2 * kMaxConnections) idle.emplace_back(echo.port(), "GET / HT");
  EXPECT_EQ(echo.ask(get("/")).status, 200);
  const auto open = [&] { return std::count_if(idle.begin(), idle.end(), std::not_fn(&Call::answered)); };
  EXPECT_TRUE(eventually([&] { return open() < std::ptrdiff_t{kMaxConnections}; }));
  EXPECT_GT(open(), 0);

  const Time start = Clock::now();
  echo.stop();
  EXPECT_LT(Clock::now() - start, kPatience);
  EXPECT_EQ(echo.ask(get("/")).status, 0);
}

TEST(HttpListener, KeepsAConnectionAliveForItsShareOfRequests) {
  const EchoListener echo(kPatience * 2, 2);
  const Call call(echo.port(), get("/first"));
  ASSERT_TRUE(eventually([&] { return call.answered(); }));
  call.say(get("/second"));
  const Answer both = call.answer();
  EXPECT_THAT(both.head, HasSubstr("Connection: keep-alive"));
  EXPECT_THAT(both.body, testing::ContainsRegex("^GET /first.*Connection: close.*GET /second"));
}

TEST(HttpListener, NeverSharesAPort) {
  const EchoListener first;
  EventLoop loop;
  EXPECT_THAT([&] { const HttpListener second(loop, first.address, {}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("the port is taken")));
}

}  // namespace
}  // namespace snakepit::server::http
