#include "server/room/state/roster.hpp"

#include "common/base/crypto.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxBanned = 256;
constexpr std::array<std::string_view, 12> kHouseBotNames{"Adder", "Boa",    "Cobra", "Krait",
                                                          "Mamba", "Python", "Racer", "Taipan",
                                                          "Viper", "Garter", "Asp",   "Rattler"};

template <typename Item, typename Predicate>
Item* first_where(std::vector<Item>& items, Predicate predicate) {
  const auto found = std::find_if(items.begin(), items.end(), predicate);
  return found == items.end() ? nullptr : &*found;
}

}  // namespace

Member* Roster::at(SeatId seat) {
  return first_where(members, [&](const Member& m) { return m.seat == seat; });
}

Member* Roster::named(const std::string& name) {
  return first_where(members, [&](const Member& m) { return m.name == name; });
}

Member* Roster::member_of(const Subscriber& subscriber) {
  return first_where(members,
                     [&](Member& m) { return m.connected() && m.connection()->subscriber == subscriber; });
}

Spectator* Roster::spectator_of(const Subscriber& subscriber) {
  return first_where(spectators, [&](const Spectator& s) { return s.connection.subscriber == subscriber; });
}

Member* Roster::seat_kept_for(const Joiner& joiner) {
  const std::string token_digest = digest(joiner.token);
  Member* by_name = nullptr;
  for (Member& member : members) {
    const bool same_player = member.player == joiner.player;
    if (member.token_digest == token_digest && (same_player || member.kind == PlayerKind::Load))
      return &member;
    if (member.away() && same_player && member.kind == joiner.kind && member.ranks()) by_name = &member;
  }
  return by_name;
}

Member& Roster::add(const std::string& name, PlayerKind kind) {
  Member member{.kind = kind, .name = name};
  while (at(member.seat) != nullptr) ++member.seat;
  for (int number = 2; count([&](const Member& m) { return m.name == member.name; }) > 0; ++number) {
    member.name = name + " " + std::to_string(number);
  }
  return members.emplace_back(std::move(member));
}

void Roster::add_house_bots(int wanted) {
  for (std::size_t number = 0; house_bots() < wanted; ++number) {
    const std::string name(kHouseBotNames[number % kHouseBotNames.size()]);
    const bool in_use = count([&](const Member& m) { return m.name == name; }) > 0;
    if (!in_use || number >= kMaxSeats) add(name, PlayerKind::House).presence = HouseBot{};
  }
}

void Roster::ban(const std::string& player, bool by_host) {
  std::vector<std::string>& list = by_host ? banned : banned_by_acting_host;
  if (list.size() == kMaxBanned) list.erase(list.begin());
  list.push_back(player);
}

bool Roster::is_banned(const std::string& player) const {
  return std::count(banned.begin(), banned.end(), player) > 0 ||
         std::count(banned_by_acting_host.begin(), banned_by_acting_host.end(), player) > 0;
}

}  // namespace snakepit::server
