#include "server/net/handshakes.hpp"

#include <spdlog/spdlog.h>

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxHandshakes = 512;
constexpr Duration kHandshakeLimit = Seconds(5);
// When there is no room, one that has taken this long gives up its place.
constexpr Duration kSlowHandshake = Seconds(1);

// A handshake record, of version 3.x. A Hello frame of 22 bytes shares only the first byte.
constexpr std::string_view kTlsStart = "\x16\x03";

}  // namespace

Handshakes::Handshakes(asio::io_context& context, const TlsCredentials& credentials, Admission& gate,
                       LingeringClose& farewells, Welcome welcome)
    : credentials_(credentials),
      gate_(gate),
      farewells_(farewells),
      welcome_(std::move(welcome)),
      timer_(context) {}

bool Handshakes::make_room() {
  if (attempts_.size() < kMaxHandshakes) return true;
  if (Clock::now() - attempts_.front()->began < kSlowHandshake) return false;
  fail(*attempts_.front(), "it was slow, and others were waiting");
  return true;
}

void Handshakes::begin(Socket socket, std::string peer, Verdict verdict) {
  const Time now = Clock::now();
  if (std::holds_alternative<Error>(verdict) && !refusals_.take({20, Seconds(1)}, now)) return;
  std::error_code gone;  // The first read reports it.
  socket.set_option(asio::ip::tcp::no_delay(true), gone);
  socket.non_blocking(true, gone);
  attempts_.push_back(
      std::make_shared<Attempt>(Attempt{std::move(socket), std::move(peer), std::move(verdict), now}));
  attempts_.back()->place = std::prev(attempts_.end());
  await(*attempts_.back(), Socket::wait_read);
  if (attempts_.size() == 1) await_deadline();
}

void Handshakes::await(Attempt& attempt, Socket::wait_type what) {
  attempt.socket.async_wait(what, [this, weak = std::weak_ptr(*attempt.place)](std::error_code) {
    if (const std::shared_ptr<Attempt> alive = weak.lock()) alive->session ? advance(*alive) : sniff(*alive);
  });
}

void Handshakes::sniff(Attempt& attempt) {
  std::array<char, kTlsStart.size()> start{};
  std::error_code error;
  const std::size_t size = attempt.socket.receive(asio::buffer(start), Socket::message_peek, error);
  if (error == asio::error::would_block) return await(attempt, Socket::wait_read);
  if (error) {
    attempts_.erase(attempt.place);  // Only a probe of the port.
  } else if (kTlsStart.starts_with({start.data(), size})) {
    attempt.session.emplace(credentials_, attempt.socket.native_handle());
    advance(attempt);
  } else {
    farewells_.say(std::move(attempt.socket), error_frame({pb::ERROR_CODE_WRONG_VERSION,
                                                           "This server takes only TLS: connect with --tls."},
                                                          ErrorEffect::Closed));
    fail(attempt, "the peer does not speak TLS");
  }
}

void Handshakes::advance(Attempt& attempt) {
  switch (attempt.session->shake()) {
    case TlsSession::Step::NeedsInput: return await(attempt, Socket::wait_read);
    case TlsSession::Step::NeedsRoom: return await(attempt, Socket::wait_write);
    case TlsSession::Step::Failed: return fail(attempt, attempt.session->failure());
    case TlsSession::Step::Done: return finish(attempt);
  }
}

void Handshakes::finish(Attempt& attempt) {
  if (const Error* refusal = std::get_if<Error>(&attempt.verdict)) {
    const std::string why = attempt.session->seal(error_frame(*refusal, ErrorEffect::Closed));
    farewells_.say(std::move(attempt.socket), why + attempt.session->goodbye());
  } else {
    welcome_(std::move(attempt.socket), std::get<Admission::Pass>(std::move(attempt.verdict)),
             std::move(*attempt.session));
  }
  attempts_.erase(attempt.place);
}

void Handshakes::fail(Attempt& attempt, std::string_view why) {
  // A peer that the gate refused has been counted once already.
  if (std::holds_alternative<Admission::Pass>(attempt.verdict)) gate_.count(RejectReason::Handshake);
  spdlog::log(log_lines_.take({1, Seconds(1), 20}, Clock::now()) ? spdlog::level::info : spdlog::level::debug,
              "no TLS handshake with {}: {}", attempt.peer, why);
  attempts_.erase(attempt.place);
}

void Handshakes::await_deadline() {
  timer_.expires_at(attempts_.front()->began + kHandshakeLimit);
  timer_.async_wait([this](std::error_code cancelled) {
    if (cancelled) return;
    while (!attempts_.empty() && Clock::now() - attempts_.front()->began >= kHandshakeLimit)
      fail(*attempts_.front(), "it took over 5 seconds");
    if (!attempts_.empty()) await_deadline();
  });
}

}  // namespace snakepit::server
