#include "server/lobby/directory.hpp"

#include "common/protocol/text.hpp"

namespace snakepit {

namespace {

bool keeps_seat_for(const Listing& listing, const std::string& player, pb::PlayerKind kind) {
  return std::count(listing.kept_for.begin(), listing.kept_for.end(), std::pair(player, kind)) > 0;
}

}  // namespace

Merit merit_of(const Listing& listing, const Wish& wish) {
  return {listing.summary.activity() != pb::ACTIVITY_SUSPENDED,
          !wish.watch && keeps_seat_for(listing, wish.player, wish.kind), listing.summary.players()};
}

bool Directory::Entry::in_use() const {
  return listing.summary.activity() != pb::ACTIVITY_SUSPENDED || listing.summary.spectators() > 0;
}

Merit Directory::Entry::merit(const Wish& wish) const {
  Merit merit = merit_of(listing, wish);
  merit.players += promised;
  return merit;
}

Directory::Entry* Directory::named(const std::string& name) {
  const auto found = by_name_.find(name_key(name));
  return found == by_name_.end() ? nullptr : &rooms_.at(found->second);
}

Directory::Entry* Directory::find(RoomId room) {
  const auto found = rooms_.find(room);
  return found == rooms_.end() ? nullptr : &found->second;
}

Directory::Entry* Directory::quick_match(const Wish& wish) {
  Entry* best = nullptr;
  std::pair<Merit, RoomId> best_merit;
  for (auto& [id, entry] : rooms_) {
    const pb::RoomSummary& summary = entry.listing.summary;
    if (summary.locked() || (!wish.quick_key.empty() && entry.listing.quick_key != wish.quick_key)) continue;
    const Merit merit = entry.merit(wish);
    const bool open_to_all =
        merit.live &&
        (wish.watch || (merit.players < summary.seats() && summary.activity() != pb::ACTIVITY_PAUSED));
    if ((merit.yours || open_to_all) && (best == nullptr || best_merit < std::pair(merit, id))) {
      best = &entry;
      best_merit = {merit, id};
    }
  }
  return best;
}

pb::RoomList Directory::list(const std::string& player) const {
  std::vector<std::pair<bool, const pb::RoomSummary*>> shown;
  for (const auto& room : rooms_) {
    const Listing& listing = room.second.listing;
    const pb::RoomSummary& summary = listing.summary;
    const bool yours = keeps_seat_for(listing, player, pb::PLAYER_KIND_PERSON) ||
                       keeps_seat_for(listing, player, pb::PLAYER_KIND_BOT);
    if (yours || (summary.activity() != pb::ACTIVITY_SUSPENDED && (!summary.locked() || summary.standing())))
      shown.emplace_back(yours, &summary);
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

Directory::Entry& Directory::add(RoomId room, Listing listing) {
  const auto thread =
      static_cast<std::uint32_t>(std::min_element(rooms_on_.begin(), rooms_on_.end()) - rooms_on_.begin());
  ++rooms_on_[thread];
  by_name_[name_key(listing.summary.name())] = room;
  Entry& entry = rooms_[room] = {room, std::move(listing), thread};
  tally(entry, 1);
  return entry;
}

void Directory::update(RoomId room, std::optional<Listing> listing) {
  const auto found = rooms_.find(room);
  if (found == rooms_.end()) return;
  Entry& entry = found->second;
  tally(entry, -1);
  if (listing) {
    entry.listing = std::move(*listing);
    entry.restored &= entry.listing.summary.activity() == pb::ACTIVITY_SUSPENDED;
    return tally(entry, 1);
  }
  --rooms_on_[entry.thread];
  by_name_.erase(name_key(entry.listing.summary.name()));
  rooms_.erase(found);
}

void Directory::settle(RoomId room) {
  if (const auto found = rooms_.find(room); found != rooms_.end()) --found->second.promised;
}

void Directory::set_patron(Entry& room, std::string origin) {
  tally(room, -1);
  room.patron = std::move(origin);
  tally(room, 1);
}

std::int64_t Directory::work_for(const std::string& origin) const {
  const auto found = work_by_patron_.find(origin);
  return found == work_by_patron_.end() ? 0 : found->second;
}

void Directory::clear() {
  while (!rooms_.empty()) update(rooms_.begin()->first, std::nullopt);
}

void Directory::tally(const Entry& entry, std::int64_t sign) {
  if (!entry.in_use()) return vitals_.suspended_rooms.add(sign);
  const pb::RoomSummary& summary = entry.listing.summary;
  if (!entry.patron.empty() && (work_by_patron_[entry.patron] += sign * entry.listing.work) == 0)
    work_by_patron_.erase(entry.patron);
  vitals_.rooms.add(sign);
  vitals_.room_bytes.add(sign * static_cast<std::int64_t>(entry.listing.bytes));
  if (summary.activity() != pb::ACTIVITY_SUSPENDED) vitals_.players.add(sign * summary.players());
  vitals_.spectators.add(sign * summary.spectators());
}

}  // namespace snakepit
