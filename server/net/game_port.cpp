#include "server/net/game_port.hpp"

#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <asio/post.hpp>

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxTlsHandshakes = 512;
// At that limit, a handshake that has taken this long is dropped.
constexpr Duration kSlowHandshake = Seconds(1);
// A page and its files fit in one connection.
constexpr http::HttpOptions kWebOptions{.max_connections = 1024, .requests_per_connection = 16};

const char* advice_for(std::error_code error) {
  if (error == asio::error::address_in_use)
    return "Stop the program that has the port, or choose another with --listen.";
  if (error == asio::error::access_denied) return "Choose a port above 1023 with --listen.";
  return "Give --listen an address of this machine, such as 127.0.0.1:7777 or 0.0.0.0:7777.";
}

// Players get no descriptor below this, so the store, --http and a certificate reload can always open one.
// Each tick thread's event loop takes four.
int reserved_descriptors(std::size_t threads) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<int>(std::min<rlim_t>(256, limit.rlim_cur / 2) + 4 * threads);
}

}  // namespace

std::unique_ptr<Acceptor> bind_game_port(EventLoop& loop, const Address& address) {
  try {
    return std::make_unique<Acceptor>(loop, address);
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("cannot listen on {}: {}. {}", to_string(address),
                                         error.code().message(), advice_for(error.code())));
  }
}

GamePort::GamePort(EventLoop& loop, std::unique_ptr<Acceptor> acceptor, Admission& admission,
                   std::vector<TickThread> threads, Options options)
    : loop_(loop),
      acceptor_(std::move(acceptor)),
      admission_(admission),
      threads_(std::move(threads)),
      options_(std::move(options)),
      http_(std::in_place, loop, kWebOptions) {
  PolledSocket::prepare(loop.context());
  for (const TickThread& thread : threads_) PolledSocket::prepare(thread.loop.context());
  acceptor_->start(
      {.on_connection =
           [this](auto transport) { Handshake::start(*this, handshakes_, std::move(transport)); },
       .free_a_slot = [this] { return free_a_slot(); },
       .lowest_descriptor = [this] { return reserved_descriptors(threads_.size()); }});
}

void GamePort::close() {
  acceptor_->close();
  handshakes_.clear();
  http_.reset();
}

AdmissionResult GamePort::admit(const Address& client, Hop hop) {
  AdmissionResult admission = admission_.admit(client.host, Clock::now(), hop);
  if (const Error* error = std::get_if<Error>(&admission))
    spdlog::log(log_level(), "refusing {}: {}", to_string(client), error->message);
  return admission;
}

void GamePort::serve_http(std::shared_ptr<TcpTransport> transport, std::optional<AdmissionResult> admission,
                          std::string_view already_read) {
  // The web handler always responds at once, so there is always a connection that can be closed.
  http_->free_a_slot();
  const auto handler = [this, owned = std::make_shared<std::optional<AdmissionResult>>(std::move(admission))](
                           const http::Request& request, http::HttpConnection& connection) {
    options_.web(*this, request, connection, *owned);
  };
  http_->serve(std::move(transport), handler, already_read);
}

void GamePort::start_session(TcpTransport& transport, ConnectionSlot slot, Carrier carrier,
                             std::string already_read) {
  const TickThread& thread = threads_[next_thread_++ % threads_.size()];
  std::shared_ptr<TcpTransport> moved = transport.move_to(thread.loop.context());
  if (!moved) return;
  asio::post(
      thread.loop.context(), [&sessions = thread.sessions, moved = std::move(moved), slot = std::move(slot),
                              carrier, already_read = std::move(already_read)]() mutable {
        ClientSession& session = sessions.add(moved, std::move(slot));
        moved->set_handler(session);
        carrier == Carrier::WebSocket ? moved->add_websocket(already_read) : session.on_bytes(already_read);
      });
}

void GamePort::close_connection(const std::shared_ptr<TcpTransport>& transport,
                                const std::optional<Error>& error) {
  if (error) transport->send(error_frame(*error, ErrorEffect::Closed));
  lingering_.close(transport);
}

// Without TLS a handshake costs little, and the limits on connections bound their number.
bool GamePort::free_a_slot() {
  if (tls() == nullptr || handshakes_.size() < kMaxTlsHandshakes) return true;
  if (Clock::now() - handshakes_.front()->started_at() < kSlowHandshake) return false;
  handshakes_.front()->fail_tls("it was slow, and others were waiting");
  return true;
}

}  // namespace snakepit::server
