#include "server/net/tcp_transport.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>

#include <asio/post.hpp>
#include <asio/steady_timer.hpp>

#include "common/base/time.hpp"

namespace snakepit::server {
namespace {

// The kernel's share of a slow reader's backlog. It would otherwise grow to megabytes of stale snapshots.
constexpr int kKernelSendBytes = 64 * 1024;
// Handlers bound what they send. This bounds the filters' own replies, such as pongs, to a peer that does not
// read.
constexpr std::size_t kMaxBacklogForReplies = 2 * 1024 * 1024;
constexpr std::size_t kBytesInARead = 512;  // Few, so that a flood cannot hold the thread for long.
constexpr Duration kLinger = Seconds(1);
constexpr int kMaxReadsWhileLingering = 16;

}  // namespace

TcpTransport::TcpTransport(asio::io_context& context, int descriptor, Address peer)
    : PolledSocket(context, descriptor), peer_(std::move(peer)) {
  const int on = 1;
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &kKernelSendBytes, sizeof kKernelSendBytes);
}

void TcpTransport::set_handler(StreamHandler& handler) {
  handler_ = &handler;
  if (input_ != Input::NotStarted) return;
  input_ = Input::Open;
  start_watching();
}

void TcpTransport::add_tls(const std::shared_ptr<SSL_CTX>& context, std::string_view already_read) {
  tls_ = std::make_unique<TlsFilter>(context);
  receive_from_socket(already_read);
}

void TcpTransport::add_websocket(std::string_view already_read) {
  websocket_ = std::make_unique<WebSocketFilter>(WebSocketFilter::Role::Server);
  receive_decrypted(already_read);
}

std::shared_ptr<TcpTransport> TcpTransport::move_to(asio::io_context& context) {
  handler_ = nullptr;
  if (descriptor() < 0) return nullptr;
  auto moved = std::make_shared<TcpTransport>(context, release(), peer_);
  moved->websocket_ = std::move(websocket_);
  moved->tls_ = std::move(tls_);
  moved->backlog_ = std::exchange(backlog_, {});
  return moved;
}

void TcpTransport::abort() {
  handler_ = nullptr;
  if (descriptor() >= 0) ::close(release());
}

void TcpTransport::send(std::string_view bytes) {
  encrypt_and_write(websocket_ ? websocket_->encode(bytes) : bytes);
}

// Closing a socket that has unread input resets the connection, and the peer might never read the last bytes.
// So this shuts down only the sending side, and closes when the peer has, or after kLinger.
void TcpTransport::close() {
  handler_ = nullptr;
  if (websocket_) encrypt_and_write(websocket_->close_frame());
  if (tls_) write(tls_->close_notify());
  if (backlog_.empty()) end_output();
  if (descriptor() < 0) return;
  auto timer = std::make_shared<asio::steady_timer>(context(), kLinger);
  timer->async_wait([timer, self = shared_from_this()](std::error_code) { self->abort(); });
}

void TcpTransport::start_watching() {
  if (watch(shared_from_this())) return;
  asio::post(context(), [self = shared_from_this()] {
    self->backlog_.clear();
    self->end_input();
  });
}

void TcpTransport::on_readable() {
  if (input_ != Input::Open) return;
  if (handler_ == nullptr && ++reads_discarded_ > kMaxReadsWhileLingering)
    return backlog_.empty() ? unwatch() : void();
  std::array<char, kBytesInARead> buffer;
  const std::optional<std::string_view> bytes = read_some(buffer);
  if (!bytes) return end_input();
  if (handler_ != nullptr && !bytes->empty()) receive_from_socket(*bytes);
}

void TcpTransport::receive_from_socket(std::string_view bytes) {
  if (!tls_) return receive_decrypted(bytes);
  const Decoded decoded = tls_->decrypt(bytes);
  write(decoded.reply);
  receive_decrypted(decoded.data);
  if ((decoded.ended || backlog_.size() > kMaxBacklogForReplies) && handler_ != nullptr) handler_->on_end();
}

void TcpTransport::receive_decrypted(std::string_view bytes) {
  if (bytes.empty()) return;
  if (!websocket_) return handler_->on_bytes(bytes);
  const Decoded decoded = websocket_->decode(bytes);
  encrypt_and_write(decoded.reply);
  if (!decoded.data.empty()) handler_->on_bytes(decoded.data);
  if ((decoded.ended || backlog_.size() > kMaxBacklogForReplies) && handler_ != nullptr) handler_->on_end();
}

void TcpTransport::end_input() {
  input_ = Input::Ended;
  if (backlog_.empty()) unwatch();
  if (handler_ != nullptr) return handler_->on_end();
  if (backlog_.empty()) abort();
}

void TcpTransport::encrypt_and_write(std::string_view bytes) {
  if (!bytes.empty()) tls_ ? write(tls_->encrypt(bytes)) : write(bytes);
}

void TcpTransport::write(std::string_view bytes) {
  if (bytes.empty()) return;
  if (!backlog_.empty()) {
    backlog_ += bytes;
    return;
  }
  bytes.remove_prefix(write_some(bytes));
  if (bytes.empty()) return;
  backlog_ = bytes;
  start_watching();
}

void TcpTransport::on_writable() {
  if (backlog_.empty()) return;
  backlog_.erase(0, write_some(backlog_));
  if (!backlog_.empty()) return;
  backlog_.shrink_to_fit();
  if (input_ != Input::Open) unwatch();
  handler_ != nullptr ? handler_->on_drained() : end_output();
}

void TcpTransport::end_output() {
  shutdown(descriptor(), SHUT_WR);
  if (input_ == Input::Ended) abort();
}

}  // namespace snakepit::server
