#include "server/store/postgres/postgres_listings.hpp"

#include <map>
#include <sstream>

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"

namespace snakepit::server {
namespace {

std::string seat_line(PlayerId player, pb::PlayerKind kind) {
  return std::to_string(kind) + std::to_string(player);
}

std::string kept_lines(const Listing& listing) {
  std::string lines;
  for (const auto& [player, kind] : listing.away_players)
    lines += (lines.empty() ? "" : "\n") + seat_line(player, kind);
  return lines;
}

// The columns are owner, summary, quick_key and away_players.
std::optional<RoomLocation> location_in(Rows row) {
  if (!row.next()) return std::nullopt;
  RoomLocation found{row.number(0), {.quick_key = std::string(row.bytes(2))}};
  parse(row.bytes(1), found.listing.summary);
  std::istringstream lines{std::string(row.bytes(3))};
  for (std::string line; std::getline(lines, line) && !line.empty();) {
    found.listing.away_players.emplace_back(std::stoull(line.substr(1)),
                                            static_cast<pb::PlayerKind>(line.front() - '0'));
  }
  return found;
}

}  // namespace

void write_listings(Postgres& database, Epoch owner, std::span<const std::pair<RoomId, Listing>> listings) {
  if (listings.empty()) return;
  std::map<RoomId, const Listing*> latest;
  for (const auto& [room, listing] : listings) latest[room] = &listing;
  std::array<ArrayText, 11> columns;
  auto& [rooms, names, players, live, vacant, locked, shown, summaries, quick_keys, away_players, codes] =
      columns;
  for (const auto& [room, listing] : latest) {
    const pb::RoomSummary& summary = listing->summary;
    append(rooms, static_cast<std::int64_t>(room));
    append(names, summary.name());
    append(players, summary.players());
    append(live, is_live(summary) ? 1 : 0);
    append(vacant, is_vacant(summary, summary.players()) ? 1 : 0);
    append(locked, summary.locked() ? 1 : 0);
    append(shown, is_shown(summary) ? 1 : 0);
    append(summaries, summary.SerializeAsString());
    append(quick_keys, listing->quick_key);
    append(away_players, kept_lines(*listing));
    append(codes, listing->code);
  }
  // The `+ 0` keeps the plan off the index of owners, which would visit every room of this node.
  database.run(R"sql(
    UPDATE listings SET name = new.name, players = new.players, live = new.live, vacant = new.vacant,
      locked = new.locked, shown = new.shown, summary = new.summary, quick_key = new.quick_key,
      kept_for = new.kept_for, code = new.code
    FROM unnest(?1::bigint[], ?2::bytea[], ?3::bigint[], ?4::boolean[], ?5::boolean[], ?6::boolean[],
                ?7::boolean[], ?8::bytea[], ?9::bytea[], ?10::bytea[], ?11::bytea[])
      AS new (room, name, players, live, vacant, locked, shown, summary, quick_key, kept_for, code)
    WHERE listings.room = new.room AND listings.room = ANY (?1::bigint[]) AND owner + 0 = ?12)sql",
               rooms, names, players, live, vacant, locked, shown, summaries, quick_keys, away_players, codes,
               owner);
}

bool reserve_room(Postgres& database, Epoch owner, RoomId room, const Listing& listing,
                  const std::optional<MatchQuery>& query) {
  const MatchQuery wanted = query.value_or(MatchQuery{});
  return database
      .ask([&] {
        database.run("SELECT hold(?)", owner);
        // The lock orders two nodes with the same query, so the second sees the first's room.
        if (query)
          database.run("SELECT pg_advisory_xact_lock(hashtext('snakepit wish'), hashtext(md5(?)))",
                       query->quick_key);
        database.run(R"sql(
      INSERT INTO listings (room, name_key, owner) SELECT ?1, ?2, ?3
      WHERE ?4 = 0 OR NOT EXISTS (SELECT FROM quick_match(?3, ?5, ?6, ?7 = 1)) ON CONFLICT DO NOTHING)sql",
                     room, name_key(listing.summary.name()), owner, query.has_value(), wanted.quick_key,
                     seat_line(wanted.player, wanted.kind), wanted.watch);
        write_listings(database, owner, std::array{std::pair(room, listing)});
        return database.run("SELECT 1 FROM listings WHERE room = ? AND owner + 0 = ?", room, owner);
      })
      .next();
}

std::optional<RoomLocation> find_room(Postgres& database, const std::string& name) {
  return location_in(database.ask([&] {
    database.run("UPDATE listings SET adrift = true WHERE name_key = ? AND owner + 0 = 0 AND NOT adrift",
                 name_key(name));
    return database.run("SELECT owner, summary, quick_key, kept_for FROM listings WHERE name_key = ?",
                        name_key(name));
  }));
}

std::string room_name_for_code(Postgres& database, const std::string& code) {
  Rows row = database.ask(
      [&] { return database.run("SELECT name FROM listings WHERE code = ? AND code <> ''", code); });
  return row.next() ? std::string(row.bytes(0)) : "";
}

void park_rooms(Postgres& database, Epoch owner, std::span<const std::pair<RoomId, Listing>> rooms) {
  write_listings(database, owner, rooms);
  for (const auto& room : rooms) {
    database.run(R"sql(
      WITH parked AS (
        UPDATE listings SET owner = 0, adrift = false, kept_for = '' WHERE room = ?1 AND owner + 0 = ?2 RETURNING room)
      UPDATE rooms SET epoch = -1 WHERE id = (SELECT room FROM parked))sql",
                 room.first, owner);
  }
}

std::optional<RoomLocation> match_room(Postgres& database, Epoch asker, const MatchQuery& query) {
  return location_in(database.ask([&] {
    return database.run(
        "SELECT owner, summary, quick_key, kept_for FROM listings "
        "WHERE room = (SELECT * FROM quick_match(?, ?, ?, ? = 1))",
        asker, query.quick_key, seat_line(query.player, query.kind), query.watch);
  }));
}

void fold_shown_changes(Postgres& database) {
  database.run(R"sql(
    WITH folded AS (
      DELETE FROM shown_changes WHERE (SELECT count(*) FROM shown_changes) > 1
        AND ctid = ANY (ARRAY(SELECT ctid FROM shown_changes FOR UPDATE SKIP LOCKED)) RETURNING change)
    INSERT INTO shown_changes SELECT sum(change) FROM folded HAVING count(*) > 0)sql");
}

pb::RoomList list_rooms(Postgres& database, PlayerId player) {
  Rows rows = database.ask([&] {
    return database.run(R"sql(
      WITH owned AS MATERIALIZED (SELECT id FROM rooms WHERE player = ?4 AND player <> 0),
      kept AS MATERIALIZED (
        SELECT room, name, players, shown, summary FROM listings
        WHERE kept_for <> '' AND kept && ARRAY[encode(?1, 'escape'), encode(?2, 'escape')]
        UNION SELECT room, name, players, shown, summary FROM listings WHERE room = ANY (ARRAY(SELECT id FROM owned)))
      SELECT summary, yours,
        (SELECT sum(change)::bigint FROM shown_changes) + (SELECT count(*) FROM kept WHERE NOT shown),
        room IN (SELECT id FROM owned)
      FROM (
        SELECT true AS yours, room, players, name, summary FROM kept
        UNION ALL (
          SELECT false, room, players, name, summary FROM listings WHERE shown AND room NOT IN (SELECT room FROM kept)
          ORDER BY players DESC, name LIMIT ?3)
      ) AS listed ORDER BY yours DESC, players DESC, name LIMIT ?3)sql",
                        seat_line(player, pb::PLAYER_KIND_PERSON), seat_line(player, pb::PLAYER_KIND_BOT),
                        kMaxListedRooms, player);
  });
  pb::RoomList list;
  while (rows.next()) {
    pb::RoomSummary summary;
    parse(rows.bytes(0), summary);
    add_to_list(list, summary, rows.number(1) == 1, rows.number(3) == 1);
    list.set_total(static_cast<std::uint32_t>(rows.number(2)));
  }
  return list;
}

}  // namespace snakepit::server
