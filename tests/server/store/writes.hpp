// Small things to write to a store, and ways to read them back.
#pragma once

#include "server/store/sql/shared_maps.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

inline Write tick_of(RoomId room, Tick tick) {
  Write write;
  saved::Entry& entry = *write.journal.add_entries();
  entry.set_room(room);
  entry.set_tick(tick);
  return write;
}

inline std::vector<Tick> ticks_in(const StoredRoom& room) {
  std::vector<Tick> ticks;
  ticks.reserve(room.entries.size());
  for (const saved::Entry& entry : room.entries) ticks.push_back(entry.tick());
  return ticks;
}

// A test's player has the id of its name.
inline void enrol(Store& store, const std::vector<std::string>& names) {
  const auto add_all = [&](PlayerTable& players) {
    for (const std::string& name : names) players.add({player_id_from(name), name}, false);
  };
  store.with_players(add_all, Flush::WithNextCommit);
}

inline Write life(const std::string& player, Tick tick, int score, std::size_t replay_bytes = 10) {
  Result result{.room = 1, .last_segment = {1, 0, std::string(replay_bytes, 'x')}};
  result.info.set_mode("classic");
  result.info.set_last_tick(tick);
  result.payer = player_id_from(player);
  result.players = {result.payer};
  result.placings.emplace_back().set_player(result.payer);
  result.placings.back().set_score(score);
  return {.results = {result}};
}

// The players are in the order in which they finished.
inline Write round_of(const std::vector<std::string>& players, RoomId room, Tick tick) {
  Result result{.room = room, .rated = true, .last_segment = {room, 0, "frames"}};
  result.info.set_mode("classic");
  result.info.set_round(true);
  result.info.set_last_tick(tick);
  for (const std::string& player : players) {
    saved::Placing& placing = result.placings.emplace_back();
    placing.set_player(result.players.emplace_back(player_id_from(player)));
    placing.set_score(1);
    placing.set_rank_key(-std::ssize(result.placings));
    placing.set_won(result.placings.size() == 1);
  }
  return {.results = {result}};
}

inline saved::AdminCommand command_to(saved::AdminCommand::Kind kind, const std::string& subject) {
  saved::AdminCommand order;
  order.set_kind(kind);
  order.set_subject(subject);
  order.set_mode("classic");
  return order;
}

inline StoredMap map_of(PlayerId player, const std::string& name) {
  return {shared_map_id(player, name, "#"), player, name, "#"};
}

inline Sharing share_map(Store& store, const StoredMap& map) {
  Sharing outcome{};
  store.with_tables([&](Sql& sql, WallClock::time_point now) { outcome = add_shared_map(sql, map, now); },
                    Flush::WithNextCommit);
  return outcome;
}

inline pb::Standing standing(Store& store, const std::string& player, const std::string& mode = "classic") {
  pb::GetLeaderboard request;
  request.set_mode(mode);
  return store.leaderboard(request, player_id_from(player)).own();
}

inline std::string replay_file(Store& store, std::uint64_t id) {
  pb::GetReplay request;
  request.set_id(id);
  std::string file;
  for (auto chunk = store.replay_chunk(request, 0); chunk && !chunk->data().empty();
       chunk = store.replay_chunk(request, 0)) {
    file += chunk->data();
    request.set_offset(file.size());
  }
  return file;
}

}  // namespace snakepit::server
