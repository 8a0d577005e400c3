// An App's connection to a server: where and as whom it connects, the session, and a limit on its request
// rate.
#pragma once

#include <map>

#include "client/session/session.hpp"
#include "client/ui/options.hpp"
#include "client/ui/second_player.hpp"
#include "common/base/rate_limiter.hpp"

namespace snakepit::client {

class ServerLink {
 public:
  // The rate-limit cost of a request that the server counts as heavy.
  static constexpr int kHeavy = 10;

  // What the user typed since the last Welcome. It decides which screen follows a failure.
  struct Typed {
    bool address = false;
    bool password = false;
  };

  explicit ServerLink(const AppOptions& options) : options_(options) {}
  ~ServerLink();

  std::function<void(const pb::ServerMessage&, const Arrival&)> on_message;

  // These set up the next connect(). The first two throw if the profile or a certificate cannot be read.
  void configure(const Launch& launch);
  void enter_address(std::string_view text, std::optional<bool> tls);
  // Leaves the present server first. Throws std::runtime_error if the new one does not start.
  void start_local_server(bool hosting);
  void enter_password(std::string password);
  // For a server that does not know this profile yet. One that does is asked for the same player as before.
  void set_default_name(std::string name) { name_ = std::move(name); }
  // Signs in under this name, which may be another player of the same secret.
  void choose_name(std::string name);
  // Signs in under a made-up name, only to redeem this one-time code.
  void enter_code(std::string code) { code_ = std::move(code); }
  // The player that a code has led to.
  void become(const pb::Identity& player);

  void connect();
  // Drops a session that has ended.
  Typed disconnect();
  // Saves the player, the server and its TLS setting. Throws std::runtime_error if the profile is not
  // writable.
  void remember();

  // Takes `cost` from the rate limit, which keeps a held or pasted key from being refused as a flood.
  bool allow(int cost = 1);
  // False if the link is down or the rate limit is reached.
  bool send(const pb::ClientMessage& request, int cost = 1);
  bool set_paused(bool paused);
  // False if an earlier Join awaits its answer, or the rate limit is reached.
  bool join(const pb::Join& request);
  // The Join that awaits an answer, which this clears.
  std::optional<pb::Join> take_pending_join() { return std::exchange(pending_join_, std::nullopt); }
  // The room of a link that was given to enter_address(), which this clears.
  std::optional<pb::Join> take_linked_room() { return std::exchange(linked_room_, std::nullopt); }
  void leave();
  void add_second_player(std::string name) {
    second_ = std::make_unique<SecondPlayer>(options_, server_, *session_, std::move(name));
  }
  void drop_second_player() { second_.reset(); }

  // The replay whose ghost a link has challenged you to race, or 0.
  std::uint64_t challenge() const { return challenge_; }
  const std::string& name() const { return name_; }
  // Empty unless this connection is only for redeeming it.
  const std::string& code() const { return code_; }
  bool guest() const { return guest_; }
  const Destination& server() const { return server_; }
  Session* session() const { return session_.get(); }
  SecondPlayer* second_player() const { return second_.get(); }
  // The session of each player at this program.
  std::vector<Session*> players() const;
  const std::optional<LocalServer>& local_server() const { return local_; }
  // Leads others into the room. Empty if the server has no web client.
  std::string invite_link() const;
  // A page of the web client, such as "daily", for others. Empty if the server has none.
  std::string link_to(const std::string& path) const;
  // Whether that link works only on this machine.
  bool invite_is_local() const;
  const pb::Welcome& welcome() const { return session_->welcome(); }
  bool online() const { return session_ && session_->link() == Link::Online; }
  // How many connections of this session the server has welcomed.
  int welcomes() const { return welcomes_; }

 private:
  void leave_and_close();
  std::string player_key() const;
  pb::Identity known_player() const;
  Identity next_identity();
  void set_server(const ServerUrl& url, Access access);
  Access with_saved_tls(const Address& address, Access access) const;

  const AppOptions& options_;
  std::string name_;
  bool name_is_chosen_ = false;
  std::string code_;
  std::map<std::string, pb::Identity> players_;  // Of this run, by player_key().
  std::string secret_;
  bool guest_ = false;
  bool tries_derived_secret_ = false;
  Access access_;
  Destination server_;
  Typed typed_;
  std::optional<LocalServer> local_;  // Declared before the connections, so that it outlives them.
  std::unique_ptr<Session> session_;
  std::shared_ptr<void> connection_;
  std::unique_ptr<SecondPlayer> second_;
  int welcomes_ = 0;
  std::uint64_t challenge_ = 0;
  RateLimiter limiter_;
  std::optional<pb::Join> pending_join_;
  std::optional<pb::Join> linked_room_;
};

// Such as "guest-3fa9c1".
std::string made_up_name();

// The answer to a query. It is requested once, and again after refresh() or a reconnection.
template <typename Answer>
class Fetch {
 public:
  std::optional<Answer> answer;

  // Call on each update while the answer is needed. Returns whether it sent the query.
  bool poll(ServerLink& link, const pb::ClientMessage& query) {
    if (sent_on_ == link.welcomes() || !link.send(query, ServerLink::kHeavy)) return false;
    sent_on_ = link.welcomes();
    return true;
  }
  // Keeps the old answer until the new one arrives.
  void refresh() { sent_on_.reset(); }

 private:
  std::optional<int> sent_on_;  // The connection that the query went out on.
};

}  // namespace snakepit::client
