// Three real servers on a PostgreSQL of their own, and clients that keep a record of what they are shown.
#pragma once

#include <gtest/gtest.h>

#include <list>
#include <map>

#include "client/net/connection.hpp"
#include "client/net/loop.hpp"
#include "client/session/session.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/process.hpp"

namespace snakepit::client {

class OwnPostgres {
 public:
  OwnPostgres() { start(); }
  ~OwnPostgres();

  void start();
  // SIGINT is a fast shutdown, and SIGQUIT an immediate one that leaves it to recover as from a crash.
  void stop(int signal);
  std::string url() const {
    return "postgresql:///postgres?user=snakepit&port=5432&host=" + folder_.path().string();
  }

 private:
  Scratch folder_;
  std::optional<Process> process_;
};

// By room, the check value of each tick that anyone has seen.
using History = std::map<std::string, std::map<Tick, std::uint32_t>>;

// Fails the test if what it is shown departs from the history. As a player it never turns, so it soon dies.
class Witness {
 public:
  Witness(Loop& loop, const std::string& address, Identity identity, History& history);

  const View& view() const { return session.view(); }
  // Its lives or rounds that it has seen end.
  std::uint32_t games() const;

  Session session;
  std::optional<pb::ServerMessage> answer;  // The last to a question.

 private:
  void take(const pb::ServerMessage& message, const Arrival& arrival);

  History& history_;
  Connection connection_;
  std::optional<pb::Joined> first_joined_;
  Tick last_tick_ = 0;
  bool dead_ = true;
  std::uint32_t lives_ = 0;
};

struct RealCluster : testing::Test {
  static constexpr std::size_t kNodes = 3;

  void SetUp() override;
  void TearDown() override;

  void start_nodes();
  // Runs the clients until the condition holds. False if patience ran out.
  bool until(const std::function<bool()>& condition);
  bool until_logged(Server& node, std::string_view text);

  // With no name it can only watch and ask.
  Witness& connect(std::size_t node, const std::string& name = {}, const std::string& secret = "secret");
  Witness& enter(std::size_t node, const std::string& name, const std::string& room,
                 const std::string& mode = "classic");
  pb::ServerMessage ask(Witness& asker, const pb::ClientMessage& question);
  pb::Leaderboard leaderboard(Witness& asker, const std::string& mode);
  std::string query(const std::string& sql) const { return SqlConsole(postgres->url()).run(sql); }
  std::size_t holder_of(const std::string& room) const;

  std::optional<OwnPostgres> postgres;
  std::vector<Server*> nodes;
  Loop loop;
  History history;
  std::list<Witness> witnesses;

 private:
  std::list<Server> servers_;
};

}  // namespace snakepit::client
