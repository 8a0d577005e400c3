#include "server/net/tcp_transport.hpp"

#include <asio/steady_timer.hpp>

#include "common/base/time.hpp"

namespace snakepit::server {
namespace {

// The kernel's share of a slow reader's backlog. It would otherwise grow to megabytes of stale snapshots.
constexpr int kKernelSendBytes = 64 * 1024;
// Handlers bound what they send. This bounds the filters' own replies, such as pongs, to a peer that does not
// read.
constexpr std::size_t kMaxBacklogForReplies = 2 * 1024 * 1024;
constexpr Duration kLinger = Seconds(1);
constexpr int kMaxReadsWhileLingering = 16;

}  // namespace

TcpTransport::TcpTransport(Socket socket, Address peer) : socket_(std::move(socket)), peer_(std::move(peer)) {
  std::error_code reported_by_the_first_read;
  socket_.set_option(asio::ip::tcp::no_delay(true), reported_by_the_first_read);
  socket_.set_option(asio::socket_base::send_buffer_size(kKernelSendBytes), reported_by_the_first_read);
  socket_.non_blocking(true, reported_by_the_first_read);
}

void TcpTransport::set_handler(StreamHandler& handler) {
  handler_ = &handler;
  if (input_ != Input::NotStarted) return;
  input_ = Input::Open;
  if (!backlog_.empty()) await_writable();
  read(shared_from_this());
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
  std::error_code error;
  const asio::ip::tcp protocol = socket_.local_endpoint(error).protocol();
  const int descriptor = socket_.release(error);
  if (error) return nullptr;
  Socket socket(context);
  socket.assign(protocol, descriptor, error);
  if (error) {
    ::close(descriptor);
    return nullptr;
  }
  auto moved = std::make_shared<TcpTransport>(std::move(socket), peer_);
  moved->websocket_ = std::move(websocket_);
  moved->tls_ = std::move(tls_);
  moved->backlog_ = std::exchange(backlog_, {});
  return moved;
}

void TcpTransport::abort() {
  handler_ = nullptr;
  std::error_code ignored;
  socket_.close(ignored);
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
  if (!socket_.is_open()) return;
  auto timer = std::make_shared<asio::steady_timer>(socket_.get_executor(), kLinger);
  timer->async_wait([timer, self = shared_from_this()](std::error_code) { self->abort(); });
}

void TcpTransport::read(std::shared_ptr<TcpTransport> self) {
  socket_.async_read_some(
      asio::buffer(buffer_), [this, self = std::move(self)](std::error_code error, std::size_t size) mutable {
        if (error) return end_input();
        if (handler_ != nullptr) receive_from_socket({buffer_.data(), size});
        handler_ != nullptr ? read(std::move(self)) : discard_input(kMaxReadsWhileLingering);
      });
}

void TcpTransport::discard_input(int reads_left) {
  if (reads_left == 0 || !socket_.is_open()) return;
  socket_.async_read_some(asio::buffer(buffer_),
                          [self = shared_from_this(), reads_left](std::error_code error, std::size_t) {
                            error ? self->end_input() : self->discard_input(reads_left - 1);
                          });
}

void TcpTransport::receive_from_socket(std::string_view bytes) {
  if (!tls_) return receive_decrypted(bytes);
  const Decoded decoded = tls_->decrypt(bytes);
  write(decoded.reply);
  receive_decrypted(decoded.data);
  if (decoded.ended && handler_ != nullptr) handler_->on_end();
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
  await_writable();
}

// After a failure all bytes count as written, and the pending read reports the failure.
std::size_t TcpTransport::write_some(std::string_view bytes) {
  std::error_code error;
  const std::size_t written = socket_.write_some(asio::buffer(bytes), error);
  return error && error != asio::error::would_block ? bytes.size() : written;
}

void TcpTransport::await_writable() {
  socket_.async_wait(Socket::wait_write, [this, self = shared_from_this()](std::error_code error) {
    if (error) return;
    backlog_.erase(0, write_some(backlog_));
    if (!backlog_.empty()) return await_writable();
    backlog_.shrink_to_fit();
    handler_ != nullptr ? handler_->on_drained() : end_output();
  });
}

void TcpTransport::end_output() {
  std::error_code already_gone;
  socket_.shutdown(Socket::shutdown_send, already_gone);
  if (input_ == Input::Ended) abort();
}

}  // namespace snakepit::server
