#include "server/lobby/directory.hpp"

#include "common/base/text.hpp"

namespace snakepit::server {

namespace {

bool keeps_seat_for(const Listing& listing, const std::string& player, pb::PlayerKind kind) {
  return std::count(listing.kept_for.begin(), listing.kept_for.end(), std::pair(player, kind)) > 0;
}

}  // namespace

MatchScore merit_of(const Listing& listing, const MatchQuery& wish) {
  return {is_live(listing.summary), !wish.watch && keeps_seat_for(listing, wish.player, wish.kind),
          listing.summary.players()};
}

bool Directory::Entry::in_use() const { return is_live(listing.summary) || listing.summary.spectators() > 0; }

MatchScore Directory::Entry::merit(const MatchQuery& wish) const {
  MatchScore merit = merit_of(listing, wish);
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

Directory::Entry* Directory::quick_match(const MatchQuery& wish) {
  Entry* best = nullptr;
  const auto consider = [&](Entry* entry) {
    const pb::RoomSummary& summary = entry->listing.summary;
    if (summary.locked() || (!wish.quick_key.empty() && entry->listing.quick_key != wish.quick_key)) return;
    const MatchScore merit = entry->merit(wish);
    const bool open_to_all = merit.live && (wish.watch || is_vacant(summary, merit.players));
    if (!merit.yours && !open_to_all) return;
    if (best == nullptr || std::pair(best->merit(wish), best->id) < std::pair(merit, entry->id)) best = entry;
  };
  for (Entry* entry : ranking_in(kept_for_, wish.player)) consider(entry);
  for (Entry* entry : wish.quick_key.empty() ? shown_ : ranking_in(live_quick_, wish.quick_key))
    consider(entry);
  return best;
}

pb::RoomList Directory::list(const std::string& player) const {
  const Ranking& yours = ranking_in(kept_for_, player);
  pb::RoomList list;
  const auto full = [&] { return static_cast<std::size_t>(list.rooms_size()) == kMaxListedRooms; };
  std::size_t total = shown_.size();
  for (const Entry* entry : yours) {
    if (!is_shown(entry->listing.summary)) ++total;
    if (!full()) (*list.add_rooms() = entry->listing.summary).set_yours(true);
  }
  for (auto entry = shown_.begin(); entry != shown_.end() && !full(); ++entry) {
    if (!yours.contains(*entry)) *list.add_rooms() = (*entry)->listing.summary;
  }
  list.set_total(static_cast<std::uint32_t>(total));
  return list;
}

Directory::Entry& Directory::add(RoomId room, Listing listing) {
  const auto thread =
      static_cast<std::uint32_t>(std::min_element(rooms_on_.begin(), rooms_on_.end()) - rooms_on_.begin());
  ++rooms_on_[thread];
  by_name_[name_key(listing.summary.name())] = room;
  Entry& entry = rooms_[room] = {room, std::move(listing), thread};
  tally(entry, 1);
  index(entry, true);
  return entry;
}

void Directory::update(RoomId room, std::optional<Listing> listing) {
  const auto found = rooms_.find(room);
  if (found == rooms_.end()) return;
  Entry& entry = found->second;
  tally(entry, -1);
  index(entry, false);
  if (listing) {
    entry.listing = std::move(*listing);
    entry.restored &= !is_live(entry.listing.summary);
    index(entry, true);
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
  if (!entry.in_use()) return metrics_.suspended_rooms.add(sign);
  const pb::RoomSummary& summary = entry.listing.summary;
  if (!entry.patron.empty() && (work_by_patron_[entry.patron] += sign * entry.listing.work) == 0)
    work_by_patron_.erase(entry.patron);
  metrics_.rooms.add(sign);
  metrics_.room_bytes.add(sign * static_cast<std::int64_t>(entry.listing.bytes));
  if (is_live(summary)) metrics_.players.add(sign * summary.players());
  metrics_.spectators.add(sign * summary.spectators());
}

void Directory::index(Entry& entry, bool present) {
  const auto place = [&](Ranking& ranking) {
    present ? void(ranking.insert(&entry)) : void(ranking.erase(&entry));
  };
  const auto place_under = [&](RankingByText& rankings, const std::string& key) {
    Ranking& ranking = rankings[key];
    place(ranking);
    if (ranking.empty()) rankings.erase(key);
  };
  const Listing& listing = entry.listing;
  if (is_shown(listing.summary)) place(shown_);
  if (is_live(listing.summary) && !listing.summary.locked() && !listing.quick_key.empty())
    place_under(live_quick_, listing.quick_key);
  for (const auto& seat : listing.kept_for) place_under(kept_for_, seat.first);
}

const Directory::Ranking& Directory::ranking_in(const RankingByText& rankings, const std::string& key) {
  static const Ranking kNone;
  const auto found = rankings.find(key);
  return found == rankings.end() ? kNone : found->second;
}

bool Directory::FullestFirst::operator()(const Entry* a, const Entry* b) const {
  return std::forward_as_tuple(b->listing.summary.players(), a->listing.summary.name(), a->id) <
         std::forward_as_tuple(a->listing.summary.players(), b->listing.summary.name(), b->id);
}

}  // namespace snakepit::server
