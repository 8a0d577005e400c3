// Admission control: connection limits, quotas for each address, passwords and bans. Any thread may call it.
// Its lock is taken for a connection, a new name or room, or a download, and never for a turn or a tick.
#pragma once

#include <mutex>
#include <unordered_map>
#include <variant>

#include "common/base/rate_limiter.hpp"
#include "server/runtime/rejections.hpp"
#include "server/session/ban_list.hpp"
#include "server/session/client_address.hpp"
#include "server/session/policy.hpp"

namespace snakepit::server {

// What an address may do only at a limited rate.
enum class Quota : std::uint8_t {
  Connects,
  NewNames,
  NewRooms,
  DownloadBytes,
  ScriptBytes,
  SharedMaps,
  ServerPassword,
  RoomPassword,    // For each room.
  AccountChanges,  // For each player.
  PlayersCodes,    // Wrong codes, for each player.
  Codes,
  Violations
};

// Loopback is exempt from the limits for each address only if no proxy stands between it and the client.
enum class Hop : std::uint8_t { Direct, Forwarded };

struct AddressUsage {
  int connections = 0;  // Not counting those with the load token.
  int past_hello = 0;   // Of `connections`.
  int with_load_token = 0;
  std::array<RateLimiter, static_cast<std::size_t>(Quota::Violations) + 1> quotas{};  // By Quota.
};

struct UsageTable {
  using Addresses = std::unordered_map<std::string, AddressUsage>;

  std::mutex mutex;
  Addresses addresses;
  int connections = 0;
};

// Counts one connection against the limits until it is destroyed. It may outlive Admission.
class ConnectionSlot {
 public:
  ConnectionSlot(ConnectionSlot&& other) noexcept = default;
  ConnectionSlot& operator=(ConnectionSlot&& other) noexcept;
  ~ConnectionSlot();

  ClientAddress address() const;

 private:
  friend class Admission;
  enum class Stage : std::uint8_t { BeforeHello, PastHello, WithLoadToken };

  ConnectionSlot(std::shared_ptr<UsageTable> table, UsageTable::Addresses::value_type& entry)
      : table_(std::move(table)), entry_(&entry) {}

  std::shared_ptr<UsageTable> table_;
  UsageTable::Addresses::value_type* entry_;
  Stage stage_ = Stage::BeforeHello;
};

// Every Error that it returns has been counted in Rejections.
class Admission {
 public:
  Admission(const Policy& policy, Rejections& rejections) : policy_(policy), rejections_(rejections) {}

  // For a new connection, before any handshake.
  std::variant<ConnectionSlot, Error> admit(std::string_view ip, Time now, Hop hop = Hop::Direct);
  // For a connection that turns out to be another node's.
  void refund_connect(const ConnectionSlot& slot);
  std::optional<Error> check_hello(ConnectionSlot& slot, const pb::Hello& hello, Time now);
  std::optional<Error> check_ban(const std::string& player);
  // For the new name of a player, room, map or league.
  std::optional<Error> check_words(std::string_view name, pb::ErrorCode code = pb::ERROR_CODE_BAD_SETTINGS);
  // `given` is empty if the client sent no password.
  std::optional<Error> check_room_password(const ClientAddress& client, const std::string& room,
                                           const std::string& given, const std::string& right, Time now);
  // For a rename, a new code or a report, each of which waits for the disk.
  std::optional<Error> charge_account_change(PlayerId player, Time now);
  // Before a code is looked up. A right one is refunded.
  std::optional<Error> charge_code_try(const ClientAddress& client, PlayerId player, Time now);
  void refund_code_try(const ClientAddress& client, PlayerId player, Time now);
  std::optional<Error> spend(const ClientAddress& client, Quota quota, Time now, std::int64_t amount = 1);

  // Counts a flood or a malformed message. Returns whether this address has sent many of them lately.
  bool note_violation(const ConnectionSlot& slot, Time now);

  BanList& bans() { return bans_; }
  Rejections& rejections() { return rejections_; }
  const std::vector<std::string>& public_names() const { return policy_.public_names; }
  const Limits& limits() const { return policy_.limits; }
  int connections() const;

 private:
  Error too_many_from_address();
  // These need the table's mutex held.
  UsageTable::Addresses::value_type& entry_of(const std::string& key, Time now);
  RateLimiter& limiter_of(const std::string& key, Quota quota, Time now) {
    return entry_of(key, now).second.quotas[static_cast<std::size_t>(quota)];
  }
  std::optional<Error> charge(AddressUsage& usage, Quota quota, Time now, std::int64_t amount);
  std::optional<Error> check_secret(AddressUsage& usage, Quota tries, std::string_view given,
                                    std::string_view right, const char* what, Time now);

  const Policy& policy_;
  Rejections& rejections_;
  BanList bans_;
  std::shared_ptr<UsageTable> table_ = std::make_shared<UsageTable>();
  Time next_sweep_;
};

}  // namespace snakepit::server
