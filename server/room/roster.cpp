#include "server/room/roster.hpp"

#include "server/room/saved_game.hpp"

namespace snakepit::server {

Member* Roster::at(SeatId seat) {
  const auto found =
      std::find_if(members.begin(), members.end(), [&](const Member& m) { return m.seat == seat; });
  return found == members.end() ? nullptr : &*found;
}

Member* Roster::heard_on(const Subscriber& subscriber) {
  const auto found = std::find_if(members.begin(), members.end(), [&](const Member& m) {
    return m.listener && m.listener->subscriber == subscriber;
  });
  return found == members.end() ? nullptr : &*found;
}

Member& Roster::add(const std::string& name, PlayerKind kind) {
  Member member{.kind = kind, .name = name};
  while (at(member.seat) != nullptr) ++member.seat;
  for (int number = 2; count([&](const Member& m) { return m.name == member.name; }) > 0; ++number) {
    member.name = name + " " + std::to_string(number);
  }
  return members.emplace_back(std::move(member));
}

void save_roster(const Roster& roster, saved::Roster& out) {
  for (const Member& member : roster.members) {
    saved::Member& kept = *out.add_members();
    kept.set_seat(member.seat);
    kept.set_name(member.name);
    kept.set_player(member.player);
    kept.set_kind(static_cast<pb::PlayerKind>(member.kind));
    kept.set_token_digest(member.token_digest);
    kept.set_ready(member.ready);
    kept.set_in_game(member.in_game);
    kept.set_away(member.away);
    kept.set_awaited(member.awaited);
    kept.set_saved_game(member.saved_game);
  }
  out.set_host(roster.host);
  out.mutable_banned()->Add(roster.banned.begin(), roster.banned.end());
  out.mutable_leavers()->Add(roster.leavers.begin(), roster.leavers.end());
  out.set_started(roster.started);
  out.set_paused(roster.paused);
}

Roster load_roster(const saved::Roster& saved, int seats) {
  Roster roster{.host = saved.host(),
                .banned = {saved.banned().begin(), saved.banned().end()},
                .leavers = {saved.leavers().begin(), saved.leavers().end()},
                .started = saved.started(),
                .paused = saved.paused()};
  for (const saved::Member& kept : saved.members()) {
    const auto seat = static_cast<SeatId>(kept.seat());
    const auto kind = static_cast<PlayerKind>(kept.kind());
    require_intact(kept.seat() < static_cast<unsigned>(seats) && roster.at(seat) == nullptr,
                   "a seat is impossible");
    roster.members.push_back({.away = kept.away(),
                              .in_game = kept.in_game(),
                              .kind = kind,
                              .seat = seat,
                              .ready = kept.ready(),
                              .awaited = kept.awaited(),
                              .saved_game = kept.saved_game(),
                              .name = kept.name(),
                              .player = kept.player(),
                              .token_digest = kept.token_digest()});
  }
  return roster;
}

}  // namespace snakepit::server
