// Who gets in: connection limits, allowances for each address, passwords and bans. Any thread may call it.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <variant>

#include "records.pb.h"
#include "server/runtime/outbox.hpp"
#include "server/session/policy.hpp"

namespace snakepit::server {

// Why a connection or a request was turned away.
enum class RejectReason : std::uint8_t {
  Connections,
  AddressConnections,
  Banned,
  Handshake,
  WrongPassword,
  PasswordTries,
  NewNames,
  NewRooms,
  Rooms,
  RoomMemory,
  RoomWork,
  Downloads,
  Flood,
  Malformed,
  Timeout,
  Name,
  StoreAway,
  StoreBusy,
};
constexpr std::array kRejectReasonNames{
    "connections", "address_connections", "banned",  "handshake",   "wrong_password", "password_tries",
    "new_names",   "new_rooms",           "rooms",   "room_memory", "room_work",      "downloads",
    "flood",       "malformed",           "timeout", "name",        "store_away",     "store_busy"};
static_assert(kRejectReasonNames.size() == static_cast<std::size_t>(RejectReason::StoreBusy) + 1);

constexpr const char* kBanned = "You are banned from this server.";

// What counts as one address: an IPv4 address, or an IPv6 /64 such as "2001:db8::/64", which it also takes.
// Nothing if the text is no IP address.
std::optional<std::string> origin_of(std::string_view ip);

struct Caller {
  std::string origin;
  bool exempt = false;  // From the limits for each address, but not from the wait after wrong passwords.
};

// What an address may do only so often. Each fills again at an even rate.
enum class Quota : std::uint8_t { Dials, NewNames, NewRooms, Downloads, ServerPassword, RoomPassword };

class Admission {
  struct Record {
    int connections = 0;  // Less those with the load token.
    int greeted = 0;      // Of those.
    int with_token = 0;
    std::array<Time, 6> spent_until{};  // By Quota.
  };
  using Records = std::unordered_map<std::string, Record>;

 public:
  // One connection's place, until it is destroyed. It may outlive the gate.
  class Pass;

  explicit Admission(const Policy& policy);

  // Every refusal from these has been counted.

  // As soon as a connection is accepted, before any handshake.
  std::variant<Pass, Error> admit(std::string_view ip, Time now);
  std::optional<Error> greet(Pass& pass, const pb::Hello& hello, Time now);
  std::optional<Error> spend(const Caller& caller, Quota allowance, Time now, std::int64_t amount = 1);
  // For a ban that came while the name was being looked up.
  std::optional<Error> check_ban(const std::string& name);
  // For a private room. Both are as password_digest() makes them.
  std::optional<Error> unlock(const Caller& caller, const std::string& key, const std::string& lock,
                              Time now);
  Error refuse(RejectReason cause, pb::ErrorCode code, std::string sentence);

  // Makes or lifts a ban, and ignores other orders. Returns whether that changed anything.
  bool obey(const saved::Order& order);
  void replace_bans(const std::vector<saved::Order>& bans);
  std::vector<saved::Order> bans() const;

  void count(RejectReason cause) { ++rebuffs_[static_cast<std::size_t>(cause)]; }
  std::int64_t counted(RejectReason cause) const { return rebuffs_[static_cast<std::size_t>(cause)]; }
  int connections() const;

 private:
  struct Book {
    std::mutex mutex;
    Records records;
    int connections = 0;
  };
  using BanKey = std::pair<saved::Order::Kind, std::string>;

  // These need the mutex held.
  Records::value_type& record_of(const std::string& origin, Time now);
  std::optional<Error> charge(Record& record, Quota allowance, Time now, std::int64_t amount);
  std::optional<Error> check_secret(Record& record, Quota tries, std::string_view given,
                                    std::string_view right, const char* what, Time now);

  const Policy& policy_;
  std::shared_ptr<Book> book_ = std::make_shared<Book>();
  Time next_sweep_;
  std::map<BanKey, saved::Order> bans_;
  std::array<std::atomic<std::int64_t>, kRejectReasonNames.size()> rebuffs_{};
};

class Admission::Pass {
 public:
  Pass(Pass&& other) noexcept = default;
  Pass& operator=(Pass&& other) noexcept;
  ~Pass();

  Caller caller() const { return {record_->first, exempt_}; }

 private:
  friend class Admission;
  Pass(std::shared_ptr<Book> book, Records::value_type& record, bool exempt)
      : book_(std::move(book)), record_(&record), exempt_(exempt) {}

  std::shared_ptr<Book> book_;
  Records::value_type* record_;
  bool exempt_;
  bool greeted_ = false;
  bool with_token_ = false;
};

}  // namespace snakepit::server
