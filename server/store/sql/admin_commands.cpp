#include "server/store/sql/admin_commands.hpp"

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "server/store/sql/shared_maps.hpp"

namespace snakepit::server {
namespace {

using saved::AdminCommand;

bool add_ban(Sql& sql, const AdminCommand& command, const std::string& key, WallClock::time_point now) {
  return sql.run("INSERT INTO bans VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", command.kind(), key,
                 command.subject(), unix_seconds(now))
             .changed() > 0;
}

bool lift_ban(Sql& sql, AdminCommand::Kind kind, const std::string& key) {
  return sql.run("DELETE FROM bans WHERE kind = ? AND subject_key = ?", kind, key).changed() > 0;
}

// Whether the replay is of one life and no standing uses it. A round's replay also shows others, so it stays.
bool is_unwanted_life(Sql& sql, const std::string& mode, std::int64_t replay) {
  Rows kept = sql.run(
      "SELECT info FROM replays WHERE id = ?1 AND NOT EXISTS "
      "(SELECT 1 FROM standings WHERE mode = ?2 AND replay = ?1)",
      replay, mode);
  pb::ReplayInfo info;
  return kept.next() && parse(kept.bytes(0), info) && !info.round();
}

bool remove_standing(Sql& sql, const AdminCommand& command, std::int64_t player) {
  Rows removed = sql.run("DELETE FROM standings WHERE mode = ? AND bots = ? AND player = ? RETURNING replay",
                         command.mode(), command.bots(), player);
  if (!removed.next()) return false;
  if (is_unwanted_life(sql, command.mode(), removed.number(0))) drop_replay(sql, removed.number(0));
  return true;
}

// Stores of earlier releases may hold scores under another spelling of the name. Such a player has no
// name_key.
bool remove_score(Sql& sql, const AdminCommand& command) {
  const std::string key = name_key(command.subject());
  bool removed = false;
  for (Rows rows = sql.run("SELECT id, name FROM players WHERE name_key = ? OR name_key IS NULL", key);
       rows.next();) {
    if (name_key(rows.bytes(1)) == key) removed |= remove_standing(sql, command, rows.number(0));
  }
  return removed;
}

}  // namespace

bool apply_to_tables(Sql& sql, const AdminCommand& command, WallClock::time_point now) {
  switch (command.kind()) {
    case AdminCommand::KIND_BAN: return add_ban(sql, command, name_key(command.subject()), now);
    case AdminCommand::KIND_UNBAN: return lift_ban(sql, AdminCommand::KIND_BAN, name_key(command.subject()));
    case AdminCommand::KIND_BAN_ADDRESS: return add_ban(sql, command, command.subject(), now);
    case AdminCommand::KIND_UNBAN_ADDRESS:
      return lift_ban(sql, AdminCommand::KIND_BAN_ADDRESS, command.subject());
    case AdminCommand::KIND_REMOVE_SCORE: return remove_score(sql, command);
    case AdminCommand::KIND_DELETE_MAP: return delete_shared_map(sql, command.subject());
    default: return false;
  }
}

std::vector<AdminCommand> read_bans(Sql& sql) {
  std::vector<AdminCommand> bans;
  for (Rows rows = sql.run("SELECT kind, subject FROM bans ORDER BY banned_at, kind, subject_key");
       rows.next();) {
    bans.emplace_back().set_kind(static_cast<AdminCommand::Kind>(rows.number(0)));
    bans.back().set_subject(std::string(rows.bytes(1)));
  }
  return bans;
}

}  // namespace snakepit::server
