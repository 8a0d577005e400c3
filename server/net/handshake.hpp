// A new connection to the game port, until its protocol is known: the PROXY header, admission, TLS and the
// first bytes. It runs on the main thread, so it never delays a tick.
#pragma once

#include <list>

#include "server/net/tcp_transport.hpp"
#include "server/runtime/executor.hpp"
#include "server/session/admission.hpp"

namespace snakepit::server {

class GamePort;

// A refused connection is kept until the server knows in which protocol to explain the refusal.
using AdmissionResult = std::variant<ConnectionSlot, Error>;

class Handshake final : public StreamHandler, public std::enable_shared_from_this<Handshake> {
 public:
  using List = std::list<std::shared_ptr<Handshake>>;

  // Adds itself to `list`, and removes itself when it is done.
  static void start(GamePort& port, List& list, std::shared_ptr<TcpTransport> transport);
  Handshake(GamePort& port, List& list, std::shared_ptr<TcpTransport> transport);
  ~Handshake() override;

  Time started_at() const { return started_at_; }
  void fail_tls(std::string_view why);

  void on_bytes(std::string_view bytes) override;
  void on_end() override;

 private:
  enum class Step { ProxyHeader, TlsRecord, Protocol, Done };

  // These two return whether to go on to the next step.
  bool read_proxy_header();
  bool admit(Hop hop);
  void start_tls();
  void detect_protocol();
  void on_timeout();
  void close(const std::optional<Error>& error = std::nullopt);
  void finish();

  GamePort& port_;
  List& list_;
  List::iterator position_;
  std::shared_ptr<TcpTransport> transport_;
  std::unique_ptr<Timer> timer_;
  Time started_at_;
  Step step_;
  std::string unread_;
  std::optional<AdmissionResult> admitted_;  // Nothing while a trusted proxy may yet name the client.
};

}  // namespace snakepit::server
