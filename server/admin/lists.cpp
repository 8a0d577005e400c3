#include "server/admin/lists.hpp"

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "server/room/state/room_keys.hpp"

namespace snakepit::server::admin {
namespace {

bool matches(const Search& search, std::string_view text) {
  return search.text.empty() || name_key(text).find(search.text) != std::string::npos;
}

// Greater than every key that starts with the text.
std::string end_of_prefix(const Search& search) { return search.text + '\xff'; }

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

// The rows that have the search's text in any of their strings. Each table that comes here has a bounded
// size.
template <typename Make>
Json matching_rows(Parts& parts, const Search& search, const char* query, Make make) {
  Json found = Json::array();
  parts.store.read([&](Sql& sql, WallClock::time_point) {
    for (Rows rows = sql.run(query); found.size() < search.most() && rows.next();) {
      Json row = make(rows);
      const auto has_text = [&](const Json& value) {
        return value.is_string() && matches(search, value.get_ref<const std::string&>());
      };
      if (search.text.empty() || std::any_of(row.begin(), row.end(), has_text))
        found.push_back(std::move(row));
    }
  });
  return found;
}

Json room_row(const pb::RoomSummary& room) {
  return {{"name", room.name()},
          {"mode", room.mode()},
          {"activity", ascii_lower(pb::Activity_Name(room.activity())).substr(std::size("activity"))},
          {"players", room.players()},
          {"house_bots", room.house_bots()},
          {"spectators", room.spectators()},
          {"private", room.locked()}};
}

// The tick thread copies only what sorts and finds the rooms, and then the few that are wanted.
std::vector<pb::RoomSummary> rooms_in_memory(Parts& parts, const Search& search) {
  struct Brief {
    RoomId id;
    std::pair<bool, std::uint32_t> fullness;
    std::string name;
  };
  Directory& directory = parts.directory;
  auto briefs = await<std::vector<Brief>>([&](const auto& done) {
    parts.shards.lobby_executor().post([&directory, done] {
      std::vector<Brief> all;
      all.reserve(directory.all().size());
      for (const auto& [id, room] : directory.all())
        all.push_back({id, {room.in_use(), room.listing.summary.players()}, room.listing.summary.name()});
      done(std::move(all));
    });
  });
  std::erase_if(briefs, [&](const Brief& room) { return !matches(search, room.name); });
  std::sort(briefs.begin(), briefs.end(), [](const Brief& a, const Brief& b) {
    return std::tie(b.fullness, a.name) < std::tie(a.fullness, b.name);
  });
  briefs.resize(std::min(briefs.size(), search.most()));
  return await<std::vector<pb::RoomSummary>>([&](const auto& done) {
    parts.shards.lobby_executor().post([&directory, briefs, done] {
      std::vector<pb::RoomSummary> rooms;
      for (const Brief& brief : briefs) {
        if (const Directory::Entry* room = directory.find(brief.id)) rooms.push_back(room->listing.summary);
      }
      done(std::move(rooms));
    });
  });
}

// Nothing if there is no such room.
std::optional<std::string> invite_key_of(Parts& parts, const std::string& name) {
  const auto key_of = [](RoomId room, const std::string& invite_key) {
    return invite_key.empty() ? operator_key(room) : invite_key;
  };
  auto key = await<std::optional<std::string>>([&](const auto& done) {
    parts.shards.lobby_executor().post([&directory = parts.directory, name, key_of, done] {
      const Directory::Entry* room = directory.named(name);
      done(room != nullptr ? std::optional(key_of(room->id, room->listing.invite_key)) : std::nullopt);
    });
  });
  if (key) return key;
  parts.store.read([&](Sql& sql, WallClock::time_point) {
    Rows row = sql.run(parts.clustered()
                           ? "SELECT checkpoint, id FROM listings JOIN rooms ON id = room WHERE name_key = ?"
                           : "SELECT checkpoint, id FROM rooms WHERE name_key = ?",
                       name_key(name));
    if (saved::Checkpoint room; row.next() && parse(row.bytes(0), room))
      key = key_of(row.number(1), room.invite_key());
  });
  return key;
}

}  // namespace

Json list_players(Parts& parts, const Json& nodes, const Search& search) {
  // A player who has several tabs open in one place is listed once.
  std::map<std::tuple<std::string, std::string, std::string>, Json> online;
  Json silent = Json::array();
  for (const Json& node : nodes) {
    if (!node.contains("players")) {
      silent.push_back(node.at("id"));
      continue;
    }
    for (const Json& player : node.at("players")) {
      const std::string key = name_key(player.at("name").get<std::string>());
      const std::string address = player.at("address").get<std::string>();
      const std::string room = player.at("room").is_null() ? "" : player.at("room").get<std::string>();
      const bool found = key.find(search.text) != std::string::npos || address.starts_with(search.text) ||
                         matches(search, room);
      if (found && (search.address.empty() || address == search.address))
        online[{key, room, address}] = player;
    }
  }
  Json players = Json::array();
  for (auto& entry : online) {
    if (!search.limit || players.size() < *search.limit) players.push_back(std::move(entry.second));
  }
  if (search.offline && search.address.empty() && players.size() < search.most()) {
    parts.store.read([&](Sql& sql, WallClock::time_point) {
      for (Rows rows = sql.run("SELECT name, name_key FROM players WHERE name_key >= ? AND name_key < ? "
                               "ORDER BY name_key LIMIT ?",
                               search.text, end_of_prefix(search), search.most());
           players.size() < search.most() && rows.next();) {
        const auto next = online.lower_bound({std::string(rows.bytes(1)), "", ""});
        if (next == online.end() || std::get<0>(next->first) != rows.bytes(1))
          players.push_back({{"name", rows.bytes(0)}, {"room", nullptr}, {"address", nullptr}});
      }
    });
  }
  return {{"players", players}, {"online", online.size()}, {"silent_nodes", silent}};
}

Json list_rooms(Parts& parts, const Search& search) {
  std::vector<pb::RoomSummary> rooms;
  if (!parts.clustered()) rooms = rooms_in_memory(parts, search);
  parts.store.read([&](Sql& sql, WallClock::time_point) {
    Rows rows = sql.run(parts.clustered() ? "SELECT summary FROM listings WHERE position(?1 IN name_key) > 0 "
                                            "ORDER BY live DESC, players DESC, name_key LIMIT ?2"
                                          : "SELECT summary FROM rooms WHERE name_key IS NOT NULL "
                                            "AND instr(name_key, ?1) > 0 ORDER BY name_key LIMIT ?2",
                        search.text, search.most() - rooms.size());
    for (pb::RoomSummary room; rows.next();) {
      const auto same = [&](const pb::RoomSummary& other) { return other.name() == room.name(); };
      if (parse(rows.bytes(0), room) && !room.name().empty() &&
          std::none_of(rooms.begin(), rooms.end(), same))
        rooms.push_back(room);
    }
  });
  Json list = Json::array();
  for (const pb::RoomSummary& room : rooms) list.push_back(room_row(room));
  return {{"rooms", list}};
}

Json watch_link(Parts& parts, const std::string& room) {
  const std::optional<std::string> key = invite_key_of(parts, room);
  if (!key) throw Failure(404, "There is no room of that name.");
  return {{"room", room}, {"key", *key}};
}

Json list_replays(Parts& parts, const Search& search) {
  Json replays = Json::array();
  parts.store.read([&](Sql& sql, WallClock::time_point) {
    Rows rows = search.text.empty() ? sql.run(R"sql(
      SELECT r.id, bytes, info, name FROM replays AS r LEFT JOIN players AS p ON p.id = subject
      ORDER BY r.id DESC LIMIT ?)sql",
                                              search.most())
                                    : sql.run(R"sql(
      SELECT r.id, bytes, info, name FROM replays AS r LEFT JOIN players AS p ON p.id = subject
      WHERE room_key = ?1 OR r.id IN (
        SELECT replay FROM replay_viewers WHERE played = 1 AND player = (SELECT id FROM players WHERE name_key = ?1))
      ORDER BY r.id DESC LIMIT ?2)sql",
                                              search.text, search.most());
    for (pb::ReplayInfo info; rows.next();) {
      parse(rows.bytes(2), info);
      replays.push_back({{"replay", rows.number(0)},
                         {"room", info.room()},
                         {"mode", info.mode()},
                         {"player", text_or_null(rows.bytes(3).empty() ? info.player() : rows.bytes(3))},
                         {"score", info.score()},
                         {"private", info.private_room()},
                         {"time", info.ended_unix()},
                         {"bytes", rows.number(1)}});
    }
  });
  return {{"replays", replays}};
}

Json list_maps(Parts& parts, const Search& search) {
  const auto make = [](const Rows& row) {
    return Json{
        {"map", row.bytes(0)}, {"name", row.bytes(1)}, {"player", row.bytes(2)}, {"time", row.number(3)}};
  };
  return {{"maps", matching_rows(parts, search,
                                 "SELECT m.id, m.name, p.name, shared_at FROM shared_maps AS m "
                                 "LEFT JOIN players AS p ON p.id = player ORDER BY shared_at DESC",
                                 make)}};
}

Json list_leagues(Parts& parts, const Search& search) {
  const auto make = [](const Rows& row) {
    return Json{{"league", row.bytes(0)},
                {"name", row.bytes(1)},
                {"player", text_or_null(row.bytes(2))},
                {"bots", row.number(3)}};
  };
  return {{"leagues", matching_rows(parts, search, R"sql(
    SELECT code, l.name, p.name, (SELECT count(*) FROM league_entries WHERE league = l.id AND version > 0 AND player > 6)
    FROM leagues AS l LEFT JOIN players AS p ON p.id = owner ORDER BY l.name_key)sql",
                                    make)}};
}

Json list_bots(Parts& parts, const Search& search) {
  const auto make = [](const Rows& row) {
    return Json{{"player", row.bytes(0)},
                {"league", row.bytes(1)},
                {"league_name", row.bytes(2)},
                {"version", row.number(3)},
                {"time", row.number(4)}};
  };
  return {{"bots", matching_rows(parts, search, R"sql(
    SELECT p.name, code, l.name, version, submitted_at FROM league_entries JOIN players AS p ON p.id = player
      JOIN leagues AS l ON l.id = league WHERE version > 0 ORDER BY submitted_at DESC)sql",
                                 make)}};
}

Json list_reports(Parts& parts, const Search& search) {
  const auto make = [](const Rows& row) {
    return Json{{"report", row.number(0)},
                {"player", row.bytes(1)},
                {"line", text_or_null(row.bytes(2))},
                {"by", text_or_null(row.bytes(3))},
                {"time", row.number(4)}};
  };
  return {{"reports", matching_rows(parts, search, R"sql(
    SELECT r.id, p.name, line, (SELECT name FROM players WHERE id = reporter), reported_at
    FROM reports AS r JOIN players AS p ON p.id = player ORDER BY r.id DESC)sql",
                                    make)}};
}

Json list_actions(Parts& parts, const Search& search) {
  const auto make = [](const Rows& row) {
    return Json{{"time", row.number(0)},
                {"address", row.bytes(1)},
                {"action", row.bytes(2)},
                {"subject", row.bytes(3)},
                {"outcome", row.bytes(4)}};
  };
  return {
      {"log", matching_rows(parts, search,
                            "SELECT done_at, address, verb, subject, outcome FROM admin_log ORDER BY id DESC",
                            make)}};
}

}  // namespace snakepit::server::admin
