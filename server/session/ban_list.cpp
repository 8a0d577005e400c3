#include "server/session/ban_list.hpp"

#include "common/base/text.hpp"

namespace snakepit::server {

using saved::AdminCommand;

bool BanList::has_player(const std::string& name) const {
  return contains({AdminCommand::KIND_BAN, name_key(name)});
}

bool BanList::has_address(const std::string& address_key) const {
  return contains({AdminCommand::KIND_BAN_ADDRESS, address_key});
}

std::vector<AdminCommand> BanList::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<AdminCommand> bans;
  bans.reserve(bans_.size());
  for (const auto& ban : bans_) bans.push_back(ban.second);
  return bans;
}

bool BanList::apply(const AdminCommand& command) {
  const std::string& subject = command.subject();
  const std::lock_guard lock(mutex_);
  switch (command.kind()) {
    case AdminCommand::KIND_BAN:
      return bans_.try_emplace({AdminCommand::KIND_BAN, name_key(subject)}, command).second;
    case AdminCommand::KIND_UNBAN: return bans_.erase({AdminCommand::KIND_BAN, name_key(subject)}) > 0;
    case AdminCommand::KIND_BAN_ADDRESS:
      return bans_.try_emplace({AdminCommand::KIND_BAN_ADDRESS, subject}, command).second;
    case AdminCommand::KIND_UNBAN_ADDRESS: return bans_.erase({AdminCommand::KIND_BAN_ADDRESS, subject}) > 0;
    default: return false;
  }
}

void BanList::replace(const std::vector<AdminCommand>& bans) {
  BanList fresh;
  for (const AdminCommand& ban : bans) fresh.apply(ban);
  const std::lock_guard lock(mutex_);
  bans_ = std::move(fresh.bans_);
}

bool BanList::contains(const Key& key) const {
  const std::lock_guard lock(mutex_);
  return bans_.contains(key);
}

}  // namespace snakepit::server
