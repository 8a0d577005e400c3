#include "server/store/sql/players.hpp"

#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr int kMaxCredentialsOfAKind = 100;
constexpr int kMaxLapsedAtOnce = 200;
constexpr int kMaxReportsOfAPlayer = 20;
constexpr int kMaxReports = 2000;

class SqlPlayers final : public PlayerTable {
 public:
  SqlPlayers(Sql& sql, const std::function<WallClock::time_point()>& clock) : sql_(sql), clock_(clock) {}

  std::optional<StoredPlayer> with_id(PlayerId player) override {
    return read(sql_.run(
        "SELECT id, name, credential, used_at FROM players LEFT JOIN credentials ON player = id WHERE id = ?",
        player));
  }

  std::optional<StoredPlayer> named(const std::string& name) override {
    return read(
        sql_.run("SELECT id, name, credential, used_at FROM players LEFT JOIN credentials ON player = id "
                 "WHERE name_key = ?",
                 name_key(name)));
  }

  PlayerId holder_of(const std::string& credential) override {
    return sql_.number("SELECT player FROM credentials WHERE credential = ? LIMIT 1", Blob{credential});
  }

  bool add(const NamedPlayer& player, bool lapses) override {
    return sql_.run(R"sql(
      INSERT INTO players SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS (SELECT 1 FROM erased_players WHERE id = ?1)
      ON CONFLICT DO NOTHING)sql",
                    player.id, player.name, name_key(player.name), now(), lapses ? lapse_time() : 0)
               .changed() > 0;
  }

  bool rename(const NamedPlayer& player) override {
    return sql_.run(R"sql(
      UPDATE players SET name = ?2, name_key = ?3, lapses_at = 0
      WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM players WHERE name_key = ?3 AND id <> ?1))sql",
                    player.id, player.name, name_key(player.name))
               .changed() > 0;
  }

  void use_credential(PlayerId player, const std::string& credential) override {
    sql_.run("UPDATE players SET lapses_at = ? WHERE id = ? AND lapses_at > 0", lapse_time(), player);
    sql_.run(
        "INSERT INTO credentials VALUES (?1, ?2, ?3) ON CONFLICT (player, credential) DO UPDATE SET used_at "
        "= ?3",
        player, Blob{credential}, now());
    // Each kind has its own limit, so that a browser that keeps no cookies cannot push its keys out.
    sql_.run(R"sql(
      DELETE FROM credentials WHERE player = ?1 AND credential <> ?2 AND substr(credential, 1, 7) = substr(?2, 1, 7)
        AND credential NOT IN (
          SELECT credential FROM credentials WHERE player = ?1 AND substr(credential, 1, 7) = substr(?2, 1, 7)
          ORDER BY used_at DESC LIMIT ?3))sql",
             player, Blob{credential}, kMaxCredentialsOfAKind);
  }

  void remove_credential(PlayerId player, const std::string& credential) override {
    sql_.run("DELETE FROM credentials WHERE player = ? AND credential = ?", player, Blob{credential});
  }

  void set_code(PlayerId player, const std::string& code_digest, Seconds lifetime) override {
    sql_.run(
        "INSERT INTO codes VALUES (?1, ?2, ?3) ON CONFLICT (player) DO UPDATE SET digest = ?2, expires_at = "
        "?3",
        player, Blob{code_digest}, now() + lifetime.count());
  }

  PlayerId take_code(const std::string& code_digest) override {
    return sql_.number("DELETE FROM codes WHERE digest = ? AND expires_at > ? RETURNING player",
                       Blob{code_digest}, now());
  }

  bool add_report(PlayerId player, PlayerId reporter, const std::string& line) override {
    if (sql_.number("SELECT count(*) FROM reports WHERE reporter = ?", reporter) >= kMaxReportsOfAPlayer)
      return false;
    sql_.run(
        "INSERT INTO reports (player, reporter, line, reported_at) VALUES (?, ?, ?, ?) ON CONFLICT DO "
        "NOTHING",
        player, reporter, line, now());
    sql_.run("DELETE FROM reports WHERE id <= (SELECT id FROM reports ORDER BY id DESC LIMIT 1 OFFSET ?)",
             kMaxReports);
    return true;
  }

 private:
  std::int64_t now() {
    if (!now_) now_ = unix_seconds(clock_());
    return *now_;
  }

  // Use is recorded once a day at most, so this allows a day more.
  std::int64_t lapse_time() { return now() + Seconds(kUnusedLifetime + std::chrono::days(1)).count(); }

  // The time is asked before the rows are read, so that both share a round trip.
  std::optional<StoredPlayer> read(Rows rows) {
    const std::int64_t time = now();
    std::optional<StoredPlayer> player;
    while (rows.next()) {
      if (!player) player = StoredPlayer{{static_cast<PlayerId>(rows.number(0)), std::string(rows.bytes(1))}};
      if (!rows.bytes(2).empty())
        player->credentials.push_back({std::string(rows.bytes(2)), Seconds(time - rows.number(3))});
    }
    return player;
  }

  Sql& sql_;
  const std::function<WallClock::time_point()>& clock_;
  std::optional<std::int64_t> now_;
};

}  // namespace

void with_player_table(Sql& sql, const std::function<WallClock::time_point()>& now,
                       const std::function<void(PlayerTable&)>& body) {
  SqlPlayers players(sql, now);
  body(players);
}

int count_rooms_owned(Sql& sql, PlayerId player) {
  return static_cast<int>(sql.number(
      "SELECT count(*) FROM rooms WHERE player = ? AND player <> 0 AND set_aside IS NULL", player));
}

bool drop_lapsed_players(Sql& sql, WallClock::time_point now) {
  sql.run("DELETE FROM codes WHERE expires_at <= ?", unix_seconds(now));
  Rows due = sql.run(R"sql(
    SELECT id,
      EXISTS (SELECT 1 FROM standings WHERE player = p.id AND (best > 0 OR rating IS NOT NULL))
      OR EXISTS (SELECT 1 FROM replay_viewers WHERE player = p.id AND played = 1)
      OR EXISTS (SELECT 1 FROM rooms WHERE player = p.id AND player <> 0)
      OR EXISTS (SELECT 1 FROM shared_maps WHERE player = p.id)
      OR EXISTS (SELECT 1 FROM scripts WHERE player = p.id)
      OR EXISTS (SELECT 1 FROM league_entries WHERE player = p.id)
      OR EXISTS (SELECT 1 FROM bans WHERE kind = 2 AND subject_key = p.name_key)
    FROM players AS p WHERE lapses_at > 0 AND lapses_at <= ? LIMIT ?)sql",
                     unix_seconds(now), kMaxLapsedAtOnce);
  int seen = 0;
  for (; due.next(); ++seen) {
    const std::int64_t player = due.number(0);
    if (due.number(1) != 0) {
      sql.run("UPDATE players SET lapses_at = ? WHERE id = ?", unix_seconds(now + kUnusedLifetime), player);
      continue;
    }
    sql.run("DELETE FROM players WHERE id = ?", player);
    sql.run("DELETE FROM credentials WHERE player = ?", player);
    sql.run("DELETE FROM standings WHERE player = ?", player);
    sql.run("DELETE FROM replay_viewers WHERE player = ?", player);
    sql.run("DELETE FROM daily_runs WHERE player = ?", player);
    sql.run("DELETE FROM reports WHERE player = ?", player);
  }
  return seen == kMaxLapsedAtOnce;
}

void name_unnamed_players(Sql& sql) {
  for (Rows rows = sql.run("SELECT id, name FROM players WHERE name_key IS NULL"); rows.next();) {
    sql.run(
        "UPDATE players SET name_key = ?2 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM players WHERE name_key "
        "= ?2)",
        rows.number(0), name_key(rows.bytes(1)));
  }
}

}  // namespace snakepit::server
