#include "server/http/web_routes.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"
#include "common/base/url.hpp"
#include "server/http/static_files.hpp"
#include "server/net/proxy_protocol.hpp"

namespace snakepit::server::http {
namespace {

// HOST[:PORT] in lower case, less port 80 or 443: a proxy may end TLS. Empty if the text is no URL.
std::string site_of(const std::string& text) {
  std::optional<Url> url = parse_url(text);
  if (!url) return "";
  if (url->port == 80 || url->port == 443) url->port.reset();
  return ascii_lower(url->authority());
}

Address host_of(const Request& request) {
  try {
    return parse_address(request.header("host"));
  } catch (const std::invalid_argument&) {
    throw Failure(400, "Send a Host header with this server's name.");
  }
}

Reply redirect_to_https(const Request& request) {
  host_of(request);
  Reply reply = text_reply(307, "This server takes only HTTPS.");
  reply.headers["Location"] = "https://" + request.header("host") + request.target;
  return reply;
}

bool says_it_was_forwarded(const Request& request) {
  constexpr std::array kHeaders{"x-forwarded-for",  "forwarded",        "x-real-ip", "via",
                                "x-forwarded-host", "x-forwarded-proto"};
  return std::any_of(kHeaders.begin(), kHeaders.end(),
                     [&](const char* name) { return request.headers.contains(name); });
}

// The client that a trusted proxy names. Otherwise the proxy stands for all of its clients, and the host is
// warned.
Address client_behind_proxy(const GamePort& port, const Request& request, const Address& proxy) {
  const bool trusted = port.is_trusted_proxy(proxy.host);
  const std::string header = request.header("x-forwarded-for");
  if (const auto client = trusted ? forwarded_client(header, port.trusted_proxies()) : std::nullopt)
    return {*client, 0};
  static RateLimiter warnings;
  if (warnings.take({1, std::chrono::minutes(10), 3}, Clock::now())) {
    spdlog::warn("all players behind the proxy at {} share its limits and bans: {}", proxy.host,
                 trusted ? fmt::format("its X-Forwarded-For, '{}', does not end in an IP address",
                                       printable(header.substr(0, 100)))
                         : "if it is yours, add it to --trusted-proxy");
  }
  return proxy;
}

void serve_file(GamePort& port, const Request& request, HttpConnection& connection,
                const AdmissionResult& admission) {
  if (const Error* error = std::get_if<Error>(&admission))
    throw Failure(error->code == pb::ERROR_CODE_BANNED ? 403 : 503, error->message);
  const Reply reply =
      request.path == "/device" ? device_reply(request) : static_file_reply(request, web_files());
  const ClientAddress client = std::get<ConnectionSlot>(admission).address();
  if (const auto error =
          port.admission().spend(client, Quota::DownloadBytes, Clock::now(), std::ssize(reply.body)))
    throw Failure(429, error->message);
  connection.respond(reply);
}

}  // namespace

void WebRoutes::handle(GamePort& port, const Request& request, HttpConnection& connection,
                       std::optional<AdmissionResult>& admission) const {
  const bool forwarded = says_it_was_forwarded(request);
  // Balancers keep idle connections for minutes, and answer 502 if one closes just as they reuse it.
  if (forwarded || port.is_trusted_proxy(request.ip)) connection.close_after_reply();
  if (port.tls() != nullptr && !connection.encrypted()) return connection.respond(redirect_to_https(request));
  if (request.method != "GET") throw Failure(405, "Use GET here.", {{"Allow", "GET, HEAD"}});
  if (request.path == "/relay" && relay_keys_.is_own(request.header("authorization")))
    return accept_relay(port, request, connection, admission);

  // Each request is admitted by itself. A proxy's connection carries several clients' requests, and a
  // classroom's idle browser connections must not use up its address's limit.
  const Address client =
      forwarded ? client_behind_proxy(port, request, connection.peer_address()) : connection.peer_address();
  const auto* slot = admission ? std::get_if<ConnectionSlot>(&*admission) : nullptr;
  if (port.is_trusted_proxy(request.ip) || (forwarded && slot != nullptr && slot->address().exempt))
    admission.reset();
  const Hop hop = forwarded || connection.had_proxy_header() ? Hop::Forwarded : Hop::Direct;
  AdmissionResult admitted = admission ? *std::exchange(admission, std::nullopt) : port.admit(client, hop);
  if (request.path == "/ws") return upgrade(port, request, connection, client, std::move(admitted));
  serve_file(port, request, connection, admitted);
}

// No reply is sent: what follows the request is the game protocol.
void WebRoutes::accept_relay(GamePort& port, const Request& request, HttpConnection& connection,
                             std::optional<AdmissionResult>& admission) const {
  // The connection counts against the browser's address, not the other node's.
  if (const auto* slot = admission ? std::get_if<ConnectionSlot>(&*admission) : nullptr)
    port.admission().refund_connect(*slot);
  admission.reset();
  const Address client{request.header("x-forwarded-for"), 0};
  AdmissionResult browser =
      port.admit(client, request.headers.contains("snakepit-direct") ? Hop::Direct : Hop::Forwarded);
  HttpConnection::Detached detached = connection.detach();
  detached.transport->set_peer_address(client);
  if (const Error* error = std::get_if<Error>(&browser))
    return port.close_connection(detached.transport, *error);
  port.start_session(*detached.transport, std::get<ConnectionSlot>(std::move(browser)), Carrier::Native,
                     std::move(detached.already_read));
}

void WebRoutes::upgrade(GamePort& port, const Request& request, HttpConnection& connection,
                        const Address& client, AdmissionResult admission) const {
  const std::string key = request.header("sec-websocket-key");
  if (ascii_lower(request.header("upgrade")) != "websocket" || key.empty() ||
      request.header("sec-websocket-version") != "13") {
    throw Failure(426,
                  "This path takes only WebSocket. A proxy must pass on the Upgrade and Connection headers.",
                  {{"Upgrade", "websocket"}, {"Sec-WebSocket-Version", "13"}});
  }
  check_origin(port, request);
  const auto node = request.query.find("node");
  const std::optional<std::string> relay_key =
      node == request.query.end() ? std::nullopt : relay_keys_.key_of(node->second);
  std::optional<RelayTarget> relay;
  if (relay_key) {
    const Address address = parse_address(node->second);
    relay = {address, *relay_key, node_trust_(),
             port.tls() != nullptr && port.tls()->names(host_of(request).host) ? host_of(request) : address};
  }

  HttpConnection::Detached detached = connection.detach();
  detached.transport->set_peer_address(client);
  detached.transport->send(
      fmt::format("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: "
                  "websocket\r\nSec-WebSocket-Accept: {}\r\n\r\n",
                  websocket_accept(key)));
  // A page cannot read why a handshake failed, so a refusal is sent over the WebSocket.
  if (const Error* error = std::get_if<Error>(&admission)) {
    detached.transport->add_websocket("");
    return port.close_connection(detached.transport, *error);
  }
  ConnectionSlot slot = std::get<ConnectionSlot>(std::move(admission));
  if (relay) return start_relay(port.loop(), std::move(detached), std::move(slot), std::move(*relay));
  port.start_session(*detached.transport, std::move(slot), Carrier::WebSocket,
                     std::move(detached.already_read));
}

// Another site's page must not use a visitor's browser to reach this server. Programs send no Origin.
void WebRoutes::check_origin(const GamePort& port, const Request& request) const {
  if (!request.headers.contains("origin")) return;
  const std::string origin = site_of(request.header("origin"));
  // Each proxy in a chain may append its own, so the first is the browser's.
  const std::string hosts = port.is_trusted_proxy(request.ip) ? request.header("x-forwarded-host") : "";
  const std::string forwarded_host = hosts.substr(0, hosts.find(','));
  for (const std::string& own :
       {"http://" + request.header("host"), "http://" + forwarded_host, public_url_}) {
    if (!origin.empty() && site_of(own) == origin) return;
  }
  static LogLimit log_limit({1, Seconds(1), 5});
  spdlog::log(log_limit.level(Clock::now()),
              "refusing a WebSocket from a page of {}. If that is this server, set --public-url",
              printable(request.header("origin").substr(0, 100)));
  throw Failure(403, "That page is not from this server. Behind a proxy, set --public-url.");
}

}  // namespace snakepit::server::http
