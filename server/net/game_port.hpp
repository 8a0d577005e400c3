// The game port. It accepts connections, tells native clients from browsers by their first bytes, and hands
// each client to a tick thread. All calls are on the main thread.
#pragma once

#include "common/tls/credentials.hpp"
#include "server/net/acceptor.hpp"
#include "server/net/handshake.hpp"
#include "server/net/http_server.hpp"
#include "server/runtime/log_limit.hpp"
#include "server/session/session_table.hpp"

namespace snakepit::server {

enum class Carrier { Native, WebSocket };

// Binds the port. Throws std::runtime_error with a line that says what to do.
std::unique_ptr<Acceptor> bind_game_port(EventLoop& loop, const Address& address);

class GamePort {
 public:
  struct TickThread {
    EventLoop& loop;
    SessionTable& sessions;
  };

  // Answers the HTTP requests on this port. `admission` is from when the connection was accepted. It is empty
  // behind a trusted proxy. The handler may move from it.
  using WebHandler = std::function<void(GamePort&, const http::Request&, http::HttpConnection&,
                                        std::optional<AdmissionResult>& admission)>;

  struct Options {
    const TlsCredentials* tls = nullptr;  // Each handshake uses what it holds at that moment.
    std::vector<IpNetwork> trusted_proxies;
    WebHandler web;  // Empty with --no-web.
  };

  // Starts accepting.
  GamePort(EventLoop& loop, std::unique_ptr<Acceptor> acceptor, Admission& admission,
           std::vector<TickThread> threads, Options options);

  // Stops accepting, and drops the connections that have not reached a tick thread.
  void close();

  // For Handshake and the web handler.
  // Asks Admission, and logs a refusal.
  AdmissionResult admit(const Address& client, Hop hop);
  // Explaining a refusal may take a TLS handshake, which costs too much to give to everyone.
  bool may_explain_refusal() { return explained_refusals_.take({.tokens = 20}, Clock::now()); }
  // These two take over the transport. Call them from its on_bytes().
  void serve_http(std::shared_ptr<TcpTransport> transport, std::optional<AdmissionResult> admission,
                  std::string_view already_read);
  void start_session(TcpTransport& transport, ConnectionSlot slot, Carrier carrier, std::string already_read);
  // Sends the error, if there is one, and closes.
  void close_connection(const std::shared_ptr<TcpTransport>& transport, const std::optional<Error>& error);

  EventLoop& loop() { return loop_; }
  Admission& admission() { return admission_; }
  const TlsCredentials* tls() const { return options_.tls; }
  const std::vector<IpNetwork>& trusted_proxies() const { return options_.trusted_proxies; }
  bool is_trusted_proxy(const std::string& ip) const { return is_in(options_.trusted_proxies, ip); }
  bool serves_web() const { return options_.web != nullptr; }
  spdlog::level::level_enum log_level() { return log_limit_.level(Clock::now()); }

 private:
  bool free_a_slot();

  EventLoop& loop_;
  std::unique_ptr<Acceptor> acceptor_;
  Admission& admission_;
  std::vector<TickThread> threads_;
  Options options_;
  std::size_t next_thread_ = 0;
  LingeringClose lingering_;
  Handshake::List handshakes_;  // Oldest first.
  std::optional<http::HttpServer> http_;
  RateLimiter explained_refusals_;
  LogLimit log_limit_{{1, Seconds(1), 20}};
};

}  // namespace snakepit::server
