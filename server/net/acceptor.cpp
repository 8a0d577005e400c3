#include "server/net/acceptor.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include "server/app/server.hpp"

namespace snakepit::server {
namespace {

using asio::ip::tcp;

constexpr Duration kAcceptPause = Millis(100);
constexpr int kAcceptsInARow = 32;

const char* advice_for(std::error_code error) {
  if (error == asio::error::address_in_use)
    return "Stop the program that has the port, or choose another with --listen.";
  if (error == asio::error::access_denied) return "Choose a port above 1023 with --listen.";
  return "Give --listen an address of this machine, such as 127.0.0.1:7777 or 0.0.0.0:7777.";
}

// Players get no descriptor below this. So the store, HTTP and a reload can always open one, and it is low
// enough for select(). Each tick thread's event loop takes three.
int reserved_descriptors(std::size_t threads) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<int>(std::min<rlim_t>(256, limit.rlim_cur / 2) + 3 * threads);
}

}  // namespace

tcp::acceptor listen_on(asio::io_context& context, const Address& address) {
  try {
    tcp::resolver resolver(context);
    const tcp::endpoint endpoint =
        *resolver.resolve(address.host, std::to_string(address.port), tcp::resolver::passive).begin();
    return {context, endpoint, true};
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("cannot listen on {}: {}. {}", to_string(address),
                                         error.code().message(), advice_for(error.code())));
  }
}

Address address_of(const tcp::endpoint& endpoint) {
  return {endpoint.address().to_string(), endpoint.port()};
}

Acceptor::Acceptor(asio::io_context& context, tcp::acceptor acceptor, const TlsCredentials* tls, Server& node,
                   std::deque<EventThread>& threads)
    : context_(context),
      acceptor_(std::move(acceptor)),
      protocol_(acceptor_.local_endpoint().protocol()),
      node_(node),
      threads_(threads),
      pause_(context),
      farewells_(context) {
  if (tls != nullptr) {
    handshakes_.emplace(context, *tls, node.gate(), farewells_,
                        [this](Socket socket, Admission::Pass pass, TlsSession session) {
                          seat(socket.release(), std::move(pass), std::move(session));
                        });
  }
  acceptor_.non_blocking(true);
  await();
}

void Acceptor::close() {
  std::error_code ignored;
  acceptor_.close(ignored);
  if (accepted_ >= 0) ::close(std::exchange(accepted_, -1));
  if (handshakes_) handshakes_->abandon_all();
}

void Acceptor::await() {
  acceptor_.async_wait(tcp::acceptor::wait_read, [this](std::error_code) { accept_some(); });
}

void Acceptor::accept_some() {
  if (!acceptor_.is_open()) return;
  const int reserved = reserved_descriptors(threads_.size());
  for (int i = 0; i < kAcceptsInARow; ++i) {
    if (accepted_ < 0) {
      auto size = static_cast<socklen_t>(peer_.capacity());
      accepted_ = accept4(acceptor_.native_handle(), peer_.data(), &size, SOCK_CLOEXEC);
      if (accepted_ < 0 && (errno == EAGAIN || errno == ECONNABORTED || errno == EINTR)) break;
      if (accepted_ < 0) return pause_for_want(errno);
    }
    if (handshakes_ && !handshakes_->make_room()) return pause();
    const int descriptor = fcntl(accepted_, F_DUPFD_CLOEXEC, reserved);
    if (descriptor < 0) return pause_for_want(errno == EINVAL ? EMFILE : errno);
    ::close(std::exchange(accepted_, -1));
    meet(descriptor);
  }
  await();
}

// Newcomers wait in the kernel's queue, and those who are in play on.
void Acceptor::pause() {
  pause_.expires_after(kAcceptPause);
  pause_.async_wait([this](std::error_code) { accept_some(); });
}

void Acceptor::pause_for_want(int error) {
  if (warnings_.take({1, Seconds(60)}, Clock::now())) {
    spdlog::warn("not accepting connections for now: {}{}", std::generic_category().message(error),
                 error == EMFILE ? ". Raise the hard limit on open files (ulimit -Hn)" : "");
  }
  pause();
}

void Acceptor::meet(int descriptor) {
  const Address peer = address_of(peer_);
  const Time now = Clock::now();
  Verdict verdict = node_.gate().admit(peer.host, now);
  const Error* refusal = std::get_if<Error>(&verdict);
  if (refusal == nullptr && !handshakes_)
    return seat(descriptor, std::get<Admission::Pass>(std::move(verdict)), std::nullopt);
  if (refusal != nullptr) {
    spdlog::log(log_lines_.take({1, Seconds(1), 20}, now) ? spdlog::level::info : spdlog::level::debug,
                "refusing {}: {}", to_string(peer), refusal->message);
  }
  std::optional<Socket> socket = socket_in(context_, descriptor);
  if (!socket) return;
  if (handshakes_) return handshakes_->begin(std::move(*socket), to_string(peer), std::move(verdict));
  farewells_.say(std::move(*socket), error_frame(*refusal, ErrorEffect::Closed));
}

void Acceptor::seat(int descriptor, Admission::Pass pass, std::optional<TlsSession> session) {
  const std::uint32_t thread = std::exchange(next_thread_, (next_thread_ + 1) % node_.threads());
  asio::io_context& context = threads_[thread].context();
  std::optional<Socket> socket = socket_in(context, descriptor);
  if (!socket) return;
  asio::post(context, [&station = node_.station(thread), line = std::move(*socket), place = std::move(pass),
                       tls = std::move(session)]() mutable {
    admit_socket(station, std::move(line), std::move(place), std::move(tls));
  });
}

// Nothing, and the descriptor is closed, if the kernel will watch no more of them.
std::optional<Socket> Acceptor::socket_in(asio::io_context& context, int descriptor) const {
  Socket socket(context);
  std::error_code error;
  socket.assign(protocol_, descriptor, error);
  if (!error) return socket;
  ::close(descriptor);
  return std::nullopt;
}

}  // namespace snakepit::server
