#include "server/net/tcp_transport.hpp"

#include <asio/steady_timer.hpp>

#include "common/base/address.hpp"
#include "server/shard/shard.hpp"

namespace snakepit::server {
namespace {

// The kernel's share of a slow reader's backlog. It would otherwise grow to megabytes of stale play.
constexpr int kKernelSendBytes = 64 * 1024;
constexpr Duration kLinger = Seconds(1);

// TlsSession's shape, at no cost.
struct Cleartext {
  struct Opened {
    std::string_view plain;
    std::string_view reply;
    bool ended = false;
  };

  static Opened open(std::string_view bytes) { return {bytes}; }
  static std::string_view seal(std::string_view bytes) { return bytes; }
  static std::string_view goodbye() { return {}; }
};

template <typename Cipher>
class TcpTransport final : public Transport, public std::enable_shared_from_this<TcpTransport<Cipher>> {
 public:
  TcpTransport(Socket socket, Cipher cipher) : socket_(std::move(socket)), cipher_(std::move(cipher)) {
    std::error_code gone;  // The first read reports it.
    socket_.set_option(asio::ip::tcp::no_delay(true), gone);
    socket_.set_option(asio::socket_base::send_buffer_size(kKernelSendBytes), gone);
    socket_.non_blocking(true, gone);
    peer_ = socket_.remote_endpoint(gone);
  }

  void start(ClientSession& guest) {
    guest_ = &guest;
    read(this->shared_from_this());
  }

  void send(std::string_view bytes) override { put(cipher_.seal(bytes)); }

  std::size_t backlog() const override { return backlog_.size(); }

  // Closing at once with input unread would reset the connection, and the peer might never read why.
  void close() override {
    guest_ = nullptr;
    put(cipher_.goodbye());
    if (backlog_.empty()) end_output();
    if (peer_done_ && backlog_.empty()) return;
    auto timer = std::make_shared<asio::steady_timer>(socket_.get_executor(), kLinger);
    timer->async_wait(
        [timer, self = this->shared_from_this()](std::error_code ignored) { self->socket_.close(ignored); });
  }

  std::string peer() const override { return to_string(Address{peer_.address().to_string(), peer_.port()}); }

 private:
  void read(std::shared_ptr<TcpTransport> self) {
    socket_.async_read_some(asio::buffer(input_),
                            [this, self = std::move(self)](std::error_code error, std::size_t size) mutable {
                              peer_done_ = static_cast<bool>(error);
                              if (guest_ == nullptr) return;
                              if (error) return guest_->hung_up();
                              take({input_.data(), size});
                              if (guest_ != nullptr) read(std::move(self));
                            });
  }

  void take(std::string_view bytes) {
    const auto opened = cipher_.open(bytes);
    put(opened.reply);
    if (!opened.plain.empty()) guest_->received(opened.plain);
    if (opened.ended && guest_ != nullptr) guest_->hung_up();
  }

  void put(std::string_view bytes) {
    if (bytes.empty()) return;
    if (!backlog_.empty()) {
      backlog_ += bytes;
      return;
    }
    bytes.remove_prefix(write_some(bytes));
    if (bytes.empty()) return;
    backlog_ = bytes;
    await_room();
  }

  // A connection that has failed takes everything; the read reports it.
  std::size_t write_some(std::string_view bytes) {
    std::error_code error;
    const std::size_t written = socket_.write_some(asio::buffer(bytes), error);
    return error && error != asio::error::would_block ? bytes.size() : written;
  }

  void await_room() {
    socket_.async_wait(Socket::wait_write, [this, self = this->shared_from_this()](std::error_code error) {
      if (error) return;
      backlog_.erase(0, write_some(backlog_));
      if (!backlog_.empty()) return await_room();
      backlog_.shrink_to_fit();
      guest_ != nullptr ? guest_->drained() : end_output();
    });
  }

  void end_output() {
    std::error_code gone;
    socket_.shutdown(Socket::shutdown_send, gone);
  }

  std::string backlog_;
  Socket socket_;
  ClientSession* guest_ = nullptr;
  [[no_unique_address]] Cipher cipher_;
  bool peer_done_ = false;
  std::array<char, 512> input_{};  // Small, so that a flood gets no more of the thread than a turn does.
  asio::ip::tcp::endpoint peer_;
};

template <typename Cipher>
void admit_with(Cipher cipher, Shard& station, Socket socket, Admission::Pass pass) {
  const auto transport = std::make_shared<TcpTransport<Cipher>>(std::move(socket), std::move(cipher));
  transport->start(station.admit(transport, std::move(pass)));
}

}  // namespace

void admit_socket(Shard& station, Socket socket, Admission::Pass pass, std::optional<TlsSession> session) {
  if (session) return admit_with(std::move(*session), station, std::move(socket), std::move(pass));
  admit_with(Cleartext{}, station, std::move(socket), std::move(pass));
}

}  // namespace snakepit::server
