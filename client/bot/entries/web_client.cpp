#include "client/bot/entries/web_client.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include "client/bot/entries/watchdog.hpp"

namespace snakepit::client::bot {
namespace {

constexpr std::size_t kMaxReplyBytes = 64 * 1024;
constexpr std::size_t kMaxRedirects = 10;

}  // namespace

struct WebReply {
  httplib::Error error = httplib::Error::Success;
  int status = 0;  // 0 if not even the head came.
  std::string location;
  std::string body;
};

// The kept connection to one scheme, host and port.
class WebOrigin {
 public:
  explicit WebOrigin(const std::string& origin) : client_(origin) {
    client_.set_tcp_nodelay(true);
    client_.set_keep_alive(true);
    client_.set_socket_options([this](auto socket) { socket_ = socket; });
    // The path is sent as it was typed. Newer releases of the library have renamed the setting.
    [](auto& client) {
      if constexpr (requires { client.set_path_encode(false); }) {
        client.set_path_encode(false);
      } else {
        client.set_url_encode(false);
      }
    }(client_);
  }

  bool connected() const { return client_.is_socket_open() != 0; }
  void cut_off() { client_.stop(); }

  WebReply exchange(const Url& url, const std::string& json, Time deadline) {
    const Millis left = std::max(std::chrono::ceil<Millis>(deadline - Clock::now()), Millis(1));
    client_.set_connection_timeout(left);
    client_.set_read_timeout(left);
    client_.set_write_timeout(left);

    WebReply reply;
    httplib::Request request;
    request.method = json.empty() ? "GET" : "POST";
    request.path = (url.path.empty() ? "/" : url.path) + url.query;
    if (!json.empty()) request.set_header("Content-Type", "application/json");
    request.body = json;
    request.response_handler = [&](const httplib::Response& head) {
      reply.status = head.status;
      reply.location = head.get_header_value("Location");
      // A server that writes head and body apart may hold the body until the head is acknowledged, which on a
      // kept connection Linux puts off for 40 ms.
      const int on = 1;
      setsockopt(socket_, IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
      return true;
    };
    request.content_receiver = [&reply](const char* data, std::size_t size, std::uint64_t, std::uint64_t) {
      return reply.body.append(data, size).size() <= kMaxReplyBytes;
    };
    httplib::Response response;
    if (client_.send(request, response, reply.error)) {
      reply.status = response.status;
    } else if (reply.error == httplib::Error::Success) {
      reply.error = httplib::Error::Unknown;
    }
    return reply;
  }

 private:
  httplib::Client client_;
  int socket_ = -1;
};

struct WebClient::State {
  std::map<std::string, WebOrigin> origins;
  Watchdog watchdog;

  WebReply exchange(const Url& url, const std::string& json, Time deadline) {
    if (origins.size() > kMaxRedirects) origins.clear();
    WebOrigin& origin = origins.try_emplace(origin_of(url), origin_of(url)).first->second;
    // The library's limits are for each read, so a reply that trickles in has to be cut off from outside.
    watchdog.arm(deadline, [&origin] { origin.cut_off(); });
    const bool reused = origin.connected();
    WebReply reply = origin.exchange(url, json, deadline);
    // The server may have closed a connection that was idle.
    if (reused && reply.status == 0 && Clock::now() < deadline) reply = origin.exchange(url, json, deadline);
    watchdog.disarm();
    return reply;
  }
};

WebClient::WebClient() : state_(std::make_unique<State>()) {}

WebClient::~WebClient() = default;

std::string WebClient::request(Url url, std::string json, Time deadline) {
  const Millis allowed = std::chrono::ceil<Millis>(deadline - Clock::now());
  if (allowed <= Millis(0)) throw std::runtime_error("an earlier request took all the time");
  for (std::size_t redirects = 0; redirects <= kMaxRedirects; ++redirects) {
    WebReply reply = state_->exchange(url, json, deadline);
    if (Clock::now() >= deadline) throw std::runtime_error(fmt::format("no reply in {} ms", allowed.count()));
    if (reply.body.size() > kMaxReplyBytes) throw std::runtime_error("the reply is over 64 KiB");
    if (reply.error == httplib::Error::Connection) throw std::runtime_error("cannot connect");
    if (reply.error != httplib::Error::Success) {
      throw std::runtime_error("the request failed: " + httplib::to_string(reply.error));
    }
    if (reply.status == 200) return std::move(reply.body);
    const bool to_get = reply.status >= 301 && reply.status <= 303;
    if ((!to_get && reply.status != 307 && reply.status != 308) || reply.location.empty()) {
      throw std::runtime_error(fmt::format("the reply is HTTP {}", reply.status));
    }
    if (to_get) json.clear();
    try {
      url = redirected(url, reply.location);
    } catch (const std::invalid_argument&) {
      throw std::runtime_error("the reply redirects to something that is not an HTTP URL");
    }
  }
  throw std::runtime_error(fmt::format("there are over {} redirects", kMaxRedirects));
}

}  // namespace snakepit::client::bot
