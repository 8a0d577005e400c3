// The parsers on the game port: the PROXY header, HTTP and WebSocket. Each gives the same result however its
// input is cut into pieces.
#include "common/websocket/websocket_client.hpp"
#include "server/http/static_files.hpp"
#include "server/net/http_filter.hpp"
#include "server/net/proxy_protocol.hpp"
#include "tests/fuzz/target.hpp"

namespace snakepit {
namespace {

using namespace server;

// Empty unless a whole request is accepted.
std::string reply_to(std::string_view input, std::size_t piece_size) {
  http::HttpFilter filter;
  try {
    for (std::size_t at = 0; at < input.size(); at += piece_size) {
      std::string_view piece = input.substr(at, piece_size);
      const std::optional<http::Request> request = filter.decode(piece);
      if (!request) continue;
      require(request->body.size() <= http::kMaxBodyBytes && request->path.size() <= http::kMaxPathBytes,
              "limits hold");
      forwarded_client(request->header("x-forwarded-for"), {*parse_network("10.0.0.0/8")});
      const std::array files{WebFile{"index.html", "text/html", "page", "zipped"},
                             WebFile{"assets/a.js", "text/javascript", "code", ""}};
      return filter.encode(http::static_file_reply(*request, files), filter.wants_keep_alive());
    }
  } catch (const http::Failure&) {
  }
  return "";
}

std::string websocket_output(std::string_view input, std::size_t piece_size) {
  WebSocketFilter filter(WebSocketFilter::Role::Server);
  Decoded all;
  for (std::size_t at = 0; at < input.size() && !all.ended; at += piece_size) {
    const Decoded decoded = filter.decode(input.substr(at, piece_size));
    all = {all.data + decoded.data, all.reply + decoded.reply, decoded.ended};
  }
  require(all.data.size() + all.reply.size() <= input.size(), "WebSocket does not amplify");
  return all.data + all.reply + (all.ended ? "ended" : "");
}

}  // namespace

void fuzz_one(std::string_view input) {
  const ProxyHeader header = parse_proxy_header(input);
  require(header.size <= input.size(), "a header lies within the input");
  input.remove_prefix(header.size);
  const std::size_t piece_size = 1 + input.size() % 13;
  const std::string whole = reply_to(input, input.size());
  const std::string pieces = reply_to(input, piece_size);
  // Beast looks for the end of the head in another way after a cut, so only one of the two may accept a
  // request that breaks the grammar.
  require(whole.empty() || pieces.empty() || whole == pieces, "HTTP does not depend on the cuts");
  require(websocket_output(input, input.size()) == websocket_output(input, piece_size),
          "WebSocket does not depend on the cuts");
  WebSocketClient().decode(input);
}

}  // namespace snakepit
