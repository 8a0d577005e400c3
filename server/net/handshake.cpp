#include "server/net/handshake.hpp"

#include <spdlog/spdlog.h>

#include "server/net/game_port.hpp"
#include "server/net/proxy_protocol.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kHandshakeTimeout = Seconds(5);
// A TLS handshake record, of version 3.x. A Hello frame of 22 bytes shares only the first byte.
constexpr std::string_view kTlsStart = "\x16\x03";

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

// An HTTP method starts with two capitals. A Hello's second byte is never one.
bool may_be_http(std::string_view bytes) {
  return is_capital(bytes[0]) && (bytes.size() < 2 || is_capital(bytes[1]));
}

}  // namespace

void Handshake::start(GamePort& port, List& list, std::shared_ptr<TcpTransport> transport) {
  const auto handshake = std::make_shared<Handshake>(port, list, std::move(transport));
  handshake->position_ = list.insert(list.end(), handshake);
  if (handshake->step_ != Step::ProxyHeader) handshake->admit(Hop::Direct);
}

Handshake::Handshake(GamePort& port, List& list, std::shared_ptr<TcpTransport> transport)
    : port_(port),
      list_(list),
      transport_(std::move(transport)),
      timer_(port.loop().make_timer()),
      started_at_(Clock::now()),
      step_(port.is_trusted_proxy(transport_->peer_address().host) ? Step::ProxyHeader
            : port.tls() != nullptr                                ? Step::TlsRecord
                                                                   : Step::Protocol) {
  transport_->set_handler(*this);
  timer_->set(started_at_ + kHandshakeTimeout, [this] { on_timeout(); });
}

Handshake::~Handshake() {
  if (step_ != Step::Done) transport_->abort();
}

void Handshake::fail_tls(std::string_view why) {
  // A refused connection has been counted already.
  if (!admitted_ || std::holds_alternative<ConnectionSlot>(*admitted_))
    port_.admission().rejections().add(RejectReason::Handshake);
  spdlog::log(port_.log_level(), "no TLS handshake with {}: {}", transport_->peer(), why);
  close();
}

void Handshake::on_bytes(std::string_view bytes) {
  const auto keep_alive_during_call = shared_from_this();
  unread_ += bytes;
  if (step_ == Step::ProxyHeader && !read_proxy_header()) return;
  if (unread_.empty()) return;
  step_ == Step::TlsRecord ? start_tls() : detect_protocol();
}

void Handshake::on_end() {
  const TlsFilter* tls = transport_->tls();
  if (tls != nullptr && !tls->established())
    return fail_tls(tls->failure() != nullptr ? tls->failure() : "the peer hung up");
  close();
}

bool Handshake::read_proxy_header() {
  const ProxyHeader header = parse_proxy_header(unread_);
  if (header.status == ProxyHeader::Status::Incomplete) return false;
  if (header.status == ProxyHeader::Status::Invalid) {
    spdlog::log(port_.log_level(), "closing {}: its PROXY header is invalid", transport_->peer());
    close();
    return false;
  }
  unread_.erase(0, header.size);
  step_ = port_.tls() != nullptr ? Step::TlsRecord : Step::Protocol;
  if (!header.client) return true;
  transport_->set_peer_address(*header.client);
  return admit(Hop::Forwarded);
}

bool Handshake::admit(Hop hop) {
  admitted_ = port_.admit(transport_->peer_address(), hop);
  const Error* error = std::get_if<Error>(&*admitted_);
  if (error == nullptr || port_.may_explain_refusal()) return true;
  // Too many refusals: close without detecting the protocol. Send a native error frame, unless the port uses
  // TLS.
  close(port_.tls() == nullptr ? std::optional(*error) : std::nullopt);
  return false;
}

void Handshake::start_tls() {
  if (unread_.size() < kTlsStart.size() && (unread_[0] == kTlsStart[0] || may_be_http(unread_))) return;
  if (unread_.starts_with(kTlsStart)) {
    step_ = Step::Protocol;
    return transport_->add_tls(port_.tls()->context(), std::exchange(unread_, {}));
  }
  // A browser is redirected to https.
  if (port_.serves_web() && may_be_http(unread_)) return detect_protocol();
  transport_->send(
      error_frame({pb::ERROR_CODE_WRONG_VERSION, "This server takes only TLS: connect with --tls."},
                  ErrorEffect::Closed));
  fail_tls("the peer does not speak TLS");
}

void Handshake::detect_protocol() {
  if (port_.serves_web() && may_be_http(unread_)) {
    if (unread_.size() < 2) return;
    port_.serve_http(transport_, std::move(admitted_), unread_);
    return finish();
  }
  if (!admitted_) admitted_ = port_.admit(transport_->peer_address(), Hop::Direct);
  if (const Error* error = std::get_if<Error>(&*admitted_)) return close(*error);
  port_.start_session(*transport_, std::get<ConnectionSlot>(std::move(*admitted_)), Carrier::Native, unread_);
  finish();
}

void Handshake::on_timeout() {
  if (port_.tls() != nullptr && (transport_->tls() == nullptr || !transport_->tls()->established()))
    return fail_tls("it took over 5 seconds");
  if (const Error* error = admitted_ ? std::get_if<Error>(&*admitted_) : nullptr) return close(*error);
  // Browsers open spare connections, and would take an error frame for the reply to their next request.
  if (port_.serves_web()) return close();
  close(port_.admission().rejections().reject(RejectReason::Timeout, pb::ERROR_CODE_TIMEOUT,
                                              "No hello came within 5 seconds."));
}

void Handshake::close(const std::optional<Error>& error) {
  port_.close_connection(transport_, error);
  finish();
}

// This may destroy the handshake.
void Handshake::finish() {
  step_ = Step::Done;
  list_.erase(position_);
}

}  // namespace snakepit::server
