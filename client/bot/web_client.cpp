#include "client/bot/web_client.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <future>

#include "common/base/address.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot {
namespace {

constexpr std::size_t kMaxReplyBytes = 64 * 1024;

std::string origin_of(const Url& url) { return (url.secure ? "https://" : "http://") + url.authority; }

}  // namespace

Url parse_url(std::string_view text) {
  const std::size_t scheme_end = text.find("://");
  const std::string scheme = ascii_lower(text.substr(0, scheme_end));
  const bool plain = std::all_of(text.begin(), text.end(), [](char c) { return c > ' ' && c < '\x7f'; });
  std::string_view rest = scheme_end == std::string_view::npos ? "" : text.substr(scheme_end + 3);
  while (rest.ends_with('/')) rest.remove_suffix(1);
  const std::size_t path_start = std::min(rest.find('/'), rest.size());
  if ((scheme != "http" && scheme != "https") || !plain || path_start == 0 ||
      rest.find_first_of("@?#") != std::string_view::npos) {
    throw std::invalid_argument(
        fmt::format("'{}' is not a bot's URL. Give one like http://localhost:8000", printable(text)));
  }
  parse_address(rest.substr(0, path_start));
  return {scheme == "https", std::string(rest.substr(0, path_start)), std::string(rest.substr(path_start))};
}

std::string to_string(const Url& url) { return origin_of(url) + url.path; }

WebClient::WebClient(Url url)
    : url_(std::move(url)), client_(std::make_unique<httplib::Client>(origin_of(url_))) {
  client_->set_tcp_nodelay(true);
  // The path is sent as it was typed. Newer releases of the library have renamed the setting.
  [](auto& client) {
    if constexpr (requires { client.set_path_encode(false); }) {
      client.set_path_encode(false);
    } else {
      client.set_url_encode(false);
    }
  }(*client_);
  // On a kept connection, a small server that writes head and body apart waits 40 ms for each
  // acknowledgement. Only a TLS handshake costs more than that.
  client_->set_keep_alive(url_.secure);
}

WebClient::~WebClient() = default;

std::string WebClient::request(std::string_view path, std::string json, Time deadline) {
  const Millis allowed = std::chrono::ceil<Millis>(deadline - Clock::now());
  if (allowed <= Millis(0)) throw std::runtime_error("an earlier request took all the time");
  client_->set_connection_timeout(allowed);
  client_->set_read_timeout(allowed);
  client_->set_write_timeout(allowed);

  std::string body;
  httplib::Request request;
  request.method = json.empty() ? "GET" : "POST";
  request.path = url_.path + std::string(path);
  if (!json.empty()) request.set_header("Content-Type", "application/json");
  request.body = std::move(json);
  request.content_receiver = [&body](const char* data, std::size_t size, std::uint64_t, std::uint64_t) {
    return body.append(data, size).size() <= kMaxReplyBytes;
  };

  // The library's limits are for each read, so a reply that trickles in has to be cut off from outside.
  auto pending = std::async(std::launch::async, [&] { return client_->send(request); });
  for (Time limit = deadline; pending.wait_until(limit) != std::future_status::ready; limit += Millis(10)) {
    client_->stop();
  }
  const httplib::Result result = pending.get();
  if (Clock::now() >= deadline) throw std::runtime_error(fmt::format("no reply in {} ms", allowed.count()));
  if (body.size() > kMaxReplyBytes) throw std::runtime_error("the reply is over 64 KiB");
  if (result.error() == httplib::Error::Connection) throw std::runtime_error("cannot connect");
  if (!result) throw std::runtime_error("the request failed: " + httplib::to_string(result.error()));
  if (result->status != 200) throw std::runtime_error(fmt::format("the reply is HTTP {}", result->status));
  return body;
}

}  // namespace snakepit::client::bot
