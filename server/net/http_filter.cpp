#include "server/net/http_filter.hpp"

#include <fmt/format.h>

#include "common/base/url.hpp"

namespace snakepit::server::http {
namespace {

Failure path_too_long() { return {414, "No path is that long."}; }

// Refuses what it can without waiting for the body.
Request request_with_head(const HttpMessage& head) {
  // A target may be a whole URL, whose host then replaces the Host header (RFC 9112, 3.2.2).
  const bool whole_url = !head.target.starts_with('/');
  const std::optional<Url> url = parse_url(whole_url ? head.target : "http://server" + head.target);
  if (!url) throw Failure(400, "Ask for a path that starts with a slash.");
  const std::string path = url->path.empty() ? "/" : url->path;
  Request request{.method = head.method == "HEAD" ? "GET" : head.method,
                  .target = url->query.empty() ? path : path + '?' + url->query,
                  .path = percent_decode(path),
                  .query = parse_query(url->query),
                  .headers = head.headers};
  if (whole_url) request.headers["host"] = url->authority();
  if (request.path.size() > kMaxPathBytes) throw path_too_long();
  if (request.headers.contains("content-encoding")) throw Failure(415, "Send the body uncompressed.");
  return request;
}

}  // namespace

std::optional<Request> HttpFilter::decode(std::string_view& bytes) {
  using State = HttpParser::State;
  const State state = parser_.parse(bytes);
  switch (state) {
    case State::StartLine:
    case State::Headers: return std::nullopt;
    case State::Malformed: throw Failure(400, "That is not an HTTP/1.1 request.");
    case State::LineTooLong: throw path_too_long();
    case State::HeadersTooLarge:
      throw Failure(431, fmt::format("A request may have {} headers and {} KiB. Clear this site's cookies.",
                                     HttpParser::kMaxHeaders, kMaxRequestBytes / 1024));
    case State::BodyTooLarge:
      throw Failure(413, fmt::format("A body may have {} bytes at most.", kMaxBodyBytes));
    case State::Body:
    case State::Done: break;
  }
  if (!request_) request_ = request_with_head(parser_.message());
  if (state != State::Done) return std::nullopt;
  request_->body = parser_.message().body;
  return std::move(request_);
}

std::string HttpFilter::encode(const Reply& reply, bool keep_alive) const {
  Headers headers = reply.headers;
  headers.insert({{"Cache-Control", "no-store"},
                  {"X-Content-Type-Options", "nosniff"},
                  {"Connection", keep_alive ? "keep-alive" : "close"}});
  if (reply.status != 304)
    headers.insert({{"Content-Type", reply.type}, {"Content-Length", std::to_string(reply.body.size())}});
  std::string bytes = fmt::format("HTTP/1.1 {} {}\r\n", reply.status, http_reason(reply.status));
  for (const auto& [name, value] : headers) bytes += fmt::format("{}: {}\r\n", name, value);
  bytes += "\r\n";
  if (parser_.message().method != "HEAD") bytes += reply.body;
  return bytes;
}

bool HttpFilter::take_wants_continue() { return request_ && request_->headers.erase("expect") > 0; }

}  // namespace snakepit::server::http
