#include "server/session/admission.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kRecordSweepPeriod = Seconds(60);
// Past this many addresses, those with no connection are forgotten, and so forgiven.
constexpr std::size_t kMaxIdleRecords = 100'000;
// Enough for a class's typing errors. After those, one try each kWrongPasswordCost.
constexpr int kFreeWrongPasswords = 20;
constexpr Duration kWrongPasswordCost = Seconds(6);

struct Terms {
  std::int64_t most;
  Duration period;
  RejectReason cause;
  std::string message;
};

Terms terms_of(Quota allowance, const Limits& limits) {
  // Enough for every connection of an address to try several nodes after a failure.
  constexpr std::int64_t kDialsForEachConnection = 8;
  if (allowance == Quota::Dials) {
    return {kDialsForEachConnection * limits.connections_per_address, Seconds(10),
            RejectReason::AddressConnections, "Your address is connecting too often. Try again in a moment."};
  }
  if (allowance == Quota::NewNames) {
    return {limits.new_names_per_hour, std::chrono::hours(1), RejectReason::NewNames,
            fmt::format("Your address has taken its {} new names for this hour. Use one of those, or wait.",
                        limits.new_names_per_hour)};
  }
  if (allowance == Quota::NewRooms) {
    return {
        limits.new_rooms_per_minute, Seconds(60), RejectReason::NewRooms,
        fmt::format("Your address has opened its {} rooms for this minute. Join one that is open, or wait.",
                    limits.new_rooms_per_minute)};
  }
  return {std::int64_t{limits.download_mb_per_minute} << 20, Seconds(60), RejectReason::Downloads,
          fmt::format("Your address has downloaded its {} MiB for this minute. Try again soon.",
                      limits.download_mb_per_minute)};
}

std::string crowded_address(const Limits& limits) {
  return fmt::format("The server takes at most {} connections from one address.",
                     limits.connections_per_address);
}

std::optional<in6_addr> parse_ip(std::string_view text) {
  if (text.ends_with("/64") && text.find(':') != std::string_view::npos) text.remove_suffix(3);
  const std::string ip(text.substr(0, text.find('%')));
  in6_addr address{};
  const bool parsed =
      ip.find('\0') == std::string::npos &&
      inet_pton(AF_INET6, (ip.find(':') == std::string::npos ? "::ffff:" + ip : ip).c_str(), &address) == 1 &&
      ip.find_first_of(".:") != std::string::npos;
  return parsed ? std::optional(address) : std::nullopt;
}

bool is_loopback(const std::string& origin) { return origin.starts_with("127.") || origin == "::1"; }

}  // namespace

std::optional<std::string> origin_of(std::string_view ip) {
  std::optional<in6_addr> address = parse_ip(ip);
  if (!address) return std::nullopt;
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (IN6_IS_ADDR_V4MAPPED(&*address))
    return inet_ntop(AF_INET, &address->s6_addr[12], text.data(), text.size());
  if (IN6_IS_ADDR_LOOPBACK(&*address)) return "::1";
  std::fill_n(&address->s6_addr[8], 8, 0);
  return std::string(inet_ntop(AF_INET6, &*address, text.data(), text.size())) + "/64";
}

Admission::Admission(const Policy& policy) : policy_(policy) {}

std::variant<Admission::Pass, Error> Admission::admit(std::string_view ip, Time now) {
  const std::string origin = origin_of(ip).value_or("unknown");
  const bool exempt = is_loopback(origin);
  const std::lock_guard lock(book_->mutex);
  if (bans_.contains({saved::Order::KIND_BAN_ADDRESS, origin}))
    return refuse(RejectReason::Banned, pb::ERROR_CODE_BANNED, "Your address is banned from this server.");
  if (book_->connections >= policy_.limits.connections)
    return refuse(RejectReason::Connections, pb::ERROR_CODE_UNAVAILABLE,
                  "The server is full. Try again later.");
  Records::value_type& entry = record_of(origin, now);
  // The token comes only with the Hello. Where one has been shown, the rest are judged at theirs.
  if (!exempt && entry.second.with_token == 0) {
    if (entry.second.connections >= policy_.limits.connections_per_address)
      return refuse(RejectReason::AddressConnections, pb::ERROR_CODE_UNAVAILABLE,
                    crowded_address(policy_.limits));
    if (std::optional<Error> refusal = charge(entry.second, Quota::Dials, now, 1)) return *refusal;
  }
  ++book_->connections;
  ++entry.second.connections;
  return Pass(book_, entry, exempt);
}

std::optional<Error> Admission::greet(Pass& pass, const pb::Hello& hello, Time now) {
  const std::string name = name_key(hello.name());
  const std::lock_guard lock(book_->mutex);
  Record& record = pass.record_->second;
  const bool claims_no_name = hello.kind() == pb::PLAYER_KIND_LOAD || hello.name().empty();
  if (claims_no_name && !hello.load_token().empty() && !policy_.load_token.empty()) {
    if (auto refusal = check_secret(record, Quota::ServerPassword, hello.load_token(), policy_.load_token,
                                    "load token", now))
      return refusal;
    --record.connections;
    ++record.with_token;
    pass.with_token_ = pass.exempt_ = true;
    return std::nullopt;
  }
  if (!policy_.password.empty() && hello.password().empty())
    return refuse(RejectReason::WrongPassword, pb::ERROR_CODE_WRONG_PASSWORD,
                  "This server needs a password.");
  if (!policy_.password.empty()) {
    if (auto refusal =
            check_secret(record, Quota::ServerPassword, hello.password(), policy_.password, "password", now))
      return refusal;
  }
  if (bans_.contains({saved::Order::KIND_BAN_ADDRESS, pass.record_->first}) ||
      (!claims_no_name && bans_.contains({saved::Order::KIND_BAN, name})))
    return refuse(RejectReason::Banned, pb::ERROR_CODE_BANNED, kBanned);
  if (!pass.exempt_ && record.greeted >= policy_.limits.connections_per_address)
    return refuse(RejectReason::AddressConnections, pb::ERROR_CODE_UNAVAILABLE,
                  crowded_address(policy_.limits));
  ++record.greeted;
  pass.greeted_ = true;
  return std::nullopt;
}

std::optional<Error> Admission::spend(const Caller& caller, Quota allowance, Time now, std::int64_t amount) {
  if (caller.exempt) return std::nullopt;
  const std::lock_guard lock(book_->mutex);
  return charge(record_of(caller.origin, now).second, allowance, now, amount);
}

std::optional<Error> Admission::check_ban(const std::string& name) {
  const BanKey key{saved::Order::KIND_BAN, name_key(name)};
  const std::lock_guard lock(book_->mutex);
  return bans_.contains(key) ? std::optional(refuse(RejectReason::Banned, pb::ERROR_CODE_BANNED, kBanned))
                             : std::nullopt;
}

std::optional<Error> Admission::charge(Record& record, Quota allowance, Time now, std::int64_t amount) {
  Terms terms = terms_of(allowance, policy_.limits);
  Time& spent_until = record.spent_until[static_cast<std::size_t>(allowance)];
  const Time after = std::max(spent_until, now) + terms.period * amount / terms.most;
  if (after > now + terms.period)
    return refuse(terms.cause, pb::ERROR_CODE_UNAVAILABLE, std::move(terms.message));
  spent_until = after;
  return std::nullopt;
}

std::optional<Error> Admission::unlock(const Caller& caller, const std::string& key, const std::string& lock,
                                       Time now) {
  if (key.empty())
    return refuse(RejectReason::WrongPassword, pb::ERROR_CODE_WRONG_PASSWORD,
                  "That room is private: it needs a password.");
  const std::lock_guard guard(book_->mutex);
  return check_secret(record_of(caller.origin, now).second, Quota::RoomPassword, key, lock, "room password",
                      now);
}

Error Admission::refuse(RejectReason cause, pb::ErrorCode code, std::string sentence) {
  count(cause);
  return {code, std::move(sentence)};
}

bool Admission::obey(const saved::Order& order) {
  const std::lock_guard lock(book_->mutex);
  switch (order.kind()) {
    case saved::Order::KIND_BAN:
      return bans_.try_emplace({order.kind(), name_key(order.subject())}, order).second;
    case saved::Order::KIND_UNBAN:
      return bans_.erase({saved::Order::KIND_BAN, name_key(order.subject())}) > 0;
    case saved::Order::KIND_BAN_ADDRESS:
      return bans_.try_emplace({order.kind(), order.subject()}, order).second;
    case saved::Order::KIND_UNBAN_ADDRESS:
      return bans_.erase({saved::Order::KIND_BAN_ADDRESS, order.subject()}) > 0;
    default: return false;
  }
}

void Admission::replace_bans(const std::vector<saved::Order>& bans) {
  Admission fresh(policy_);
  for (const saved::Order& ban : bans) fresh.obey(ban);
  const std::lock_guard lock(book_->mutex);
  bans_ = std::move(fresh.bans_);
}

std::vector<saved::Order> Admission::bans() const {
  const std::lock_guard lock(book_->mutex);
  std::vector<saved::Order> all;
  all.reserve(bans_.size());
  for (const auto& ban : bans_) all.push_back(ban.second);
  return all;
}

int Admission::connections() const {
  const std::lock_guard lock(book_->mutex);
  return book_->connections;
}

Admission::Records::value_type& Admission::record_of(const std::string& origin, Time now) {
  const bool too_many = book_->records.size() >= kMaxIdleRecords + book_->connections;
  if (too_many || now >= next_sweep_) {
    next_sweep_ = now + kRecordSweepPeriod;
    std::erase_if(book_->records, [&](const Records::value_type& entry) {
      const Record& record = entry.second;
      return record.connections + record.with_token == 0 &&
             (too_many || *std::max_element(record.spent_until.begin(), record.spent_until.end()) <= now);
    });
  }
  return *book_->records.try_emplace(origin).first;
}

// An address that must wait is not told whether it was right, or more connections would mean more tries.
std::optional<Error> Admission::check_secret(Record& record, Quota tries, std::string_view given,
                                             std::string_view right, const char* what, Time now) {
  Time& spent_until = record.spent_until[static_cast<std::size_t>(tries)];
  const Duration wait = spent_until - now - (kFreeWrongPasswords - 1) * kWrongPasswordCost;
  if (wait > Duration::zero()) {
    return refuse(RejectReason::PasswordTries, pb::ERROR_CODE_UNAVAILABLE,
                  fmt::format("Too many wrong passwords have come from your address. Try again in {} s.",
                              std::chrono::ceil<Seconds>(wait).count()));
  }
  if (same_secret(given, right)) return std::nullopt;
  spent_until = std::max(spent_until, now) + kWrongPasswordCost;
  return refuse(RejectReason::WrongPassword, pb::ERROR_CODE_WRONG_PASSWORD,
                fmt::format("That {} is wrong.", what));
}

Admission::Pass& Admission::Pass::operator=(Pass&& other) noexcept {
  std::swap(book_, other.book_);
  std::swap(record_, other.record_);
  std::swap(exempt_, other.exempt_);
  std::swap(greeted_, other.greeted_);
  std::swap(with_token_, other.with_token_);
  return *this;
}

Admission::Pass::~Pass() {
  if (!book_) return;
  const std::lock_guard lock(book_->mutex);
  --book_->connections;
  --(with_token_ ? record_->second.with_token : record_->second.connections);
  if (greeted_) --record_->second.greeted;
}

}  // namespace snakepit::server
