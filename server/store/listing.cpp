#include "server/store/listing.hpp"

#include <algorithm>

namespace snakepit::server {

std::optional<MatchScore> match_score(const Listing& listing, const MatchQuery& query,
                                      std::uint32_t reserved_seats) {
  const pb::RoomSummary& room = listing.summary;
  if (room.locked() || (!query.quick_key.empty() && listing.quick_key != query.quick_key))
    return std::nullopt;
  const bool keeps_seat = std::count(listing.away_players.begin(), listing.away_players.end(),
                                     std::pair(query.player, query.kind)) > 0;
  const MatchScore score{is_live(room), keeps_seat && !query.watch, room.players() + reserved_seats};
  const bool open_to_all = score.live && (query.watch || is_vacant(room, score.players));
  return score.yours || open_to_all ? std::optional(score) : std::nullopt;
}

bool add_to_list(pb::RoomList& list, const pb::RoomSummary& room, bool yours, bool owned) {
  if (static_cast<std::size_t>(list.rooms_size()) == kMaxListedRooms) return false;
  pb::RoomSummary& added = *list.add_rooms() = room;
  added.set_yours(yours);
  added.set_owned(owned);
  return true;
}

}  // namespace snakepit::server
