// The directory's indexes, against a search of every room.
#include "server/lobby/directory.hpp"

#include <gtest/gtest.h>

#include <map>

namespace snakepit::server {
namespace {

using AllRooms = std::map<RoomId, Listing>;

Listing any_listing(RoomId room, Random& random) {
  constexpr std::array kActivities{pb::ACTIVITY_RUNNING, pb::ACTIVITY_RUNNING, pb::ACTIVITY_PAUSED,
                                   pb::ACTIVITY_SUSPENDED};
  Listing listing{.quick_key = std::string(random.below(3), 'k')};
  listing.summary.set_name("room " + std::to_string(room));
  listing.summary.set_activity(kActivities.at(random.below(kActivities.size())));
  listing.summary.set_seats(4);
  listing.summary.set_players(random.below(5));
  listing.summary.set_locked(random.percent(15));
  listing.summary.set_standing(random.percent(15));
  while (random.percent(30)) {
    listing.away_players.emplace_back(static_cast<PlayerId>(random.between(1, 20)),
                                      random.percent(50) ? pb::PLAYER_KIND_PERSON : pb::PLAYER_KIND_BOT);
  }
  return listing;
}

std::string list_by_search(const AllRooms& rooms, PlayerId player) {
  std::vector<pb::RoomSummary> found;
  for (const auto& each : rooms) {
    pb::RoomSummary room = each.second.summary;
    for (const auto& seat : each.second.away_players) room.set_yours(room.yours() || seat.first == player);
    if (room.yours() || (room.activity() != pb::ACTIVITY_SUSPENDED && (room.standing() || !room.locked())))
      found.push_back(room);
  }
  std::sort(found.begin(), found.end(), [](const auto& a, const auto& b) {
    return std::tuple(b.yours(), b.players(), a.name()) < std::tuple(a.yours(), a.players(), b.name());
  });
  pb::RoomList list;
  list.set_total(static_cast<std::uint32_t>(found.size()));
  for (std::size_t i = 0; i < std::min(found.size(), kMaxListedRooms); ++i) *list.add_rooms() = found[i];
  return list.SerializeAsString();
}

RoomId match_by_search(const AllRooms& rooms, const MatchQuery& query) {
  std::pair<MatchScore, RoomId> best{};
  for (const auto& [id, listing] : rooms) {
    const bool keeps_seat = std::count(listing.away_players.begin(), listing.away_players.end(),
                                       std::pair(query.player, query.kind)) > 0;
    const MatchScore score{is_live(listing.summary), keeps_seat && !query.watch, listing.summary.players()};
    const bool has_seat = score.players < 4 && listing.summary.activity() != pb::ACTIVITY_PAUSED;
    const bool wanted =
        !listing.summary.locked() && (query.quick_key.empty() || query.quick_key == listing.quick_key);
    if (wanted && (score.yours || (score.live && (query.watch || has_seat))))
      best = std::max(best, {score, id});
  }
  return best.second;
}

TEST(Directory, ListsAndMatchesAsASearchOfEveryRoomWould) {
  for (const std::uint32_t most_rooms : {6U, 500U}) {
    Random random{most_rooms};
    LobbyMetrics metrics;
    Directory directory(2, metrics);
    AllRooms rooms;
    for (std::uint32_t change = 0; change < 1500; ++change) {
      const RoomId room = 1 + random.below(most_rooms);
      if (!rooms.contains(room)) {
        directory.add(room, rooms[room] = any_listing(room, random));
      } else if (random.percent(80)) {
        directory.update(room, rooms[room] = any_listing(room, random));
      } else {
        rooms.erase(room);
        directory.update(room, std::nullopt);
      }
      if (change % (1 + most_rooms / 20) != 0) continue;
      MatchQuery query{.player = static_cast<PlayerId>(random.between(1, 20)), .watch = random.percent(30)};
      query.quick_key.assign(query.watch ? random.below(3) : 1 + random.below(2), 'k');
      const Directory::Entry* match = directory.quick_match(query);
      ASSERT_EQ(match == nullptr ? 0 : match->id, match_by_search(rooms, query)) << change;
      ASSERT_TRUE(directory.list(query.player).SerializeAsString() == list_by_search(rooms, query.player))
          << change;
    }
    EXPECT_EQ(directory.list(0).total() > kMaxListedRooms, most_rooms > kMaxListedRooms);
    directory.clear();
    EXPECT_EQ(directory.list(1).total(), 0U);
  }
}

}  // namespace
}  // namespace snakepit::server
