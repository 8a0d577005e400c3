// Signs players in, renames them, and brings them to new devices. Any thread may call it, and callbacks run
// on the store's thread.
#pragma once

#include <variant>

#include "server/session/admission.hpp"
#include "server/store/store_reader.hpp"

namespace snakepit::server {

// From a client that has proved that it holds `public_key`. See Hello in wire.proto.
struct SignIn {
  NamedPlayer wanted;
  std::string public_key;
  std::string transcript;  // What the Proof covers.
  std::string secret_mac;  // Not yet verified: only the name's stored digest can do that.
  std::string device;
  bool made_up = false;
  ClientAddress client;
};

class Accounts {
 public:
  template <typename Value>
  using Outcome = std::variant<Value, Error>;
  template <typename Value>
  using Done = std::function<void(Outcome<Value>)>;

  Accounts(PlayerStore& store, StoreReader& queue, Admission& admission, const Executor& clock)
      : store_(store), queue_(queue), admission_(admission), clock_(clock) {}

  void sign_in(SignIn request, Done<NamedPlayer> done);
  void rename(PlayerId player, const std::string& name, Done<NamedPlayer> done);
  void new_code(PlayerId player, Seconds lifetime, Done<pb::Code> done);
  // Adds the key to the player that the code is for. `asker` is who the client is signed in as.
  void redeem(const std::string& code, std::string public_key, PlayerId asker, ClientAddress client,
              Done<NamedPlayer> done);

  // Stores it for the operator. The caller has checked its MAC.
  void report(pb::Report report, PlayerId reporter, Done<pb::Notice> done);

  // These two give the id 0 if nobody has the name.
  // Who has this name, or else one that looks the same.
  void find(std::string name, Done<NamedPlayer> done);
  // Frees the name. Its player keeps everything else, under a numbered name, which is the result.
  void release(std::string name, Done<NamedPlayer> done);

  // Set it before any call.
  std::function<void(const NamedPlayer&)> on_renamed;

 private:
  template <typename Value, typename Body>
  void transact(Flush flush, Body body, Done<Value> done);
  Done<NamedPlayer> announcing(Done<NamedPlayer> done);
  Outcome<NamedPlayer> sign_in_by_name(PlayerTable& players, const SignIn& request);
  std::optional<Error> check_new_name(PlayerTable& players, const NamedPlayer& wanted);
  Error name_taken(const std::string& name);

  PlayerStore& store_;
  StoreReader& queue_;
  Admission& admission_;
  const Executor& clock_;
};

}  // namespace snakepit::server
