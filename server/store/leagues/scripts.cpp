#include "server/store/leagues/scripts.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"

namespace snakepit::server {
namespace {

void read_version(const Rows& row, pb::ScriptVersion& version) {
  version.set_number(row.number(0));
  version.set_saved_unix(row.number(1));
  version.set_bytes(row.number(2));
}

}  // namespace

std::uint32_t save_script(Sql& sql, PlayerId player, std::string_view source, WallClock::time_point now) {
  const std::string hash = digest(source);
  if (const auto same =
          sql.number("SELECT number FROM scripts WHERE player = ? AND digest = ?", player, Blob{hash}))
    return same;
  Rows stored = sql.run(
      "SELECT count(*), CAST(sum(bytes) AS bigint), max(number) FROM scripts WHERE player = ?", player);
  stored.next();
  if (stored.number(0) >= kMaxVersionsOfAPlayer ||
      stored.number(1) + std::ssize(source) > kMaxScriptBytesOfAPlayer) {
    throw std::invalid_argument(
        fmt::format("A player may keep {} versions, of {} MiB in all. Delete some in the editor.",
                    kMaxVersionsOfAPlayer, kMaxScriptBytesOfAPlayer >> 20));
  }
  const std::int64_t number = stored.number(2) + 1;
  sql.run("INSERT INTO scripts VALUES (?, ?, ?, ?, ?, ?)", player, number, unix_seconds(now), source.size(),
          Blob{hash}, Blob{source});
  return number;
}

std::optional<pb::ScriptVersion> read_script(Sql& sql, PlayerId player, std::uint32_t number) {
  Rows row = sql.run("SELECT number, saved_at, bytes, source FROM scripts WHERE player = ? AND number = ?",
                     player, number);
  if (!row.next()) return std::nullopt;
  pb::ScriptVersion version;
  read_version(row, version);
  version.set_source(std::string(row.bytes(3)));
  return version;
}

void list_scripts(Sql& sql, PlayerId player, pb::LeagueList& list) {
  for (Rows rows = sql.run(
           "SELECT number, saved_at, bytes FROM scripts WHERE player = ? ORDER BY number DESC", player);
       rows.next();) {
    read_version(rows, *list.add_versions());
  }
}

void delete_script(Sql& sql, PlayerId player, std::uint32_t number) {
  Rows league = sql.run(
      "SELECT name FROM league_entries JOIN leagues ON id = league WHERE player = ? AND version = ? AND "
      "version > 0",
      player, number);
  if (league.next()) {
    throw std::invalid_argument(
        fmt::format("Version {} is your bot in the league {}. Submit another there, or leave it.", number,
                    league.bytes(0)));
  }
  sql.run("DELETE FROM scripts WHERE player = ? AND number = ?", player, number);
}

std::int64_t script_bytes_stored(Sql& sql) {
  return sql.number("SELECT CAST(sum(bytes) AS bigint) FROM scripts");
}

}  // namespace snakepit::server
