#include "server/lobby/directory.hpp"

#include "common/base/text.hpp"

namespace snakepit::server {

Directory::Entry* Directory::named(const std::string& name) {
  const auto found = by_name_.find(name_key(name));
  return found == by_name_.end() ? nullptr : &rooms_.at(found->second);
}

Directory::Entry* Directory::find(RoomId room) {
  const auto found = rooms_.find(room);
  return found == rooms_.end() ? nullptr : &found->second;
}

Directory::Entry* Directory::quick_match(const MatchQuery& query) {
  Entry* best = nullptr;
  const auto consider = [&](Entry* entry) {
    const std::optional<MatchScore> score = entry->score(query);
    if (score && (best == nullptr || std::pair(best->score(query), best->id) < std::pair(score, entry->id)))
      best = entry;
  };
  for (Entry* entry : index_for(by_away_player_, query.player)) consider(entry);
  for (Entry* entry : query.quick_key.empty() ? shown_ : index_for(live_quick_, query.quick_key))
    consider(entry);
  return best;
}

Directory::Entry* Directory::with_code(const std::string& code) {
  const auto found = by_code_.find(code);
  return found == by_code_.end() ? nullptr : find(found->second);
}

std::vector<RoomAddress> Directory::rooms_keeping_a_seat(PlayerId player) const {
  std::vector<RoomAddress> rooms;
  for (const Entry* room : index_for(by_away_player_, player)) rooms.push_back({room->id, room->thread});
  return rooms;
}

pb::RoomList Directory::list(PlayerId player, const pb::RoomList& parked) const {
  Index yours = index_for(by_away_player_, player);
  yours.merge(Index(index_for(by_owner_, player)));
  pb::RoomList list;
  std::size_t total = shown_.size();
  for (const Entry* entry : yours) {
    if (!is_shown(entry->listing.summary)) ++total;
    add_to_list(list, entry->listing.summary, true, entry->listing.owner == player);
  }
  for (const pb::RoomSummary& room : parked.rooms()) {
    if (!by_name_.contains(name_key(room.name())) && add_to_list(list, room, true, true)) ++total;
  }
  for (Entry* entry : shown_) {
    if (!yours.contains(entry) && !add_to_list(list, entry->listing.summary, false)) break;
  }
  list.set_total(static_cast<std::uint32_t>(total));
  return list;
}

Directory::Entry& Directory::add(RoomId room, Listing listing) {
  const auto thread = static_cast<std::uint32_t>(
      std::min_element(rooms_by_thread_.begin(), rooms_by_thread_.end()) - rooms_by_thread_.begin());
  ++rooms_by_thread_[thread];
  by_name_[name_key(listing.summary.name())] = room;
  Entry& entry = rooms_[room] = {room, std::move(listing), thread};
  add_to_totals(entry, 1);
  set_indexed(entry, true);
  return entry;
}

void Directory::update(RoomId room, std::optional<Listing> listing) {
  const auto found = rooms_.find(room);
  if (found == rooms_.end()) return;
  Entry& entry = found->second;
  add_to_totals(entry, -1);
  set_indexed(entry, false);
  if (listing) {
    entry.listing = std::move(*listing);
    entry.interrupted &= !is_live(entry.listing.summary);
    set_indexed(entry, true);
    return add_to_totals(entry, 1);
  }
  --rooms_by_thread_[entry.thread];
  by_name_.erase(name_key(entry.listing.summary.name()));
  rooms_.erase(found);
}

void Directory::release_reserved_seat(RoomId room) {
  if (const auto found = rooms_.find(room); found != rooms_.end()) --found->second.reserved_seats;
}

void Directory::bill_to(Entry& room, const std::string& address) {
  add_to_totals(room, -1);
  room.billed_address = address;
  add_to_totals(room, 1);
}

std::int64_t Directory::work_billed_to(const std::string& address) const {
  const auto found = work_by_address_.find(address);
  return found == work_by_address_.end() ? 0 : found->second;
}

void Directory::clear() {
  while (!rooms_.empty()) update(rooms_.begin()->first, std::nullopt);
}

void Directory::add_to_totals(const Entry& entry, std::int64_t sign) {
  if (!entry.in_use()) return metrics_.suspended_rooms.add(sign);
  const pb::RoomSummary& summary = entry.listing.summary;
  if (!entry.billed_address.empty() &&
      (work_by_address_[entry.billed_address] += sign * entry.listing.work) == 0)
    work_by_address_.erase(entry.billed_address);
  metrics_.rooms.add(sign);
  metrics_.room_bytes.add(sign * static_cast<std::int64_t>(entry.listing.bytes));
  if (is_live(summary)) metrics_.players.add(sign * summary.players());
  metrics_.spectators.add(sign * summary.spectators());
}

void Directory::set_indexed(Entry& entry, bool present) {
  const auto place = [&](Index& rooms) { present ? void(rooms.insert(&entry)) : void(rooms.erase(&entry)); };
  const auto place_under = [&](auto& indexes, const auto& key) {
    Index& rooms = indexes[key];
    place(rooms);
    if (rooms.empty()) indexes.erase(key);
  };
  const Listing& listing = entry.listing;
  if (is_shown(listing.summary)) place(shown_);
  if (is_live(listing.summary) && !listing.summary.locked() && !listing.quick_key.empty())
    place_under(live_quick_, listing.quick_key);
  for (const auto& seat : listing.away_players) place_under(by_away_player_, seat.first);
  if (listing.owner != 0) place_under(by_owner_, listing.owner);
  present ? void(by_code_[listing.code] = entry.id) : void(by_code_.erase(listing.code));
}

bool Directory::FullestFirst::operator()(const Entry* a, const Entry* b) const {
  return std::forward_as_tuple(b->listing.summary.players(), a->listing.summary.name(), a->id) <
         std::forward_as_tuple(a->listing.summary.players(), b->listing.summary.name(), b->id);
}

}  // namespace snakepit::server
