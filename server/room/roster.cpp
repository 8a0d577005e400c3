#include "server/room/roster.hpp"

#include "common/base/crypto.hpp"
#include "common/protocol/convert.hpp"
#include "server/room/saved_game.hpp"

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

Presence saved_presence(const saved::Member& member) {
  if (member.kind() == pb::PLAYER_KIND_HOUSE) return HouseBot{};
  if (!member.away()) return Connected{};
  return Away{member.dropped()      ? Away::Reason::Dropped
              : member.saved_game() ? Away::Reason::SavedGame
                                    : Away::Reason::Idle};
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

void save_roster(const Roster& roster, saved::Roster& out) {
  for (const Member& member : roster.members) {
    saved::Member& record = *out.add_members();
    record.set_seat(member.seat);
    record.set_name(member.name);
    record.set_player(member.player);
    record.set_kind(static_cast<pb::PlayerKind>(member.kind));
    record.set_token_digest(member.token_digest);
    record.set_ready(member.ready);
    record.set_in_game(member.in_game);
    record.set_away(member.away());
    record.set_dropped(member.dropped());
    record.set_saved_game(member.away(Away::Reason::SavedGame));
    if (member.look) to_wire(*member.look, *record.mutable_look());
    record.set_team(member.team);
    record.set_team_chosen(member.team_chosen);
    record.set_best(member.record.best);
    record.set_cause(static_cast<pb::Cause>(member.record.cause));
    record.set_killer(member.record.killer);
  }
  out.set_host(roster.host);
  out.mutable_banned()->Add(roster.banned.begin(), roster.banned.end());
  out.mutable_banned_by_acting_host()->Add(roster.banned_by_acting_host.begin(),
                                           roster.banned_by_acting_host.end());
  out.mutable_leavers()->Add(roster.leavers.begin(), roster.leavers.end());
  *out.mutable_moderation() = roster.moderation;
  out.set_started(roster.started);
  out.set_paused(roster.paused);
}

Roster load_roster(const saved::Roster& saved, int seats) {
  Roster roster{
      .host = saved.host(),
      .banned = {saved.banned().begin(), saved.banned().end()},
      .banned_by_acting_host = {saved.banned_by_acting_host().begin(), saved.banned_by_acting_host().end()},
      .moderation = saved.moderation(),
      .leavers = {saved.leavers().begin(), saved.leavers().end()},
      .started = saved.started(),
      .paused = saved.paused()};
  for (const saved::Member& record : saved.members()) {
    const auto seat = static_cast<SeatId>(record.seat());
    require_intact(record.seat() < static_cast<unsigned>(seats) && roster.at(seat) == nullptr,
                   "a seat is impossible");
    roster.members.push_back(
        {.presence = saved_presence(record),
         .in_game = record.in_game(),
         .kind = static_cast<PlayerKind>(record.kind()),
         .seat = seat,
         .team = team_from_wire(record.team()),
         .team_chosen = record.team_chosen(),
         .look = record.has_look() ? from_wire(record.look()) : numbered_look(seat),
         .record = {small_int(record.best()), static_cast<Cause>(record.cause()), record.killer()},
         .ready = record.ready(),
         .name = record.name(),
         .player = record.player(),
         .token_digest = record.token_digest()});
  }
  return roster;
}

}  // namespace snakepit::server
