#include "server/lobby/directory.hpp"

#include <fmt/core.h>

#include <tuple>

#include "common/protocol/text.hpp"

namespace snakepit {
namespace {

constexpr std::ptrdiff_t kMaxRooms = 20'000;

bool keeps_seat_for(const Listing& listing, const std::string& player, PlayerKind kind) {
  return std::count(listing.kept_for.begin(), listing.kept_for.end(),
                    std::pair(player, static_cast<pb::PlayerKind>(kind))) > 0;
}

}  // namespace

std::variant<Route, Refusal> Directory::route(const pb::Join& join, const Visitor& visitor) {
  try {
    if (join.room().empty()) {
      if (const std::optional<RoomId> room = quick_match(join, visitor)) return promise(*room, visitor);
      return open({}, join, visitor);
    }
    const CheckedName checked = check_name(join.room(), kRoomNameLimit);
    if (!checked.problem.empty())
      return Refusal{pb::ERROR_CODE_BAD_SETTINGS, "The room's name " + checked.problem};
    const auto found = by_name_.find(name_key(checked.name));
    return found != by_name_.end() ? promise(found->second, visitor) : open(checked.name, join, visitor);
  } catch (const std::invalid_argument& error) {
    return Refusal{pb::ERROR_CODE_BAD_SETTINGS, error.what()};
  }
}

void Directory::settle(RoomId room, const Visitor& visitor) {
  if (const auto found = rooms_.find(room); found != rooms_.end() && !visitor.watch) --found->second.promised;
}

std::uint32_t Directory::add(RoomId room, Listing listing) {
  const auto thread =
      static_cast<std::uint32_t>(std::min_element(rooms_on_.begin(), rooms_on_.end()) - rooms_on_.begin());
  ++rooms_on_[thread];
  by_name_[name_key(listing.summary.name())] = room;
  rooms_[room] = {std::move(listing), thread};
  return thread;
}

void Directory::update(RoomId room, std::optional<Listing> listing) {
  const auto found = rooms_.find(room);
  if (found == rooms_.end()) return;
  if (listing) {
    found->second.listing = std::move(*listing);
    return;
  }
  --rooms_on_[found->second.thread];
  by_name_.erase(name_key(found->second.listing.summary.name()));
  rooms_.erase(found);
}

pb::RoomList Directory::list(const std::string& player) const {
  std::vector<std::pair<bool, const pb::RoomSummary*>> shown;
  for (const auto& room : rooms_) {
    const Listing& listing = room.second.listing;
    const bool yours = keeps_seat_for(listing, player, PlayerKind::Person) ||
                       keeps_seat_for(listing, player, PlayerKind::Bot);
    if (yours || listing.summary.activity() != pb::ACTIVITY_SUSPENDED)
      shown.emplace_back(yours, &listing.summary);
  }
  pb::RoomList list;
  list.set_total(static_cast<std::uint32_t>(shown.size()));
  const auto end = shown.begin() + static_cast<std::ptrdiff_t>(std::min(shown.size(), kMaxListedRooms));
  std::partial_sort(shown.begin(), end, shown.end(), [](const auto& a, const auto& b) {
    return std::forward_as_tuple(b.first, b.second->players(), a.second->name()) <
           std::forward_as_tuple(a.first, a.second->players(), b.second->name());
  });
  for (auto room = shown.begin(); room != end; ++room) {
    (*list.add_rooms() = *room->second).set_yours(room->first);
  }
  return list;
}

// Best is a game in play that keeps the player's seat, then company, then the player's own suspended game.
std::optional<RoomId> Directory::quick_match(const pb::Join& join, const Visitor& visitor) const {
  const std::string key = normalised(join.settings(), house_).SerializeAsString();
  const bool anything = visitor.watch && join.settings().mode().empty();
  std::optional<RoomId> best;
  std::tuple<bool, bool, std::uint32_t, RoomId> best_merit;
  for (const auto& [id, entry] : rooms_) {
    const pb::RoomSummary& summary = entry.listing.summary;
    if (!anything && entry.listing.quick_key != key) continue;
    const bool yours = !visitor.watch && keeps_seat_for(entry.listing, visitor.player, visitor.kind);
    const bool live = summary.activity() != pb::ACTIVITY_SUSPENDED;
    const std::uint32_t players = summary.players() + entry.promised;
    const bool open_to_all =
        live && (visitor.watch || (players < summary.seats() && summary.activity() != pb::ACTIVITY_PAUSED));
    const std::tuple merit(live, yours, players, id);
    if ((yours || open_to_all) && (!best || merit > best_merit))
      std::tie(best, best_merit) = std::pair(id, merit);
  }
  return best;
}

std::variant<Route, Refusal> Directory::open(const std::string& name, const pb::Join& join,
                                             const Visitor& visitor) {
  if (visitor.watch && join.settings().mode().empty()) {
    return Refusal{pb::ERROR_CODE_NO_SUCH_ROOM, name.empty()
                                                    ? "Nobody is playing, so there is nothing to watch."
                                                    : fmt::format("There is no room named {}.", name)};
  }
  // Suspended rooms have a bound of their own, and never keep anyone from playing.
  const auto live = [](const auto& room) {
    return room.second.listing.summary.activity() != pb::ACTIVITY_SUSPENDED;
  };
  if (std::ssize(rooms_) >= kMaxRooms && std::count_if(rooms_.begin(), rooms_.end(), live) >= kMaxRooms)
    return Refusal{pb::ERROR_CODE_UNAVAILABLE,
                   "The server has all the rooms that it can hold. Join one of them."};
  NewRoom room{name, plan_for(join.settings(), house_, random_.next()), visitor.player, name.empty()};
  while (room.name.empty() || by_name_.contains(name_key(room.name))) {
    room.name = fmt::format("{}-{}", room.plan.settings.mode(), ++quick_rooms_);
  }
  Listing listing{.quick_key = room.quick ? room.plan.settings.SerializeAsString() : ""};
  listing.summary.set_name(room.name);
  listing.summary.set_mode(room.plan.settings.mode());
  listing.summary.set_seats(room.plan.rules.seats);
  const RoomId id = random_.next() >> 1 | 1;
  add(id, std::move(listing));
  Route route = promise(id, visitor);
  route.to_create = std::move(room);
  return route;
}

Route Directory::promise(RoomId room, const Visitor& visitor) {
  Entry& entry = rooms_.at(room);
  if (!visitor.watch) ++entry.promised;
  return {room, entry.thread};
}

}  // namespace snakepit
