#include "server/admin/erasing.hpp"

#include <fmt/format.h>

#include "common/base/look_alikes.hpp"
#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "server/store/sql/players.hpp"
#include "server/store/sql/replays.hpp"
#include "server/store/sql/shared_maps.hpp"

namespace snakepit::server::admin {
namespace {

using saved::AdminCommand;

std::optional<saved::HiddenName> owner_of(Sql& sql, const std::string& name) {
  Rows row = sql.run("SELECT id, name FROM players WHERE name_key = ?", name_key(name));
  if (!row.next()) return std::nullopt;
  saved::HiddenName hidden;
  hidden.set_player(row.number(0));
  hidden.set_name(std::string(row.bytes(1)));
  return hidden;
}

void store_hidden(Sql& sql, const saved::HiddenName& hidden) {
  sql.run("INSERT INTO hidden_names (hidden) VALUES (?)", Blob{hidden.SerializeAsString()});
}

void hide_on_every_node(Parts& parts, const saved::HiddenName& hidden) {
  AdminCommand command = make_command(AdminCommand::KIND_HIDE_NAME, hidden.replacement());
  *command.mutable_hidden() = hidden;
  run_command(parts, command);
}

void delete_rows_of(Sql& sql, const saved::HiddenName& erased) {
  for (const char* statement :
       {"DELETE FROM players WHERE id = ?", "DELETE FROM credentials WHERE player = ?",
        "DELETE FROM codes WHERE player = ?", "DELETE FROM standings WHERE player = ?",
        "DELETE FROM daily_runs WHERE player = ?",
        "DELETE FROM reports WHERE player = ?1 OR reporter = ?1"}) {
    sql.run(statement, erased.player());
  }
}

// A round that others played in stays. Returns whether there may be more.
bool erase_some_replays(Sql& sql, const saved::HiddenName& erased) {
  constexpr int kMostAtOnce = 50;
  constexpr std::int64_t kMostBytesAtOnce = 1 << 20;
  Rows rows = sql.run(R"sql(
    SELECT replay, bytes, info, subject, played,
      EXISTS (SELECT 1 FROM replay_viewers WHERE replay = v.replay AND player <> ?1 AND played = 1)
    FROM replay_viewers AS v LEFT JOIN replays ON id = replay WHERE player = ?1 LIMIT ?2)sql",
                      erased.player(), kMostAtOnce);
  bool any = false;
  for (std::int64_t bytes = 0; bytes < kMostBytesAtOnce && rows.next(); any = true) {
    const std::int64_t replay = rows.number(0);
    const bool is_subject = static_cast<PlayerId>(rows.number(3)) == erased.player();
    pb::ReplayInfo info;
    parse(rows.bytes(2), info);
    if ((is_subject && !info.round()) || (rows.number(4) == 1 && rows.number(5) == 0)) {
      drop_replay(sql, replay);
      bytes += rows.number(1);
      continue;
    }
    sql.run("DELETE FROM replay_viewers WHERE player = ? AND replay = ?", erased.player(), replay);
    if (!is_subject) continue;
    info.set_player(erased.replacement());
    sql.run("UPDATE replays SET info = ?, subject = 0 WHERE id = ?", Blob{info.SerializeAsString()}, replay);
  }
  return any;
}

// Throws Failure, having changed nothing.
void require_free(Sql& sql, PlayerId player, const std::string& name) {
  std::vector<std::string> keys = look_alikes(name);
  keys.push_back(name_key(name));
  for (const std::string& key : keys) {
    if (sql.run("SELECT 1 FROM players WHERE name_key = ? AND id <> ?", key, player).next())
      throw Failure(409, "Another player has that name, or one that looks the same.");
  }
}

}  // namespace

std::optional<saved::HiddenName> erase_player(Parts& parts, const std::string& name) {
  std::optional<saved::HiddenName> erased;
  parts.store.write([&](Sql& sql, WallClock::time_point) {
    constexpr PlayerId kNumbers = 100'000;
    erased = owner_of(sql, name);
    if (!erased) return;
    erased->set_erased(true);
    erased->set_replacement(fmt::format("Erased {}", erased->player() % kNumbers));
    store_hidden(sql, *erased);
    sql.run("INSERT INTO erased_players VALUES (?) ON CONFLICT DO NOTHING", erased->player());
    sql.run("UPDATE admin_log SET subject = ?1 WHERE player = ?2 OR subject = ?3", erased->replacement(),
            erased->player(), erased->name());
    delete_rows_of(sql, *erased);
  });
  if (!erased) return erased;
  hide_on_every_node(parts, *erased);
  erase_belongings(parts, *erased);
  return erased;
}

std::optional<saved::HiddenName> rename_player(Parts& parts, const std::string& name,
                                               const std::string& new_name) {
  const CheckedName checked = check_name(new_name, kPlayerNameLimit);
  if (!checked.problem.empty()) throw Failure(400, "The new name " + checked.problem);
  if (mixes_scripts(checked.name)) throw Failure(400, kMixedScriptsMessage);
  const bool banned = parts.admission.bans().has_player(name);
  if (!banned && parts.admission.bans().has_player(checked.name)) throw Failure(409, "That name is banned.");
  std::optional<saved::HiddenName> hidden;
  parts.store.write([&](Sql& sql, WallClock::time_point now) {
    hidden = owner_of(sql, name);
    if (!hidden) return;
    if (hidden->name() == checked.name) throw Failure(409, "They have that name already.");
    require_free(sql, hidden->player(), checked.name);
    hidden->set_replacement(checked.name);
    with_player_table(
        sql, [now] { return now; },
        [&](PlayerTable& players) {
          players.rename({hidden->player(), checked.name});
        });
    store_hidden(sql, *hidden);
  });
  if (!hidden) return hidden;
  // A ban is on a name, so it must follow.
  if (banned) run_command(parts, make_command(AdminCommand::KIND_BAN, checked.name));
  hide_on_every_node(parts, *hidden);
  AdminCommand renamed = make_command(AdminCommand::KIND_RENAMED, checked.name);
  renamed.set_player(hidden->player());
  run_command(parts, renamed);
  return hidden;
}

void erase_belongings(Parts& parts, const saved::HiddenName& erased) {
  const auto write = [&](const TableWork& body) { parts.store.write(body, Flush::WithNextCommit); };
  std::vector<StoredMap> maps;
  std::vector<std::string> rooms;
  parts.store.read([&](Sql& sql, WallClock::time_point) {
    maps = maps_shared_by(sql, erased.player());
    Rows owned =
        sql.run("SELECT checkpoint FROM rooms WHERE player = ? AND player <> 0 AND set_aside IS NULL",
                erased.player());
    for (saved::Checkpoint room; owned.next();) {
      if (parse(owned.bytes(0), room)) rooms.push_back(room.name());
    }
  });
  write([&](Sql& sql, WallClock::time_point now) {
    delete_rows_of(sql, erased);
    erase_from_leagues(sql, erased.player(), now);
  });
  for (const StoredMap& map : maps)
    write([&](Sql& sql, WallClock::time_point) { delete_shared_map(sql, map.id); });
  for (const std::string& room : rooms) run_command(parts, make_command(AdminCommand::KIND_CLOSE_ROOM, room));
  for (bool more = true; more;)
    write([&](Sql& sql, WallClock::time_point) { more = erase_some_replays(sql, erased); });
}

}  // namespace snakepit::server::admin
