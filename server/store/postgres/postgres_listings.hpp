// The cluster's directory of rooms. Each call is one round trip. write_listings() and park_rooms() run in the
// caller's transaction, and the others in their own.
#pragma once

#include "server/store/cluster_store.hpp"
#include "server/store/postgres/postgres.hpp"

namespace snakepit::server {

void write_listings(Postgres& database, Epoch owner, std::span<const std::pair<RoomId, Listing>> listings);

void park_rooms(Postgres& database, Epoch owner, std::span<const std::pair<RoomId, Listing>> rooms);

// As in ClusterStore.
std::string room_name_for_code(Postgres& database, const std::string& code);
bool reserve_room(Postgres& database, Epoch owner, RoomId room, const Listing& listing,
                  const std::optional<MatchQuery>& query);
std::optional<RoomLocation> find_room(Postgres& database, const std::string& name);
std::optional<RoomLocation> match_room(Postgres& database, Epoch asker, const MatchQuery& query);
// Keeps the count of listed rooms quick to read, by replacing its changes with their sum.
void fold_shown_changes(Postgres& database);
pb::RoomList list_rooms(Postgres& database, PlayerId player);

}  // namespace snakepit::server
