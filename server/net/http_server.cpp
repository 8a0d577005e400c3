#include "server/net/http_server.hpp"

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "common/base/text.hpp"

namespace snakepit::server::http {

bool HttpServer::free_a_slot() {
  if (connections_.size() < options_.max_connections) return true;
  const auto oldest_idle = std::find_if(connections_.begin(), connections_.end(), [](const auto& connection) {
    return connection->state_ != HttpConnection::State::Handling;
  });
  if (oldest_idle == connections_.end()) return false;
  connections_.erase(oldest_idle);
  return true;
}

void HttpServer::serve(std::shared_ptr<TcpTransport> transport, Handler handler,
                       std::string_view already_read) {
  const auto connection = std::make_shared<HttpConnection>(*this, std::move(transport), std::move(handler));
  connection->position_ = connections_.insert(connections_.end(), connection);
  if (!already_read.empty()) connection->on_bytes(already_read);
}

HttpConnection::HttpConnection(HttpServer& server, std::shared_ptr<TcpTransport> transport, Handler handler)
    : server_(server),
      transport_(std::move(transport)),
      handler_(std::move(handler)),
      timer_(server.executor_.make_timer()),
      requests_left_(server.options_.requests_per_connection) {
  transport_->set_handler(*this);
  await_request();
}

HttpConnection::~HttpConnection() {
  if (state_ != State::Closed) transport_->abort();
}

void HttpConnection::respond(Reply reply) {
  if (state_ != State::Handling) return;
  if (!after_request_.empty() || !filter_->wants_keep_alive()) requests_left_ = 0;
  reply.headers["Date"] = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(std::time(nullptr)));
  transport_->send(filter_->encode(reply, requests_left_ > 0));
  state_ = State::Sending;
  transport_->backlog() == 0 ? on_drained() : restart_timer();
}

Respond HttpConnection::responder() {
  return [weak = weak_from_this()](const Reply& reply) {
    if (const auto connection = weak.lock()) connection->respond(reply);
  };
}

HttpConnection::Detached HttpConnection::detach() {
  leave_server();
  return {transport_, std::move(after_request_)};
}

void HttpConnection::on_bytes(std::string_view bytes) {
  const auto keep_alive_during_call = shared_from_this();
  if (state_ != State::Reading) {
    // Pipelined requests are dropped, and the client sends them again on a new connection.
    requests_left_ = 0;
    return;
  }
  try {
    std::optional<Request> request = filter_->decode(bytes);
    if (!request && filter_->take_wants_continue()) transport_->send("HTTP/1.1 100 Continue\r\n\r\n");
    if (!request) return;
    state_ = State::Handling;
    after_request_ = bytes;
    request->ip = transport_->peer_address().host;
    handler_(*request, *this);
  } catch (const Failure& failure) {
    fail(failure);
  } catch (const std::exception& error) {
    spdlog::error("an HTTP request failed: {}", printable(error.what()));
    fail({500, "The server failed. Its log says why."});
  }
}

void HttpConnection::on_drained() {
  if (state_ == State::Sending) requests_left_ > 0 ? await_request() : close();
}

// A client may shut down its sending side and still wait for the reply.
void HttpConnection::on_end() {
  requests_left_ = 0;
  if (state_ == State::Reading) close();
}

void HttpConnection::await_request() {
  --requests_left_;
  state_ = State::Reading;
  filter_.emplace();
  restart_timer();
}

void HttpConnection::fail(const Failure& failure) {
  if (state_ == State::Closed) return;
  // After a parse error there is no telling where the next request starts.
  if (state_ == State::Reading) requests_left_ = 0;
  state_ = State::Handling;
  Reply reply = server_.options_.error_reply(failure.status, failure.what());
  reply.headers = failure.headers;
  respond(std::move(reply));
}

// Handlers bound their own time.
void HttpConnection::restart_timer() {
  timer_->set(server_.executor_.now() + server_.options_.timeout, [this] {
    if (state_ != State::Handling) close();
  });
}

void HttpConnection::close() {
  if (state_ == State::Closed) return;
  server_.lingering_.close(transport_);
  leave_server();
}

// This may destroy the connection.
void HttpConnection::leave_server() {
  state_ = State::Closed;
  server_.connections_.erase(position_);
}

}  // namespace snakepit::server::http
