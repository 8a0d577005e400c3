// Players, their names and what signs them in. Names that have the same name_key() are one name.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/base/time.hpp"
#include "server/runtime/ids.hpp"

namespace snakepit::server {

// From a hash, so that stored rooms of format 1, which know players only by name, can be read without a
// query: a player of those releases has the id of its name.
PlayerId player_id_from(std::string_view seed);

struct Credential {
  // "ed25519:" and a public key, "device:" and the digest of a token, or, in stores of the first release, the
  // 32 bytes of a secret's digest.
  std::string value;
  Seconds unused_for{0};
};

struct StoredPlayer : NamedPlayer {
  std::vector<Credential> credentials;
};

// One transaction. Each call throws StoreError if the store fails.
class PlayerTable {
 public:
  virtual ~PlayerTable() = default;

  virtual std::optional<StoredPlayer> with_id(PlayerId player) = 0;
  virtual std::optional<StoredPlayer> named(const std::string& name) = 0;
  // 0 if there is none.
  virtual PlayerId holder_of(const std::string& credential) = 0;

  // These two return false if another player has the id or the name, or had the id and was erased.
  virtual bool add(const NamedPlayer& player, bool lapses) = 0;
  virtual bool rename(const NamedPlayer& player) = 0;

  // Adds it, or marks it as used, which puts off a lapse. A player keeps the 100 of each kind that were used
  // last.
  virtual void use_credential(PlayerId player, const std::string& credential) = 0;
  virtual void remove_credential(PlayerId player, const std::string& credential) = 0;

  // A player has one code at a time.
  virtual void set_code(PlayerId player, const std::string& code_digest, Seconds lifetime) = 0;
  // Deletes the code, and returns its player. 0 if it is unknown or has expired.
  virtual PlayerId take_code(const std::string& code_digest) = 0;

  // For the operator. `line` is empty if the name is what is reported. Returns false if the reporter has too
  // many reports that the operator has yet to see to.
  virtual bool add_report(PlayerId player, PlayerId reporter, const std::string& line) = 0;
};

// When a transaction reaches the disk.
enum class Flush : std::uint8_t { Now, WithNextCommit };

class Sql;
// One transaction, for the functions of server/store/sql. It gets the store's time.
using TableWork = std::function<void(Sql&, std::chrono::system_clock::time_point)>;

class Tables {
 public:
  virtual ~Tables() = default;
  virtual void with_tables(const TableWork& body, Flush flush) = 0;
};

// What a server keeps even with --no-store, though only in memory.
class PlayerStore : public Tables {
 public:
  virtual void with_players(const std::function<void(PlayerTable&)>& body, Flush flush) = 0;
};

}  // namespace snakepit::server
