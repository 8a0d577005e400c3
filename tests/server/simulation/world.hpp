// Real Nodes and real client Sessions on a fake clock, network and disk. A seed decides every delay.
#pragma once

#include <list>
#include <map>

#include "client/session/session.hpp"
#include "common/pilot/pilot.hpp"
#include "server/app/server.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {

using client::Arrival, client::Identity, client::Link, client::Session;

class World;

// The client's end of a connection.
struct Wire {
  std::function<void(std::string_view)> on_bytes;
  std::function<void()> on_closed;
  std::string received;  // If there is no on_bytes.
  bool closed = false;

  std::function<void(std::string_view)> send;
  std::function<void()> hang_up;          // The server hears of it.
  std::function<void(bool)> set_reading;  // While not, what the server sends is its backlog.
  std::function<std::size_t()> backlog;
  bool cut = false;  // Nothing passes, and neither end is told.
};

struct Player {
  Player(World& its_world, Identity identity);

  World& world;
  Session session;
  std::shared_ptr<Wire> wire;
  std::vector<pb::ServerMessage> replies;  // All but the room's stream and pongs.
  std::function<void(const Arrival&)> on_snapshot;
  std::optional<Strategy> strategy;
  bool respawns = false;
  std::string ip = "127.0.0.1";
  bool redials = true;
  int desyncs = 0;
  Random random{1};

  const View& view() const { return session.view(); }
  const SnakeView& snake() const { return *session.snake(); }
  bool is(SnakeState state) const {
    return view().synced && session.snake() != nullptr && snake().state == state;
  }
  pb::ErrorCode last_error() const;

  // These wait for the answer.
  void join(const std::string& room, const pb::RoomSettings& settings = {}, bool watch = false);
  void join(const pb::Join& request);
  pb::ServerMessage ask(const pb::ClientMessage& request);
  pb::RoomList rooms();
  pb::Leaderboard leaderboard(const std::string& mode, bool bots = false);
  pb::ReplayList replays();
  std::string download(std::uint64_t replay);

  void tell(const std::function<void(pb::ClientMessage&)>& write);
  void dial();
  // The connection breaks, and the client knows it. It dials again if it `redials`.
  void drop(bool server_knows = true);
};

struct WorldOptions {
  std::uint64_t seed = 1;
  int threads = 2;
  bool stores = true;
  int house_bots = 0;
  bool auto_bots = false;
  bool chat = true;
  std::filesystem::path database;  // To start from a copy of.
  Policy policy;
  int nodes = 1;
  // Makes it a cluster. Each node calls it whenever it starts, for its writer and then for its reader.
  std::function<std::unique_ptr<ClusterStore>(World&, int node)> connect_to_store;
};

class World {
 public:
  explicit World(WorldOptions options = {});
  ~World();

  Player& connect(const std::string& name, PlayerKind kind = PlayerKind::Person, std::string secret = {});
  Player& connect(Identity identity, const std::string& ip, int node = 0);
  Player& enter(const std::string& name, const std::string& room, const pb::RoomSettings& settings = {},
                PlayerKind kind = PlayerKind::Person);
  Player& watch(const std::string& room);
  // Null while the server is down.
  std::shared_ptr<Wire> open_wire(int node = 0, const std::string& ip = "127.0.0.1");

  Time now() const { return now_; }
  void run_for(Duration duration);
  // False if it did not come true in time.
  bool run_until(const std::function<bool()>& condition, Duration limit = Seconds(60));
  void after(Duration delay, Task task);
  // The whole process stands still.
  void freeze(Duration duration) { now_ += duration; }

  // One node stands still while the rest go on.
  void set_frozen(int node, bool frozen);
  // One of its tick threads runs nothing more.
  void stick_thread(int node, int thread);
  void crash(int node = 0);
  // After a crash: the store is opened anew from its files at the next start.
  void close_store(int node = 0);
  void shut_down(int node = 0);
  void restart(int node = 0);

  Policy& policy() { return options_.policy; }  // For the next start.
  Server& node(int index = 0);
  static Address address_of(int node) { return {"node", static_cast<std::uint16_t>(node + 1)}; }
  static int node_at(const Address& address) { return address.port - 1; }
  AdminResult order(saved::AdminCommand::Kind kind, const std::string& subject, int node = 0);

  const std::filesystem::path& folder() const { return scratch_.path(); }

  Random random;
  std::function<void(const Write&)> on_commit = [](const Write&) {};  // Once it is in the store.
  bool disk_fails = false;
  Duration disk_delay{0};  // Beyond the usual, before the next thing that the store's thread does.
  Duration map_delay{0};   // Likewise for the thread that builds maps.
  Seconds wall_clock_skip{0};

 private:
  class Thread;
  class Disk;
  struct Socket;
  struct Machine;

  bool run_one(Time limit);

  WorldOptions options_;
  Scratch scratch_;
  Time now_{std::chrono::hours(1)};
  std::multimap<Time, Task> agenda_;
  std::vector<std::unique_ptr<Machine>> machines_;
  std::list<Player> players_;
};

pb::RoomSettings settings(const std::string& mode, const std::function<void(pb::RoomSettings&)>& change = {});

}  // namespace snakepit::server
