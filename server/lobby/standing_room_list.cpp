#include "server/lobby/standing_room_list.hpp"

#include <set>

#include "common/base/text.hpp"
#include "server/room/state/room_keys.hpp"

namespace snakepit::server {

Listing first_listing(const NewRoom& room) {
  Listing listing{.quick_key = room.kind == RoomKind::Quick ? room.config.settings.SerializeAsString() : "",
                  .code = room_code(room.name, room.invite_key),
                  .password_digest = room.password_digest,
                  .invite_key = room.invite_key,
                  .bytes = room_bytes(room.config.rules),
                  .work = room_work(room.config)};
  pb::RoomSummary& summary = listing.summary;
  summary.set_name(room.name);
  summary.set_mode(room.config.settings.mode());
  summary.set_royale(room.config.settings.royale());
  summary.set_activity(pb::ACTIVITY_WAITING);
  summary.set_seats(room.config.rules.seats);
  summary.set_standing(room.kind == RoomKind::Standing);
  summary.set_locked(!room.password_digest.empty() || (room.config.daily && !room.config.daily->watchable()));
  summary.set_daily(room.kind == RoomKind::Daily);
  return listing;
}

StandingRoomList::StandingRoomList(const std::vector<StandingRoom>& declared, const RoomDefaults& defaults) {
  for (const StandingRoom& each : declared) {
    const std::string password_digest = hash_room_password(each.name, each.password);
    const NewRoom room{.name = each.name,
                       .config = make_room_config(each.settings, defaults, 0),
                       .kind = RoomKind::Standing,
                       .password_digest = password_digest,
                       .invite_key = invite_key_from_password(password_digest)};
    Listing listing = first_listing(room);
    listing.summary.set_house_bots(std::min(room.config.settings.house_bots(), listing.summary.seats()));
    by_key_.emplace(name_key(each.name), Entry{each, std::move(listing)});
  }
}

const StandingRoomList::Entry* StandingRoomList::named(const std::string& name) const {
  const auto found = by_key_.empty() ? by_key_.end() : by_key_.find(name_key(name));
  return found == by_key_.end() ? nullptr : &found->second;
}

std::string StandingRoomList::name_for_code(const std::string& code) const {
  const auto found = std::find_if(by_key_.begin(), by_key_.end(),
                                  [&](const auto& room) { return room.second.listing.code == code; });
  return found == by_key_.end() ? "" : found->second.declared.name;
}

pb::ServerMessage StandingRoomList::complete(pb::RoomList rooms) const {
  pb::ServerMessage reply;
  pb::RoomList& list = *reply.mutable_rooms() = std::move(rooms);
  if (by_key_.empty()) return reply;
  std::set<std::string> listed;
  for (const pb::RoomSummary& room : list.rooms()) listed.insert(name_key(room.name()));
  int last = list.rooms_size();
  for (const auto& [key, room] : by_key_) {
    if (listed.contains(key)) continue;
    list.set_total(list.total() + 1);
    if (add_to_list(list, room.listing.summary, false)) continue;
    while (last > 0 && list.rooms(last - 1).standing()) --last;
    if (last > 0) *list.mutable_rooms(--last) = room.listing.summary;
  }
  return reply;
}

}  // namespace snakepit::server
