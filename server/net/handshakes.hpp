// TLS handshakes in progress, bounded in time and in number. They run on the door's thread, so they never
// hold up a tick.
#pragma once

#include <list>

#include "server/net/farewells.hpp"
#include "server/net/ration.hpp"

namespace snakepit {

// What the gate made of a new connection.
using Verdict = std::variant<Gate::Pass, Refusal>;

class Handshakes {
 public:
  using Welcome = std::function<void(Socket, Gate::Pass, TlsSession)>;

  // Each handshake uses what `credentials` holds as it begins.
  Handshakes(asio::io_context& context, const TlsCredentials& credentials, Gate& gate, Farewells& farewells,
             Welcome welcome);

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
  Gate& gate_;
  Farewells& farewells_;
  Welcome welcome_;
  asio::steady_timer timer_;
  std::list<std::shared_ptr<Attempt>> attempts_;  // Oldest first.
  // A refusal can be read only after a handshake, which is too dear to give to all who ask.
  Ration refusals_{Millis(50), 20};
  Ration log_lines_{Seconds(1), 20};
};

}  // namespace snakepit
