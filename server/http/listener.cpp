#include "server/http/listener.hpp"

#include <spdlog/spdlog.h>

#include <list>

#include "common/base/text.hpp"
#include "server/http/json.hpp"
#include "server/http/peer_stream.hpp"

namespace snakepit::server::http {
namespace {

constexpr Duration kAcceptPause = Millis(20);

std::string why_not_bound(int error) {
  if (error == EADDRINUSE)
    return "the port is taken. Stop the program that has it, or choose another with --http.";
  if (error == EACCES) return "permission denied. Choose a port above 1023 with --http.";
  return "give --http an address of this machine, such as 127.0.0.1:9777.";
}

void fill(httplib::Response& response, const Reply& reply) {
  response.status = reply.status;
  response.set_content(reply.body, reply.type);
  for (const auto& header : reply.headers) response.set_header(header.first, header.second);
}

bool has_body(const httplib::Request& request) {
  return request.method == "POST" &&
         (request.has_header("Content-Length") || request.has_header("Transfer-Encoding"));
}

// What is refused before any body is read.
void screen(const httplib::Request& request) {
  if (request.path.size() > kMaxPathBytes) throw Failure(414, "No path is that long.");
  if (request.has_header("Content-Encoding")) throw Failure(415, "Send the body uncompressed.");
  const std::size_t promised = std::strtoull(request.get_header_value("Content-Length").c_str(), nullptr, 10);
  if (std::max(promised, request.body.size()) > kMaxBodyBytes)
    throw Failure(413, fmt::format("A body may have {} bytes at most.", kMaxBodyBytes));
}

}  // namespace

// The library binds, parses and writes. Its accept loop is not used: a few idle peers would fill its pool.
template <typename Library>
class Parser : public Library {
 public:
  void answer(PeerStream& peer) {
    const auto prepare = [ip = peer.ip()](httplib::Request& request) {
      request.remote_addr = ip;
      // Each would let a short request cost a great deal.
      request.ranges.clear();
      request.headers.erase("Accept-Encoding");
    };
    bool closed = false;
    // Later releases take the peer's addresses as well.
    if constexpr (requires { this->process_request(peer, true, closed, prepare); }) {
      this->process_request(peer, true, closed, prepare);
    } else {
      this->process_request(peer, "", 0, "", 0, true, closed, prepare);
    }
    peer.finish();
  }
};

class Listener::Server {
 public:
  Server(Address wanted, Duration patience) : address(std::move(wanted)), patience_(patience) {
    // The library's default, SO_REUSEPORT, would let two servers share the port without a word.
    parser_.set_socket_options([this](int socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
      socket_ = socket;
    });
    errno = 0;
    const int port = address.port == 0 ? parser_.bind_to_any_port(address.host)
                     : parser_.bind_to_port(address.host, address.port) ? address.port
                                                                        : -1;
    if (port < 0) {
      const std::string why = why_not_bound(errno);
      throw std::runtime_error(fmt::format("cannot serve HTTP on {}: {}", to_string(address), why));
    }
    address.port = static_cast<std::uint16_t>(port);
    listen(socket_, SOMAXCONN);  // The library's backlog is 5.
  }

  ~Server() {
    stop();
    close(socket_);
  }

  void start(Handler handler) {
    using Outcome = httplib::Server::HandlerResponse;
    handler_ = std::move(handler);
    parser_.set_default_headers({{"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}});
    parser_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      screen(request);
      if (has_body(request)) return Outcome::Unhandled;
      handle(request, response);
      return Outcome::Handled;
    });
    parser_.Post(".*", [this](const httplib::Request& request, httplib::Response& response) {
      screen(request);
      handle(request, response);
    });
    parser_.set_exception_handler([](const auto&, httplib::Response& response,
                                     const std::exception_ptr& thrown) { fill(response, reply_to(thrown)); });
    parser_.set_error_handler(httplib::Server::HandlerWithResponse([](const auto&,
                                                                      httplib::Response& response) {
      if (response.body.empty()) {
        const auto why = fmt::format("Send one whole HTTP request of {} bytes at most.", kMaxRequestBytes);
        fill(response, {response.status, error_json(why)});
      }
      return Outcome::Handled;
    }));
    acceptor_ = std::thread([this] { accept_all(); });
  }

  void stop() {
    stopping_ = true;
    shutdown(socket_, SHUT_RDWR);
    if (acceptor_.joinable()) acceptor_.join();
    for (const Visit& visit : visits_) visit.cut();
    visits_.clear();
  }

  Address address;

 private:
  // One connection and its thread, which closes the socket as it ends.
  struct Visit {
    void cut() const {
      if (const auto open = peer.lock()) open->cut(open->waits_for_peer() ? SHUT_RDWR : SHUT_RD);
    }

    std::weak_ptr<PeerStream> peer;
    std::jthread thread;
    bool ousted = false;
  };

  static Reply reply_to(const std::exception_ptr& thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Failure& failure) {
      return {.status = failure.status, .body = error_json(failure.what()), .headers = failure.headers};
    } catch (const std::exception& error) {
      spdlog::error("an HTTP request failed: {}", printable(error.what()));
      return {500, error_json("The server failed. Its log says why.")};
    }
  }

  void handle(const httplib::Request& request, httplib::Response& response) const {
    fill(response, handler_({.method = request.method == "HEAD" ? "GET" : request.method,
                             .path = request.path,
                             .query = request.params,
                             .authorization = request.get_header_value("Authorization"),
                             .body = request.body,
                             .ip = request.remote_addr}));
  }

  void accept_all() {
    pthread_setname_np(pthread_self(), "http");
    while (!stopping_) {
      const int socket = accept4(socket_, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
      // Out of descriptors or threads, most likely.
      if (!(socket >= 0 && admit(std::make_shared<PeerStream>(socket, patience_))) && !stopping_)
        std::this_thread::sleep_for(kAcceptPause);
    }
  }

  bool admit(const std::shared_ptr<PeerStream>& peer) {
    while (!make_room()) {
      if (stopping_) return false;
      std::this_thread::sleep_for(Millis(1));
    }
    try {
      visits_.push_back({peer, std::jthread([this, peer] { parser_.answer(*peer); })});
      return true;
    } catch (const std::system_error&) {
      return false;
    }
  }

  // False if every thread is at work.
  bool make_room() {
    visits_.remove_if([](const Visit& visit) { return visit.peer.expired(); });
    const auto stays = [](const Visit& visit) { return !visit.ousted; };
    if (std::count_if(visits_.begin(), visits_.end(), stays) < std::ptrdiff_t{kMaxConnections}) return true;
    for (Visit& visit : visits_) {
      if (const auto peer = visit.peer.lock(); peer && stays(visit) && peer->waits_for_peer()) {
        peer->cut(SHUT_RDWR);
        visit.ousted = true;
        return true;
      }
    }
    return false;
  }

  const Duration patience_;
  Parser<httplib::Server> parser_;
  Handler handler_;
  int socket_ = -1;
  std::atomic<bool> stopping_ = false;
  std::thread acceptor_;
  std::list<Visit> visits_;  // Oldest first. Only the acceptor's thread has it, until that ends.
};

Listener::Listener(const Address& address, Duration patience)
    : server_(std::make_unique<Server>(address, patience)) {}
Listener::~Listener() = default;

const Address& Listener::address() const { return server_->address; }
void Listener::start(Handler handler) { server_->start(std::move(handler)); }
void Listener::stop() { server_->stop(); }

}  // namespace snakepit::server::http
