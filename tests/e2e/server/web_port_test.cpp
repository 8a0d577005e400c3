// The page and WebSocket on the built server's game port.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "common/base/user_folder.hpp"
#include "tests/e2e/server/raw_client.hpp"
#include "tests/support/certificates.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/raw_http.hpp"

namespace snakepit::client {
namespace {

using testing::HasSubstr;

raw_http::Answer fetch_from(const Server& server, const std::string& path, const std::string& headers = {}) {
  return raw_http::Call(std::stoi(server.port()), raw_http::get(path, "Connection: close\r\n" + headers))
      .answer();
}

std::string between(const std::string& text, const std::string& before, const std::string& after) {
  const std::size_t start = text.find(before) + before.size();
  return text.substr(start, text.find(after, start) - start);
}

TEST(WebPort, ServesThePageCompressedAndCachedAndNothingOfTheAdminPort) {
  Server server({"--no-store", "--http", "0", "--admin-token", "sesame"});
  EXPECT_THAT(server.process().output(), HasSubstr("http://" + server.address() + "/"));
  const raw_http::Answer page = fetch_from(server, "/");
  EXPECT_THAT(page.head,
              testing::AllOf(HasSubstr("text/html"), HasSubstr("Content-Security-Policy: default-src 'none'"),
                             HasSubstr("no-cache")));
  EXPECT_EQ(fetch_from(server, "/", "If-None-Match: " + between(page.head, "ETag: ", "\r") + "\r\n").status,
            304);
  for (const char* path : {"/r/den", "/r/a%2Fb?screen", "/replay/7"})
    EXPECT_THAT(fetch_from(server, path).body, HasSubstr("../assets/")) << path;

  const std::string asset = "/assets/" + between(page.body, "assets/", "\"");
  const raw_http::Answer plain = fetch_from(server, asset);
  const raw_http::Answer compressed = fetch_from(server, asset, "Accept-Encoding: br, gzip\r\n");
  EXPECT_THAT(compressed.head, testing::AllOf(HasSubstr("immutable"), HasSubstr("Content-Encoding: gzip")));
  Process gunzip({"gzip", "-d"}, {}, compressed.body);
  ASSERT_EQ(gunzip.wait(), 0);
  EXPECT_TRUE(gunzip.output() == plain.body);

  for (const char* path :
       {"/metrics", "/healthz", "/v1/rooms", "/admin", "/v1/admin/bans", "/assets/../index.html", "/relay"})
    EXPECT_EQ(fetch_from(server, path, "Authorization: Bearer sesame\r\n").status, 404) << path;
  EXPECT_EQ(fetch_from(server, "/ws").status, 426);
}

TEST(WebPort, SeatsABrowserBesideANativeClientUnderTheSameLimits) {
  Server server({"--no-store", "--max-connections", "2", "--threads", "2"});
  RawClient native(server.address());
  EXPECT_EQ(native.greet("native").welcome().link(), "/");
  native.join("pit");
  RawClient browser(server.address());
  ASSERT_EQ(browser.upgrade("/ws", "Origin: http://" + server.address() + "\r\n"), 101);
  ASSERT_TRUE(browser.greet("browser").has_welcome());
  EXPECT_EQ(browser.join("pit").room().members_size(), 2);
  EXPECT_TRUE(browser.await(pb::ServerMessage::kDelta).has_delta());

  RawClient third(server.address());
  ASSERT_EQ(third.upgrade("/ws"), 101);
  EXPECT_THAT(third.greet().error().message(), HasSubstr("full"));
  EXPECT_EQ(fetch_from(server, "/").status, 503);

  server.process().signal(SIGTERM);
  EXPECT_EQ(browser.await(pb::ServerMessage::kError).error().code(), pb::ERROR_CODE_SHUTTING_DOWN);
  EXPECT_EQ(server.process().wait(), 0) << server.process().errors();
}

TEST(WebPort, DoesNotCountABrowsersIdleConnections) {
  Server server({"--no-store", "--max-connections", "1"});
  const raw_http::Call kept_alive(std::stoi(server.port()), raw_http::get("/"));
  ASSERT_TRUE(eventually([&] { return kept_alive.answered(); }));
  EXPECT_EQ(fetch_from(server, "/").status, 200);
}

TEST(WebPort, TakesWebSocketsOnlyFromItsOwnPages) {
  Server server({"--no-store", "--public-url", "HTTPS://Example.org/Snake"});
  EXPECT_THAT(server.process().output(),
              testing::AllOf(HasSubstr("https://Example.org/Snake/\n"), HasSubstr("█")));
  EXPECT_EQ(RawClient(server.address()).greet().welcome().link(), "https://Example.org/Snake/");
  const auto status_for = [&](const std::string& origin) {
    return RawClient(server.address())
        .upgrade("/ws", "Origin: " + origin + "\r\nX-Forwarded-Host: evil.example\r\n");
  };
  EXPECT_EQ(status_for("https://example.org"), 101);
  for (const char* origin : {"https://evil.example", "https://example.org.evil.example",
                             "https://example.org:8443", "null", "http://127.0.0.1:1"})
    EXPECT_EQ(status_for(origin), 403) << origin;
}

TEST(WebPort, IsOffWithNoWeb) {
  Server server({"--no-store", "--no-web"});
  RawClient browser(server.address());
  browser.send_bytes(raw_http::get("/", "User-Agent: " + std::string(80, 'x') + "\r\n"));
  EXPECT_EQ(browser.await(pb::ServerMessage::kError).error().code(), pb::ERROR_CODE_MALFORMED);
  EXPECT_EQ(RawClient(server.address()).greet().welcome().link(), "");
  EXPECT_EQ(server.process().output(), "");
}

TEST(WebPort, UnderTlsServesHttpsAndWssAndRedirectsHttp) {
  Authority authority;
  const Certificate own = authority.issue();
  Server server({"--no-store", "--tls-cert", own.file, "--tls-key", own.key});
  EXPECT_THAT(fetch_from(server, "/r/den", "Host: pit.example:7777\r\n").head,
              HasSubstr("Location: https://pit.example:7777/r/den"));
  EXPECT_EQ(RawClient(server.address()).upgrade("/ws"), 307);

  RawClient page(server.address());
  ASSERT_TRUE(page.secure(authority.file()));
  page.send_bytes("GET / HTTP/1.0\r\n\r\n");
  EXPECT_THAT(page.rest(), HasSubstr("</html>"));
  RawClient browser(server.address());
  ASSERT_TRUE(browser.secure(authority.file()));
  ASSERT_EQ(browser.upgrade("/ws"), 101);
  EXPECT_TRUE(browser.greet("browser").has_welcome());
}

// Every 127.x.x.x is loopback, so 127.0.0.2 stands for a peer that is not the proxy.
TEST(TrustedProxy, AloneMayNameTheClient) {
  Server server(
      {"--no-store", "--trusted-proxy", "127.0.0.1, 10.0.0.0/8", "--max-connections-per-address", "1"});
  const std::string forwarded = "X-Forwarded-For: 127.0.0.1, 192.0.2.7\r\n";
  const std::string proxy_line = "PROXY TCP4 192.0.2.7 192.0.2.1 4000 7777\r\n";
  RawClient first(server.address());
  ASSERT_TRUE(first.upgrade("/ws", forwarded) == 101 && first.greet().has_welcome());

  RawClient by_header(server.address());
  by_header.upgrade("/ws", forwarded);
  EXPECT_THAT(by_header.greet().error().message(), HasSubstr("from one address"));
  RawClient by_protocol(server.address());
  by_protocol.send_bytes(proxy_line);
  EXPECT_THAT(by_protocol.greet().error().message(), HasSubstr("from one address"));
  EXPECT_TRUE(logs(server, "refusing 192.0.2.7:4000"));
  EXPECT_TRUE(RawClient(server.address()).greet().has_welcome()) << "the header is optional";

  RawClient stranger(server.address(), "127.0.0.2");
  EXPECT_TRUE(stranger.upgrade("/ws", forwarded) == 101 && stranger.greet().has_welcome())
      << "its claim is ignored";
  RawClient another(server.address(), "127.0.0.2");
  another.send_bytes(proxy_line);
  EXPECT_THAT(another.rest(), HasSubstr("HTTP/1.1 400"));
}

TEST(ForwardedRequest, IsNeverExemptFromTheLimitsForAnAddress) {
  const std::vector<std::pair<Arguments, std::string>> proxies{
      {{}, "X-Forwarded-For: 192.0.2.7\r\n"},
      {{}, "Forwarded: for=192.0.2.7\r\n"},
      {{"--trusted-proxy", "127.0.0.1"}, "X-Forwarded-For: unknown\r\n"},
      {{"--trusted-proxy", "127.0.0.1"}, "X-Forwarded-For: ::1\r\n"}};
  for (const auto& [flags, header] : proxies) {
    Server server(flags + Arguments{"--no-store", "--max-connections-per-address", "1"});
    RawClient local(server.address());
    ASSERT_TRUE(local.greet().has_welcome());
    RawClient first(server.address());
    ASSERT_TRUE(first.upgrade("/ws", header) == 101 && first.greet().has_welcome()) << header;
    RawClient second(server.address());
    second.upgrade("/ws", header);
    EXPECT_THAT(second.greet().error().message(), HasSubstr("from one address")) << header;
    EXPECT_TRUE(RawClient(server.address()).greet().has_welcome()) << header;
  }
}

TEST(ForwardedRequest, FromAnUnlistedProxyWarnsTheHost) {
  Server server({"--no-store"});
  fetch_from(server, "/", "X-Forwarded-For: 192.0.2.7\r\n");
  EXPECT_TRUE(logs(server, "add it to --trusted-proxy"));
}

TEST(ForwardedRequest, LeavesTheProxyNoIdleConnection) {
  Server server({"--no-store"});
  const raw_http::Call call(std::stoi(server.port()), raw_http::get("/", "X-Forwarded-For: 192.0.2.7\r\n"));
  EXPECT_THAT(call.answer().head, HasSubstr("Connection: close"));
}

std::string debian_program(const std::string& name) {
  const std::filesystem::path cache = user_folder("XDG_CACHE_HOME", ".cache").parent_path();
  Process finder({SNAKEPIT_SOURCE_DIR "/scripts/debian-program", name}, {"XDG_CACHE_HOME=" + cache.string()});
  EXPECT_EQ(finder.wait(), 0) << finder.errors();
  return finder.output().substr(0, finder.output().find('\n'));
}

// The proxies' settings are those of docs/hosting.md.
struct BehindAProxy : testing::Test {
  void expect_play_and_bans(const Arguments& command) {
    Process proxy(command);
    const auto page = [&](const std::string& path) {
      return raw_http::Call(port, raw_http::get(path, "Host: " + address + "\r\nConnection: close\r\n"))
          .answer();
    };
    ASSERT_TRUE(eventually([&] { return page("/snake/").status == 200; })) << proxy.errors();
    EXPECT_EQ(page("/snake/assets/" + between(page("/snake/r/den").body, "../assets/", "\"")).status, 200);

    const std::string headers = "Origin: http://" + address + "\r\nX-Forwarded-For: 192.0.2.99\r\n";
    RawClient browser(address, "127.0.0.9");
    ASSERT_EQ(browser.upgrade("/snake/ws", headers), 101);
    ASSERT_TRUE(browser.greet("browser").has_welcome());
    browser.join("den");
    EXPECT_TRUE(browser.await(pb::ServerMessage::kDelta).has_delta());

    const int admin_port = std::stoi(between(server.process().errors(), "http on 127.0.0.1:", "\n"));
    raw_http::Call(admin_port, raw_http::post("/v1/admin/ban", R"({"address": "127.0.0.9"})",
                                              "Authorization: Bearer sesame\r\n"))
        .answer();
    EXPECT_EQ(browser.await(pb::ServerMessage::kError).error().code(), pb::ERROR_CODE_BANNED);
    RawClient again(address, "127.0.0.9");
    again.upgrade("/snake/ws", headers);
    EXPECT_EQ(again.greet().error().code(), pb::ERROR_CODE_BANNED);
    RawClient neighbour(address, "127.0.0.10");
    EXPECT_TRUE(neighbour.upgrade("/snake/ws", headers) == 101 && neighbour.greet().has_welcome());
  }

  Scratch folder;
  Server server{{"--no-store", "--trusted-proxy", "127.0.0.1", "--http", "0", "--admin-token", "sesame"}};
  int port = std::stoi(Server({"--no-store"}).port());  // One that was free a moment ago.
  std::string address = "127.0.0.1:" + std::to_string(port);
};

TEST_F(BehindAProxy, NginxServesItUnderAPrefix) {
  const std::string config =
      folder.write("nginx.conf", fmt::format(R"(
    daemon off; master_process off; pid {0}/pid; error_log stderr; events {{}}
    http {{
      access_log off; client_body_temp_path {0}; proxy_temp_path {0}; fastcgi_temp_path {0}; uwsgi_temp_path {0}; scgi_temp_path {0};
      server {{
        listen {1};
        location /snake/ {{
          proxy_pass http://{2}/;
          proxy_http_version 1.1;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection $http_connection;
          proxy_set_header Host $http_host;
          proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }}
      }}
    }})",
                                             folder.path().string(), address, server.address()));
  expect_play_and_bans({debian_program("nginx"), "-e", "stderr", "-c", config});
}

TEST_F(BehindAProxy, CaddyServesItUnderAPrefix) {
  const std::string config = folder.write("Caddyfile", fmt::format(R"({{
      admin off
    }}
    http://{} {{
      bind 127.0.0.1
      redir /snake /snake/
      handle_path /snake/* {{
        reverse_proxy {}
      }}
    }})",
                                                                   address, server.address()));
  expect_play_and_bans({debian_program("caddy"), "run", "--adapter", "caddyfile", "--config", config});
}

struct BrowserInACluster : testing::TestWithParam<bool> {
  void SetUp() override { SKIP_WITHOUT_POSTGRES(); }

  std::unique_ptr<RawClient> dial(const Server& node, const std::string& target = {}) {
    auto client = std::make_unique<RawClient>(node.address(), "127.0.0.9");
    EXPECT_TRUE(!GetParam() || client->secure(authority.file()));
    EXPECT_TRUE(target.empty() || client->upgrade(target) == 101);
    return client;
  }

  Authority authority;
};

TEST_P(BrowserInACluster, ReachesAnotherNodesRoomThroughOneAddressAndOutlivesThatNode) {
  TestDatabase database;
  const Certificate own = authority.issue();
  const Arguments flags =
      Arguments{"--store", database.url(), "--log-level", "debug"} +
      (GetParam() ? Arguments{"--tls-cert", own.file, "--tls-key", own.key} : Arguments{});
  Server owner(flags);
  const auto native = dial(owner);
  native->greet("native");
  ASSERT_TRUE(native->join("den").has_room());
  Server front(flags);
  EXPECT_EQ(native->await(pb::ServerMessage::kNodes).nodes().addresses(1), front.address())
      << "a node that joined later";

  pb::ClientMessage join;
  join.mutable_join()->set_room("den");
  auto browser = dial(front, "/ws");
  browser->greet("browser");
  browser->send(join);
  const std::string node = browser->await(pb::ServerMessage::kRedirect).redirect().address();
  ASSERT_EQ(node, owner.address());
  browser = dial(front, "/ws?node=" + node);
  ASSERT_EQ(browser->greet("browser").welcome().nodes(0), owner.address());
  EXPECT_TRUE(logs(owner, "127.0.0.9:0 is browser"));
  browser->send(join);
  const pb::Joined joined = browser->await(pb::ServerMessage::kJoined).joined();
  ASSERT_TRUE(browser->await(pb::ServerMessage::kDelta).has_delta());

  Server outsider({"--no-store"});
  EXPECT_EQ(dial(front, "/ws?node=" + outsider.address())->greet().welcome().nodes(0), front.address())
      << "only nodes are dialled";

  owner.kill();
  while (browser->next()) continue;
  browser = dial(front, "/ws");
  browser->greet("browser");
  join.mutable_join()->set_token(joined.token());
  // For a second the dead node still looks alive, and gets the Redirects.
  pb::ServerMessage answer;
  ASSERT_TRUE(eventually([&] {
    std::this_thread::sleep_for(Millis(150));  // Within the limit on requests.
    browser->send(join);
    do answer = browser->next().value();
    while (!answer.has_redirect() && !answer.has_joined());
    return answer.has_joined();
  }));
  EXPECT_TRUE(answer.joined().resumed() && answer.joined().seat() == joined.seat());
}

INSTANTIATE_TEST_SUITE_P(PlainAndTls, BrowserInACluster, testing::Bool());

}  // namespace
}  // namespace snakepit::client
