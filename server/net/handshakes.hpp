// TLS handshakes in progress, bounded in time and in number. They run on the door's thread, so they never
// hold up a tick.
#pragma once

#include <list>

#include "common/base/rate_limiter.hpp"
#include "server/net/lingering_close.hpp"

namespace snakepit::server {

// What the gate made of a new connection.
using Verdict = std::variant<Admission::Pass, Error>;

class Handshakes {
 public:
  using Welcome = std::function<void(Socket, Admission::Pass, TlsSession)>;

  // Each handshake uses what `credentials` holds as it begins.
  Handshakes(asio::io_context& context, const TlsCredentials& credentials, Admission& gate,
             LingeringClose& farewells, Welcome welcome);

  // False if there are as many as can be, and none has been slow.
  bool make_room();
  void begin(Socket socket, std::string peer, Verdict verdict);
  void abandon_all() { attempts_.clear(); }

 private:
  struct Attempt {
    Socket socket;
    std::string peer;
    Verdict verdict;
    Time began;
    std::optional<TlsSession> session;  // Not before the first byte, so a silent peer costs little.
    std::list<std::shared_ptr<Attempt>>::iterator place;
  };

  void await(Attempt& attempt, Socket::wait_type what);
  void sniff(Attempt& attempt);
  void advance(Attempt& attempt);
  void finish(Attempt& attempt);
  void fail(Attempt& attempt, std::string_view why);
  void await_deadline();

  const TlsCredentials& credentials_;
  Admission& gate_;
  LingeringClose& farewells_;
  Welcome welcome_;
  asio::steady_timer timer_;
  std::list<std::shared_ptr<Attempt>> attempts_;  // Oldest first.
  // A refusal can be read only after a handshake, which is too dear to give to all who ask.
  RateLimiter refusals_;
  RateLimiter log_lines_;
};

}  // namespace snakepit::server
