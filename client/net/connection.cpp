#include "client/net/connection.hpp"

#include <utility>

#include <fmt/format.h>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/steady_timer.hpp>

#include "client/net/loop.hpp"
#include "client/session/server_url.hpp"
#include "client/session/session.hpp"
#include "common/base/url.hpp"
#include "common/net/polled_socket.hpp"
#include "common/tls/tls_client.hpp"
#include "common/websocket/websocket_client.hpp"

namespace snakepit::client {

using asio::ip::tcp;

class Connection::Dialer : public std::enable_shared_from_this<Dialer> {
 public:
  Dialer(asio::io_context& context, const Destination& server, Session& session)
      : session_(session),
        context_(context),
        server_(server),
        resolver_(context),
        connecting_(context),
        timer_(context) {}

  void dial() {
    address_ = server_.web_path ? server_.address : session_.address();
    wait(session_.dial_limit(), [this] { drop(unreachable(asio::error::timed_out)); });
    std::error_code not_numeric;
    const auto ip = asio::ip::make_address(address_.host, not_numeric);
    if (!not_numeric) return connect({tcp::endpoint(ip, address_.port)});
    resolver_.async_resolve(
        address_.host, std::to_string(address_.port),
        guarded([this](std::error_code error, const tcp::resolver::results_type& found) {
          if (!error) return connect({found.begin(), found.end()});
          drop(fmt::format("Cannot find the host {}. Check its spelling.", address_.host));
        }));
  }

  void close() {
    ++attempt_;
    std::error_code ignored;
    connecting_.close(ignored);
    if (socket_) std::exchange(socket_, nullptr)->close();
    resolver_.cancel();
    timer_.cancel();
    unsent_.clear();
    tls_.reset();
    websocket_.reset();
    answered_ = false;
  }

  // Closing with unread input resets the connection, and the server could then lose the last request.
  void finish() {
    Buffer buffer;
    for (int i = 0; socket_ && i < 64; ++i) {
      if (socket_->read_some(buffer).value_or("").empty()) break;
    }
    close();
  }

  Time connected_at() const { return connected_at_; }

  void set_reading(bool reading) {
    reading_ = reading;
    if (reading && socket_) socket_->watch(socket_);
  }

 private:
  using Buffer = std::array<char, 4096>;

  class Socket final : public PolledSocket {
   public:
    Socket(Dialer& dialer, int descriptor) : PolledSocket(dialer.context_, descriptor), dialer_(dialer) {}

    using PolledSocket::read_some;
    using PolledSocket::watch;
    using PolledSocket::write_some;
    void close() { ::close(release()); }

   private:
    void on_readable() override { dialer_.read(); }
    void on_writable() override { dialer_.flush(); }

    Dialer& dialer_;
  };

  // Makes a handler do nothing once its attempt is over.
  template <typename Handler>
  struct Guarded {
    std::shared_ptr<Dialer> self;
    std::uint64_t attempt;
    Handler handler;

    template <typename... Results>
    void operator()(const Results&... results) {
      if (attempt == self->attempt_) handler(results...);
    }
  };

  template <typename Handler>
  Guarded<Handler> guarded(Handler handler) {
    return {shared_from_this(), attempt_, std::move(handler)};
  }

  void wait(Duration delay, std::function<void()> action) {
    timer_.expires_after(delay);
    timer_.async_wait(guarded([this, action = std::move(action)](std::error_code error) {
      // A timer that had already fired when it was set again reports no error.
      if (!error && timer_.expiry() <= Clock::now()) action();
    }));
  }

  std::string unreachable(std::error_code error) const {
    const char* hint = error == asio::error::no_descriptors ? "Raise the limit with ulimit -n."
                       : error == std::error_code(EADDRNOTAVAIL, asio::error::get_system_category())
                           ? "This machine has no such source address, or no port left on it."
                           : "Start snakepit-server there, or check the address.";
    return fmt::format("Cannot connect to {}: {}. {}", to_string(address_), error.message(), hint);
  }

  // Tries each of a host's addresses. One that drops packets gets half the time, to leave some for the rest.
  void connect(std::vector<tcp::endpoint> endpoints) {
    const tcp::endpoint first = endpoints.front();
    endpoints.erase(endpoints.begin());
    const auto try_next = [this, endpoints](std::error_code error) {
      if (endpoints.empty()) return drop(unreachable(error));
      close();
      connect(endpoints);
    };
    wait(session_.dial_limit() / (endpoints.empty() ? 1 : 2),
         [try_next] { try_next(asio::error::timed_out); });
    if (const std::error_code error = bind_to_source(first))
      return wait({}, [try_next, error] { try_next(error); });
    connecting_.async_connect(first, guarded([this, try_next](std::error_code error) {
                                if (!error) error = take_over_socket();
                                if (error) return try_next(error);
                                connected_at_ = Clock::now();
                                unsent_ = server_.proxy_header;
                                server_.trust ? start_tls() : start_protocol();
                              }));
  }

  std::error_code take_over_socket() {
    std::error_code error;
    connecting_.set_option(tcp::no_delay(true), error);
    if (error) return error;
    socket_ = std::make_shared<Socket>(*this, connecting_.release());
    return socket_->watch(socket_) ? std::error_code()
                                   : std::error_code(errno, asio::error::get_system_category());
  }

  std::error_code bind_to_source(const tcp::endpoint& server) {
    if (server_.source_ip.empty()) return {};
    std::error_code error;
    const asio::ip::address source = asio::ip::make_address(server_.source_ip, error);
    if (!error) connecting_.open(server.protocol(), error);
    // The port is then chosen on connecting, when it need only be unique for this server.
    const int later = 1;
    if (!error)
      setsockopt(connecting_.native_handle(), IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &later, sizeof later);
    if (!error) connecting_.bind({source, 0}, error);
    return error;
  }

  void start_tls() {
    wait(session_.dial_limit(), [this] {
      drop(fmt::format("{} did not finish the TLS handshake in time. It may be busy, or not use TLS.",
                       to_string(address_)));
    });
    tls_.emplace(*server_.trust, address_, server_.address, unsent_);
    tls_->receive({});
    flush();
  }

  void start_protocol() {
    if (!server_.web_path) return open_session();
    wait(session_.dial_limit(),
         [this] { drop(fmt::format("{} did not answer in time.", to_string(server_))); });
    // The public address relays to another node of its cluster.
    const Address& node = session_.address();
    const std::string query = node == server_.address ? "" : "?node=" + percent_encode(to_string(node));
    websocket_ = std::make_unique<WebSocketClient>();
    write_stream(websocket_->request(http_authority(server_), *server_.web_path + "ws" + query));
  }

  void open_session() {
    const auto write_if_open = [self = weak_from_this()](std::string_view bytes) {
      if (const auto dialer = self.lock()) dialer->write(bytes);
    };
    session_.opened(write_if_open, address_.host);
    keep_alive();
  }

  void keep_alive() {
    wait(session_.keep_alive_period(), [this] { session_.keep_alive() ? keep_alive() : drop({}); });
  }

  void read() {
    if (!reading_) return;
    Buffer buffer;
    const std::optional<std::string_view> bytes = socket_->read_some(buffer);
    if (bytes && bytes->empty()) return;
    if (!bytes || !(tls_ ? receive_tls(*tls_, *bytes) : receive_plain(*bytes))) drop(failure_text());
  }

  bool receive_plain(std::string_view bytes) {
    const bool tls_alert = !answered_ && bytes.starts_with("\x15\x03");
    answered_ = !tls_alert;
    return answered_ && receive_stream(bytes);
  }

  bool receive_tls(TlsClient& tls, std::string_view bytes) {
    const std::string plain = tls.receive(bytes);
    if (tls.secure() && !std::exchange(answered_, true)) start_protocol();
    flush();
    return (plain.empty() || receive_stream(plain)) && tls.failure().empty();
  }

  // Takes the bytes above TLS. False if the connection must close.
  bool receive_stream(std::string_view bytes) {
    if (!websocket_) return session_.received(bytes);
    const bool was_open = websocket_->open();
    const Decoded decoded = websocket_->decode(bytes);
    if (!decoded.reply.empty()) write_stream(decoded.reply);
    if (!was_open && websocket_->open()) open_session();
    return (decoded.data.empty() || session_.received(decoded.data)) && !decoded.ended;
  }

  std::string failure_text() const {
    if (tls_ && !tls_->failure().empty()) return tls_->failure();
    if (websocket_ && !websocket_->open() &&
        (websocket_->status() != 0 || session_.link() == Link::Connecting)) {
      return fmt::format("{} did not accept a WebSocket{}. Check the link.", to_string(server_),
                         websocket_->status() != 0 ? fmt::format(" (HTTP {})", websocket_->status()) : "");
    }
    const std::string server = to_string(address_);
    if (answered_ || session_.link() != Link::Connecting)
      return fmt::format("Lost the connection to {}.", server);
    return tls_ ? fmt::format("{} hung up during the TLS handshake. It may be full, or not use TLS.", server)
                : fmt::format("{} hung up without answering. If it uses TLS, connect with --tls.", server);
  }

  void write(std::string_view bytes) { write_stream(websocket_ ? websocket_->encode(bytes) : bytes); }

  void write_stream(std::string_view bytes) {
    if (!socket_) return;
    if (tls_) {
      tls_->send(bytes);
    } else {
      unsent_ += bytes;
    }
    flush();
  }

  // A write that fails is left for the read to report.
  void flush() {
    if (!unsent_.empty()) unsent_.erase(0, socket_->write_some(unsent_));
  }

  void drop(const std::string& why) {
    close();
    if (const auto delay = session_.closed(why)) wait(*delay, [this] { dial(); });
  }

  // What every read uses comes first, to share cache lines.
  Session& session_;
  std::shared_ptr<Socket> socket_;  // Once connected.
  std::unique_ptr<WebSocketClient> websocket_;
  bool answered_ = false;  // It has answered in the protocol that was expected.
  bool reading_ = true;
  std::string unsent_;
  std::optional<TlsClient> tls_;

  asio::io_context& context_;
  Destination server_;
  Address address_;
  tcp::resolver resolver_;
  tcp::socket connecting_;
  asio::steady_timer timer_;
  std::uint64_t attempt_ = 0;
  Time connected_at_;
};

Connection::Connection(Loop& loop, const Destination& server, Session& session)
    : dialer_(std::make_shared<Dialer>(loop.context(), server, session)) {
  session.start_at(server.address, server.node);
  if (server.web_path) session.ignore_node_lists();
  dialer_->dial();
}

Connection::~Connection() { dialer_->finish(); }

Time Connection::connected_at() const { return dialer_->connected_at(); }

void Connection::set_reading(bool reading) { dialer_->set_reading(reading); }

}  // namespace snakepit::client
