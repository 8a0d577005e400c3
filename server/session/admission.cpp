#include "server/session/admission.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kAddressSweepPeriod = Seconds(60);
// Past this many addresses, those with no connection are dropped from the table, which resets their quotas.
constexpr std::size_t kMaxIdleAddresses = 100'000;
// The burst allows for a whole class's typing errors.
constexpr Rate kWrongPasswordRate{1, Seconds(6), 20};
// One player runs out long before the address, which a whole class may share.
constexpr Rate kWrongCodeRate{1, Seconds(2), 200};
constexpr Rate kAccountChangeRate{1, Seconds(10), 10};
constexpr Rate kScriptByteRate{64 << 20, std::chrono::hours(1)};
constexpr Rate kSharedMapRate{1, Seconds(60), 120};
constexpr Rate kViolationRate{1, Seconds(1), 50};
// Enough for every connection of an address to try several nodes after a failure.
constexpr std::int64_t kConnectsForEachConnection = 8;

// Starts the table's key for a forwarded loopback address, so that local programs do not use up its limits.
constexpr std::string_view kForwardedPrefix = "forwarded ";

struct QuotaRule {
  Rate rate;
  RejectReason reason;
  std::string message;
};

QuotaRule rule_of(Quota quota, const Limits& limits) {
  if (quota == Quota::Connects) {
    return {{kConnectsForEachConnection * limits.connections_per_address, Seconds(10)},
            RejectReason::AddressConnections,
            "Your address is connecting too often. Try again in a moment."};
  }
  if (quota == Quota::ScriptBytes)
    return {kScriptByteRate, RejectReason::Flood,
            "Your address is storing scripts too often. Wait a minute."};
  if (quota == Quota::NewNames) {
    return {{limits.new_names_per_hour, std::chrono::hours(1)},
            RejectReason::NewNames,
            fmt::format("Your address has taken its {} new names for this hour. Use one of those, or wait.",
                        limits.new_names_per_hour)};
  }
  if (quota == Quota::NewRooms) {
    return {
        {limits.new_rooms_per_minute, Seconds(60)},
        RejectReason::NewRooms,
        fmt::format("Your address has opened its {} rooms for this minute. Join one that is open, or wait.",
                    limits.new_rooms_per_minute)};
  }
  if (quota == Quota::SharedMaps)
    return {kSharedMapRate, RejectReason::NewRooms, "Your address is sharing maps too often. Wait a minute."};
  return {{std::int64_t{limits.download_mb_per_minute} << 20, Seconds(60)},
          RejectReason::Downloads,
          fmt::format("Your address has downloaded its {} MiB for this minute. Try again soon.",
                      limits.download_mb_per_minute)};
}

}  // namespace

ConnectionSlot& ConnectionSlot::operator=(ConnectionSlot&& other) noexcept {
  std::swap(table_, other.table_);
  std::swap(entry_, other.entry_);
  std::swap(stage_, other.stage_);
  return *this;
}

ConnectionSlot::~ConnectionSlot() {
  if (!table_) return;
  const std::lock_guard lock(table_->mutex);
  AddressUsage& usage = entry_->second;
  --table_->connections;
  --(stage_ == Stage::WithLoadToken ? usage.with_load_token : usage.connections);
  if (stage_ == Stage::PastHello) --usage.past_hello;
}

ClientAddress ConnectionSlot::address() const {
  const std::string& key = entry_->first;
  return {key.starts_with(kForwardedPrefix) ? key.substr(kForwardedPrefix.size()) : key,
          stage_ == Stage::WithLoadToken || is_loopback(key)};
}

std::variant<ConnectionSlot, Error> Admission::admit(std::string_view ip, Time now, Hop hop) {
  std::string key = address_key(ip).value_or("unknown");
  if (bans_.has_address(key))
    return rejections_.reject(RejectReason::Banned, pb::ERROR_CODE_BANNED,
                              "Your address is banned from this server.");
  if (hop == Hop::Forwarded && is_loopback(key)) key.insert(0, kForwardedPrefix);
  const std::lock_guard lock(table_->mutex);
  if (table_->connections >= limits().connections)
    return rejections_.reject(RejectReason::Connections, pb::ERROR_CODE_UNAVAILABLE,
                              "The server is full. Try again later.");
  auto& entry = entry_of(key, now);
  AddressUsage& usage = entry.second;
  // The load token arrives only with the Hello. Once an address has shown it, check_hello() applies the
  // limit.
  if (!is_loopback(key) && usage.with_load_token == 0) {
    if (usage.connections >= limits().connections_per_address) return too_many_from_address();
    if (std::optional<Error> error = charge(usage, Quota::Connects, now, 1)) return *error;
  }
  ++table_->connections;
  ++usage.connections;
  return ConnectionSlot(table_, entry);
}

void Admission::refund_connect(const ConnectionSlot& slot) {
  const std::lock_guard lock(table_->mutex);
  slot.entry_->second.quotas[static_cast<std::size_t>(Quota::Connects)].refund(
      rule_of(Quota::Connects, limits()).rate, 1);
}

std::optional<Error> Admission::check_hello(ConnectionSlot& slot, const pb::Hello& hello, Time now) {
  const ClientAddress client = slot.address();
  const bool claims_name = hello.kind() != pb::PLAYER_KIND_LOAD && !hello.name().empty();
  const bool banned =
      bans_.has_address(client.key) || (claims_name && hello.player() == 0 && bans_.has_player(hello.name()));
  const std::lock_guard lock(table_->mutex);
  AddressUsage& usage = slot.entry_->second;
  if (!claims_name && !hello.load_token().empty() && !policy_.load_token.empty()) {
    if (auto error = check_secret(usage, Quota::ServerPassword, hello.load_token(), policy_.load_token,
                                  "load token", now))
      return error;
    --usage.connections;
    ++usage.with_load_token;
    slot.stage_ = ConnectionSlot::Stage::WithLoadToken;
    return std::nullopt;
  }
  if (!policy_.password.empty()) {
    if (hello.password().empty())
      return rejections_.reject(RejectReason::WrongPassword, pb::ERROR_CODE_WRONG_PASSWORD,
                                "This server needs a password.");
    if (auto error =
            check_secret(usage, Quota::ServerPassword, hello.password(), policy_.password, "password", now))
      return error;
  }
  if (banned) return rejections_.reject(RejectReason::Banned, pb::ERROR_CODE_BANNED, kBannedMessage);
  if (!client.exempt && usage.past_hello >= limits().connections_per_address) return too_many_from_address();
  ++usage.past_hello;
  slot.stage_ = ConnectionSlot::Stage::PastHello;
  return std::nullopt;
}

std::optional<Error> Admission::check_ban(const std::string& player) {
  if (!bans_.has_player(player)) return std::nullopt;
  return rejections_.reject(RejectReason::Banned, pb::ERROR_CODE_BANNED, kBannedMessage);
}

std::optional<Error> Admission::check_room_password(const ClientAddress& client, const std::string& room,
                                                    const std::string& given, const std::string& right,
                                                    Time now) {
  if (given.empty())
    return rejections_.reject(RejectReason::WrongPassword, pb::ERROR_CODE_WRONG_PASSWORD,
                              "That room is private: it needs a password.");
  const std::lock_guard lock(table_->mutex);
  return check_secret(entry_of(client.key + " room " + name_key(room), now).second, Quota::RoomPassword,
                      given, right, "room password", now);
}

std::optional<Error> Admission::check_words(std::string_view name, pb::ErrorCode code) {
  // A longer one is refused for its length.
  if (name.size() > 3 * kRoomNameLimit.bytes || !policy_.refused_words.refuses(name)) return std::nullopt;
  return rejections_.reject(RejectReason::Name, code, kRefusedNameMessage);
}

std::optional<Error> Admission::charge_account_change(PlayerId player, Time now) {
  const std::lock_guard lock(table_->mutex);
  if (limiter_of(fmt::format("player {}", player), Quota::AccountChanges, now).take(kAccountChangeRate, now))
    return std::nullopt;
  return rejections_.reject(RejectReason::NewNames, pb::ERROR_CODE_UNAVAILABLE,
                            "You are doing that too often. Wait a few seconds.");
}

std::optional<Error> Admission::charge_code_try(const ClientAddress& client, PlayerId player, Time now) {
  const std::lock_guard lock(table_->mutex);
  if (limiter_of(fmt::format("{} player {}", client.key, player), Quota::PlayersCodes, now)
          .take(kWrongPasswordRate, now) &&
      limiter_of(client.key, Quota::Codes, now).take(kWrongCodeRate, now))
    return std::nullopt;
  return rejections_.reject(RejectReason::PasswordTries, pb::ERROR_CODE_UNAVAILABLE,
                            "Too many wrong codes. Try again in a few seconds.");
}

void Admission::refund_code_try(const ClientAddress& client, PlayerId player, Time now) {
  const std::lock_guard lock(table_->mutex);
  limiter_of(fmt::format("{} player {}", client.key, player), Quota::PlayersCodes, now)
      .refund(kWrongPasswordRate, 1);
  limiter_of(client.key, Quota::Codes, now).refund(kWrongCodeRate, 1);
}

std::optional<Error> Admission::spend(const ClientAddress& client, Quota quota, Time now,
                                      std::int64_t amount) {
  if (client.exempt) return std::nullopt;
  const std::lock_guard lock(table_->mutex);
  return charge(entry_of(client.key, now).second, quota, now, amount);
}

bool Admission::note_violation(const ConnectionSlot& slot, Time now) {
  const std::lock_guard lock(table_->mutex);
  return !slot.entry_->second.quotas[static_cast<std::size_t>(Quota::Violations)].take(kViolationRate, now);
}

int Admission::connections() const {
  const std::lock_guard lock(table_->mutex);
  return table_->connections;
}

Error Admission::too_many_from_address() {
  return rejections_.reject(RejectReason::AddressConnections, pb::ERROR_CODE_UNAVAILABLE,
                            fmt::format("The server takes at most {} connections from one address.",
                                        limits().connections_per_address));
}

UsageTable::Addresses::value_type& Admission::entry_of(const std::string& key, Time now) {
  const bool too_many = table_->addresses.size() >= kMaxIdleAddresses + table_->connections;
  if (too_many || now >= next_sweep_) {
    next_sweep_ = now + kAddressSweepPeriod;
    const auto full = [now](const RateLimiter& quota) { return quota.full(now); };
    std::erase_if(table_->addresses, [&](const auto& entry) {
      const AddressUsage& usage = entry.second;
      return usage.connections + usage.with_load_token == 0 &&
             (too_many || std::all_of(usage.quotas.begin(), usage.quotas.end(), full));
    });
  }
  return *table_->addresses.try_emplace(key).first;
}

std::optional<Error> Admission::charge(AddressUsage& usage, Quota quota, Time now, std::int64_t amount) {
  QuotaRule rule = rule_of(quota, limits());
  if (usage.quotas[static_cast<std::size_t>(quota)].take(rule.rate, now, amount)) return std::nullopt;
  return rejections_.reject(rule.reason, pb::ERROR_CODE_UNAVAILABLE, std::move(rule.message));
}

// An address that is out of tries is refused even with the right secret, so that it cannot go on guessing.
std::optional<Error> Admission::check_secret(AddressUsage& usage, Quota tries, std::string_view given,
                                             std::string_view right, const char* what, Time now) {
  RateLimiter& wrong_tries = usage.quotas[static_cast<std::size_t>(tries)];
  if (const Duration wait = wrong_tries.wait(kWrongPasswordRate, now); wait > Duration::zero()) {
    return rejections_.reject(
        RejectReason::PasswordTries, pb::ERROR_CODE_UNAVAILABLE,
        fmt::format("Too many wrong passwords have come from your address. Try again in {} s.",
                    std::chrono::ceil<Seconds>(wait).count()));
  }
  if (same_secret(given, right)) return std::nullopt;
  wrong_tries.take(kWrongPasswordRate, now);
  return rejections_.reject(RejectReason::WrongPassword, pb::ERROR_CODE_WRONG_PASSWORD,
                            fmt::format("That {} is wrong.", what));
}

}  // namespace snakepit::server
