#include <gmock/gmock.h>

#include "common/grid/random.hpp"
#include "common/websocket/websocket_client.hpp"

namespace snakepit {
namespace {

using namespace std::string_literals;
using Role = WebSocketFilter::Role;

// The masking key is zero, so the payload stays as it is.
std::string masked(char first_byte, const std::string& payload) {
  return std::string{first_byte, static_cast<char>(0x80 | payload.size()), 0, 0, 0, 0} + payload;
}

TEST(WebSocket, AcceptsTheKeyOfTheStandardsExample) {
  EXPECT_EQ(websocket_accept("dGhlIHNhbXBsZSBub25jZQ=="), "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
}

TEST(WebSocket, CarriesAStreamEitherWayHoweverItIsCut) {
  Random random{1};
  for (const auto& [from, to] : {std::pair(Role::Client, Role::Server), {Role::Server, Role::Client}}) {
    WebSocketFilter sender(from);
    WebSocketFilter receiver(to);
    std::string sent;
    std::string wire;
    for (const std::size_t size : {1, 125, 126, 4096, 65'535, 65'536, 7}) {
      std::string message(size, '\0');
      for (char& byte : message) byte = static_cast<char>(random.below(256));
      sent += message;
      wire += sender.encode(message);
    }
    std::string received;
    for (std::string_view rest = wire; !rest.empty();) {
      const std::string_view piece = rest.substr(0, 1 + random.below(random.percent(90) ? 5 : 9000));
      const Decoded decoded = receiver.decode(piece);
      ASSERT_FALSE(decoded.ended);
      received += decoded.data;
      rest.remove_prefix(piece.size());
    }
    EXPECT_TRUE(received == sent);
  }
}

TEST(WebSocket, KeepsAnUnfinishedFrameApartFromOtherConnections) {
  for (const std::size_t size : {0, 1, 125, 126, 65'535, 65'536}) {
    const std::string first(size, 'a');
    WebSocketFilter sender(Role::Client);
    std::string wire(sender.encode(first));
    const std::size_t first_ends = wire.size();
    wire += sender.encode("second");
    for (std::size_t cut = first_ends - 1; cut < wire.size(); ++cut) {
      WebSocketFilter receiver(Role::Server);
      std::string received = receiver.decode(wire.substr(0, cut)).data;
      EXPECT_EQ(WebSocketFilter(Role::Server).decode(masked('\x82', "other")).data, "other");
      received += receiver.decode(wire.substr(cut)).data;
      EXPECT_TRUE(received == first + "second") << size << " cut at " << cut;
    }
  }
}

TEST(WebSocket, AnswersAPingBetweenFragments) {
  WebSocketFilter server(Role::Server);
  const Decoded decoded = server.decode(masked('\x02', "ab") + masked('\x89', "hi") + masked('\x80', "cd"));
  EXPECT_EQ(decoded.data, "abcd");
  EXPECT_EQ(decoded.reply, "\x8a\x02hi");
  EXPECT_FALSE(decoded.ended);
}

TEST(WebSocket, EndsAtACloseFrameOrAViolation) {
  std::string pings;
  for (int i = 0; i < 101; ++i) pings += masked('\x89', "");
  for (const std::string& bytes :
       {masked('\x88', ""), masked('\x81', "text"), masked('\xc2', "compressed"), masked('\x83', "reserved"),
        masked('\x09', "fragmented ping"), "\x82\x01x"s, pings}) {
    const Decoded decoded = WebSocketFilter(Role::Server).decode(masked('\x82', "before") + bytes);
    EXPECT_TRUE(decoded.ended) << bytes;
    EXPECT_EQ(decoded.data, "before");
  }
}

TEST(WebSocketClient, OpensOnlyAtTheRightAcceptHeader) {
  WebSocketClient client;
  const std::string request = client.request("pit", "/ws");
  const std::string key = request.substr(request.find("Key: ") + 5, 24);
  const std::string head =
      "HTTP/1.1 101 Switching Protocols\r\nSec-WebSocket-Accept: " + websocket_accept(key) + "\r\n\r\n";
  EXPECT_FALSE(client.decode(head.substr(0, 20)).ended);
  EXPECT_EQ(client.decode(head.substr(20) + "\x82\x02hi").data, "hi");

  EXPECT_TRUE(WebSocketClient().decode(head).ended);
  EXPECT_TRUE(WebSocketClient().decode("\x05not HTTP").ended);
  WebSocketClient refused;
  EXPECT_TRUE(refused.decode("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n").ended);
  EXPECT_EQ(refused.status(), 403);
}

}  // namespace
}  // namespace snakepit
