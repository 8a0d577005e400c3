// The cluster's directory of rooms. Each call is one round trip, and but for the first a transaction of its
// own.
#pragma once

#include "server/store/cluster_store.hpp"
#include "server/store/postgres.hpp"

namespace snakepit {

void write_listings(Postgres& database, Epoch owner, std::span<const std::pair<RoomId, Listing>> listings);

// As in ClusterStore.
bool reserve_room(Postgres& database, Epoch owner, RoomId room, const Listing& listing,
                  const std::optional<Wish>& wish);
std::optional<Whereabouts> find_room(Postgres& database, const std::string& name);
std::optional<Whereabouts> match_room(Postgres& database, Epoch asker, const Wish& wish);
pb::RoomList list_rooms(Postgres& database, const std::string& player);

}  // namespace snakepit
