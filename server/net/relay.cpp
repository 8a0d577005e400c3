#include "server/net/relay.hpp"

#include <spdlog/spdlog.h>
#include <asio/connect.hpp>
#include <asio/steady_timer.hpp>

namespace snakepit::server {
namespace {

using asio::ip::tcp;

// Longer than the other node waits for a silent client, so this ends only a relay to a node that is frozen.
constexpr Duration kNodeSilenceTimeout = Seconds(15);
// The relay closes when either side is this far behind. The browser then reconnects and gets a keyframe.
constexpr std::size_t kMaxRelayBacklogBytes = 512 * 1024;

// The pending wait of its timer keeps it alive until close().
class Relay final : public std::enable_shared_from_this<Relay> {
 public:
  Relay(EventLoop& loop, std::shared_ptr<TcpTransport> browser, ConnectionSlot slot, RelayTarget target)
      : browser_(std::move(browser)),
        slot_(std::move(slot)),
        target_(std::move(target)),
        resolver_(loop.context()),
        socket_(loop.context()),
        timer_(loop.context()) {}

  void start(std::string_view already_read) {
    unsent_ =
        fmt::format("GET /relay HTTP/1.1\r\nAuthorization: {}\r\nX-Forwarded-For: {}\r\n{}\r\n", target_.key,
                    browser_->peer_address().host, slot_.address().exempt ? "Snakepit-Direct: 1\r\n" : "");
    watch_for_silence();
    resolver_.async_resolve(
        target_.node.host, std::to_string(target_.node.port),
        [self = shared_from_this()](std::error_code error, const tcp::resolver::results_type& found) {
          if (error || self->closed_) return self->fail(error.message());
          asio::async_connect(self->socket_, found, [self](std::error_code failed, const tcp::endpoint&) {
            failed || self->closed_ ? self->fail(failed.message()) : self->on_connected();
          });
        });
    browser_->set_handler(browser_side_);
    browser_->add_websocket(already_read);
  }

 private:
  struct Side final : StreamHandler {
    Side(Relay& its_relay, void (Relay::*its_receive)(std::string_view))
        : relay(its_relay), receive(its_receive) {}
    void on_bytes(std::string_view bytes) override { (relay.*receive)(bytes); }
    void on_end() override { relay.close(); }

    Relay& relay;
    void (Relay::*receive)(std::string_view);
  };

  void on_connected() {
    node_ = std::make_shared<TcpTransport>(socket_.get_executor().context(), socket_.release(), target_.node);
    node_->set_handler(node_side_);
    if (target_.trust)
      tls_.emplace(*target_.trust, target_.node, target_.public_name, encrypted_).receive({});
    flush();
  }

  void from_browser(std::string_view bytes) {
    unsent_ += bytes;
    flush();
  }

  void from_node(std::string_view bytes) {
    heard_at_ = Clock::now();
    const std::string data = tls_ ? tls_->receive(bytes) : std::string(bytes);
    if (!data.empty()) browser_->send(data);
    if (tls_ && !tls_->failure().empty()) return tls_->secure() ? close() : fail(tls_->failure());
    browser_->backlog() > kMaxRelayBacklogBytes ? close() : flush();
  }

  void flush() {
    if (tls_ && tls_->secure() && !unsent_.empty()) tls_->send(std::exchange(unsent_, {}));
    if (node_) node_->send(std::exchange(tls_ ? encrypted_ : unsent_, {}));
    if (unsent_.size() + (node_ ? node_->backlog() : 0) > kMaxRelayBacklogBytes) close();
  }

  void watch_for_silence() {
    timer_.expires_at(heard_at_ + kNodeSilenceTimeout);
    timer_.async_wait([self = shared_from_this()](std::error_code) {
      if (self->closed_) return;
      Clock::now() - self->heard_at_ >= kNodeSilenceTimeout ? self->close() : self->watch_for_silence();
    });
  }

  void fail(std::string_view why) {
    static LogLimit log_limit({1, Seconds(1), 5});
    if (!closed_)
      spdlog::log(log_limit.level(Clock::now()), "cannot relay a browser to {}: {}", to_string(target_.node),
                  why);
    close();
  }

  void close() {
    if (std::exchange(closed_, true)) return;
    browser_->close();
    if (node_) node_->close();
    std::error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
  }

  std::shared_ptr<TcpTransport> browser_;
  std::shared_ptr<TcpTransport> node_;  // Null until it is connected.
  Side browser_side_{*this, &Relay::from_browser};
  Side node_side_{*this, &Relay::from_node};
  ConnectionSlot slot_;
  RelayTarget target_;
  tcp::resolver resolver_;
  asio::basic_stream_socket<tcp, asio::io_context::executor_type> socket_;
  asio::steady_timer timer_;
  Time heard_at_ = Clock::now();
  std::string unsent_;
  std::string encrypted_;
  std::optional<TlsClient> tls_;
  bool closed_ = false;
};

}  // namespace

void start_relay(EventLoop& loop, http::HttpConnection::Detached browser, ConnectionSlot slot,
                 RelayTarget target) {
  std::make_shared<Relay>(loop, std::move(browser.transport), std::move(slot), std::move(target))
      ->start(browser.already_read);
}

}  // namespace snakepit::server
