#include "server/session/ban_list.hpp"

#include "common/base/text.hpp"

namespace snakepit::server {

using saved::Order;

bool BanList::has_player(const std::string& name) const {
  return contains({Order::KIND_BAN, name_key(name)});
}

bool BanList::has_address(const std::string& address_key) const {
  return contains({Order::KIND_BAN_ADDRESS, address_key});
}

std::vector<Order> BanList::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<Order> bans;
  bans.reserve(bans_.size());
  for (const auto& ban : bans_) bans.push_back(ban.second);
  return bans;
}

bool BanList::apply(const Order& command) {
  const std::string& subject = command.subject();
  const std::lock_guard lock(mutex_);
  switch (command.kind()) {
    case Order::KIND_BAN: return bans_.try_emplace({Order::KIND_BAN, name_key(subject)}, command).second;
    case Order::KIND_UNBAN: return bans_.erase({Order::KIND_BAN, name_key(subject)}) > 0;
    case Order::KIND_BAN_ADDRESS:
      return bans_.try_emplace({Order::KIND_BAN_ADDRESS, subject}, command).second;
    case Order::KIND_UNBAN_ADDRESS: return bans_.erase({Order::KIND_BAN_ADDRESS, subject}) > 0;
    default: return false;
  }
}

void BanList::replace(const std::vector<Order>& bans) {
  BanList fresh;
  for (const Order& ban : bans) fresh.apply(ban);
  const std::lock_guard lock(mutex_);
  bans_ = std::move(fresh.bans_);
}

bool BanList::contains(const Key& key) const {
  const std::lock_guard lock(mutex_);
  return bans_.contains(key);
}

}  // namespace snakepit::server
