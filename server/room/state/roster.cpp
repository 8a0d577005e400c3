#include "server/room/state/roster.hpp"

namespace snakepit::server {
namespace {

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

Participant* Roster::participant(PlayerId player) {
  return first_where(participants, [&](const Participant& p) { return p.player() == player; });
}

bool Roster::is_present(PlayerId player) const {
  return count([&](const Member& m) { return m.connected() && m.player == player; }) > 0 ||
         std::any_of(spectators.begin(), spectators.end(),
                     [&](const Spectator& s) { return s.player.id == player; });
}

std::string Roster::label_of(const NamedPlayer& player) const {
  const Participant* known = participant(player.id);
  if (known == nullptr) return player.name;
  return known->alias().empty() ? known->name() : known->alias();
}

std::string Roster::unique_name(const std::string& name, const Member* self) const {
  std::string unique = name;
  for (int number = 2; count([&](const Member& m) { return &m != self && m.name == unique; }) > 0; ++number)
    unique = name + " " + std::to_string(number);
  return unique;
}

Member& Roster::add(const std::string& name, PlayerKind kind) {
  Member member{.kind = kind, .name = unique_name(name)};
  while (at(member.seat) != nullptr) ++member.seat;
  return members.emplace_back(std::move(member));
}

}  // namespace snakepit::server
