#include "server/net/http_filter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.hpp"
#include "common/base/url.hpp"

namespace snakepit::server::http {
namespace {

HttpFilter& filter_of(http_parser* parser) { return *static_cast<HttpFilter*>(parser->data); }

Failure body_too_large() { return {413, fmt::format("A body may have {} bytes at most.", kMaxBodyBytes)}; }

Failure not_a_request(int status) {
  return {status, fmt::format("Send one whole HTTP request of {} bytes at most.", kMaxRequestBytes)};
}

std::string decode_query_part(std::string text) {
  std::replace(text.begin(), text.end(), '+', ' ');
  return percent_decode(text);
}

}  // namespace

HttpFilter::HttpFilter() {
  http_parser_init(&parser_, HTTP_REQUEST);
  parser_.data = this;
}

std::optional<Request> HttpFilter::decode(std::string_view& bytes) {
  const std::string_view allowed = bytes.substr(0, kMaxRequestBytes - bytes_read_);
  // To the parser, no bytes would mean the end of the stream.
  const std::size_t used =
      allowed.empty() ? 0 : http_parser_execute(&parser_, &callbacks(), allowed.data(), allowed.size());
  bytes_read_ += used;
  bytes.remove_prefix(used);
  if (parser_.http_errno == HPE_INVALID_CONTENT_LENGTH) throw body_too_large();
  if (parser_.http_errno != HPE_OK && part_ != Part::Done) throw not_a_request(400);
  if (part_ >= Part::Body) check_head();
  if (part_ != Part::Done) {
    if (bytes_read_ == kMaxRequestBytes) throw not_a_request(part_ == Part::RequestLine ? 0 : 400);
    return std::nullopt;
  }
  if (request_.body.size() > kMaxBodyBytes) throw body_too_large();
  request_.method =
      parser_.method == HTTP_HEAD ? "GET" : http_method_str(static_cast<http_method>(parser_.method));
  return std::move(request_);
}

std::string HttpFilter::encode(const Reply& reply, bool keep_alive) const {
  Headers headers = reply.headers;
  headers.insert({{"Cache-Control", "no-store"},
                  {"X-Content-Type-Options", "nosniff"},
                  {"Connection", keep_alive ? "keep-alive" : "close"}});
  if (reply.status != HTTP_STATUS_NOT_MODIFIED)
    headers.insert({{"Content-Type", reply.type}, {"Content-Length", std::to_string(reply.body.size())}});
  std::string bytes = fmt::format("HTTP/1.1 {} {}\r\n", reply.status,
                                  http_status_str(static_cast<http_status>(reply.status)));
  for (const auto& [name, value] : headers) bytes += fmt::format("{}: {}\r\n", name, value);
  bytes += "\r\n";
  if (part_ == Part::RequestLine || parser_.method != HTTP_HEAD) bytes += reply.body;
  return bytes;
}

bool HttpFilter::take_wants_continue() { return part_ == Part::Body && request_.headers.erase("expect") > 0; }

// The parser may deliver each part in several pieces.
const http_parser_settings& HttpFilter::callbacks() {
  static constexpr http_parser_settings kCallbacks{
      .on_url =
          [](http_parser* parser, const char* data, std::size_t size) {
            filter_of(parser).request_.target.append(data, size);
            return 0;
          },
      .on_header_field =
          [](http_parser* parser, const char* data, std::size_t size) {
            HttpFilter& self = filter_of(parser);
            self.finish_header();
            self.part_ = Part::HeaderName;
            self.header_name_.append(data, size);
            return 0;
          },
      .on_header_value =
          [](http_parser* parser, const char* data, std::size_t size) {
            HttpFilter& self = filter_of(parser);
            self.part_ = Part::HeaderValue;
            self.header_value_.append(data, size);
            return 0;
          },
      .on_headers_complete =
          [](http_parser* parser) {
            HttpFilter& self = filter_of(parser);
            self.finish_header();
            self.split_target();
            self.part_ = Part::Body;
            return 0;
          },
      .on_body =
          [](http_parser* parser, const char* data, std::size_t size) {
            filter_of(parser).request_.body.append(data, size);
            return 0;
          },
      .on_message_complete =
          [](http_parser* parser) {
            filter_of(parser).part_ = Part::Done;
            http_parser_pause(parser, 1);
            return 0;
          }};
  return kCallbacks;
}

void HttpFilter::finish_header() {
  if (part_ != Part::HeaderValue) return;
  header_value_.erase(header_value_.find_last_not_of(" \t") + 1);
  std::string& value = request_.headers[ascii_lower(header_name_)];
  value += (value.empty() ? "" : ", ") + header_value_;
  header_name_.clear();
  header_value_.clear();
}

// What is refused without waiting for the body.
void HttpFilter::check_head() const {
  if (request_.path.size() > kMaxPathBytes) throw Failure(414, "No path is that long.");
  if (request_.headers.contains("content-encoding")) throw Failure(415, "Send the body uncompressed.");
  if (std::strtoull(request_.header("content-length").c_str(), nullptr, 10) > kMaxBodyBytes)
    throw body_too_large();
}

void HttpFilter::split_target() {
  const std::string& target = request_.target;
  std::size_t separator = target.find('?');
  request_.path = percent_decode(target.substr(0, separator));
  while (separator != std::string::npos) {
    const std::size_t start = separator + 1;
    separator = target.find('&', start);
    const std::string pair = target.substr(start, separator - start);
    const std::size_t equals = pair.find('=');
    if (pair.empty()) continue;
    request_.query.emplace(decode_query_part(pair.substr(0, equals)),
                           equals == std::string::npos ? "" : decode_query_part(pair.substr(equals + 1)));
  }
}

}  // namespace snakepit::server::http
