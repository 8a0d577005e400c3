#include "tests/server/simulation/world.hpp"

#include <spdlog/spdlog.h>

#include "server/runtime/invariant.hpp"

namespace snakepit::server {

struct World::Machine {
  void run(const Task& task) { frozen ? put_off.push_back(task) : task(); }

  std::uint64_t life = 0;  // Counts crashes; what an earlier life had scheduled is dropped.
  bool frozen = false;
  const Executor* stuck = nullptr;
  std::vector<Task> put_off;
  std::unique_ptr<Store> store;
  std::unique_ptr<LocalReader> store_reader;
  std::unique_ptr<ClusterStore> writer;
  std::unique_ptr<ClusterStore> reader;
  std::vector<std::unique_ptr<Executor>> threads;
  std::unique_ptr<Server> node;
  std::vector<std::weak_ptr<Socket>> sockets;
};

class World::Thread final : public Executor {
 public:
  Thread(World& world, Machine& machine, bool is_disk, bool builds_maps = false)
      : world_(world), machine_(machine), is_disk_(is_disk), builds_maps_(builds_maps) {}

  void post(Task task) override {
    const Duration delay =
        Micros(world_.random.below(is_disk_ ? 3000 : 100)) + (is_disk_       ? world_.disk_delay
                                                              : builds_maps_ ? world_.map_delay
                                                                             : Duration{});
    free_at_ = std::max(free_at_, now() + delay);
    at(free_at_, std::move(task));
  }

  Time now() const override { return world_.now_; }

  std::unique_ptr<Timer> make_timer() override { return std::make_unique<FakeTimer>(*this); }

 private:
  class FakeTimer final : public Timer {
   public:
    explicit FakeTimer(Thread& thread) : thread_(thread) {}

    void set(Time time, Task task) override {
      task_ = std::make_shared<Task>(std::move(task));
      thread_.at(std::max(time, thread_.now()), [latest = std::weak_ptr(task_)] {
        if (const auto due = latest.lock()) (*due)();
      });
    }

   private:
    Thread& thread_;
    std::shared_ptr<Task> task_;
  };

  void at(Time time, Task task) {
    world_.agenda_.emplace(
        time, [thread = this, &machine = machine_, life = machine_.life, task = std::move(task)] {
          if (life == machine.life && thread != machine.stuck) machine.run(task);
        });
  }

  World& world_;
  Machine& machine_;
  bool is_disk_;
  bool builds_maps_;
  Time free_at_;
};

class World::Disk final : public Store {
 public:
  Disk(World& world, std::unique_ptr<Store> real) : world_(world), real_(std::move(real)) {}

  StoreContents load() override { return real_->load(); }
  void commit(const Write& write) override {
    working().commit(write);
    world_.on_commit(write);
  }
  void quarantine(RoomId room, const std::string& why) override { working().quarantine(room, why); }
  void tidy() override { working().tidy(); }
  bool apply_command(const saved::AdminCommand& order) override { return working().apply_command(order); }
  void with_players(const std::function<void(PlayerTable&)>& body, Flush flush) override {
    working().with_players(body, flush);
  }
  void with_tables(const TableWork& body, Flush flush) override { working().with_tables(body, flush); }
  std::vector<saved::AdminCommand> bans() override { return real_->bans(); }
  pb::Leaderboard leaderboard(const pb::GetLeaderboard& request, PlayerId asker) override {
    return real_->leaderboard(request, asker);
  }
  pb::ReplayList replays(const pb::ListReplays& request, PlayerId asker) override {
    return real_->replays(request, asker);
  }
  std::optional<pb::ReplayChunk> replay_chunk(const pb::GetReplay& request, PlayerId asker) override {
    return real_->replay_chunk(request, asker);
  }

 private:
  Store& working() {
    if (world_.disk_fails) throw StoreError("database or disk is full");
    return *real_;
  }

  World& world_;
  std::unique_ptr<Store> real_;
};

struct World::Socket final : Transport, std::enable_shared_from_this<Socket> {
  Socket(World& its_world, Machine& its_machine, const std::shared_ptr<Wire>& its_wire)
      : world(its_world), machine(its_machine), wire(its_wire) {}

  // In order, each way.
  void carry(Time& free_at, Task task) {
    free_at = std::max(free_at, world.now_ + Micros(200 + world.random.below(2000)));
    world.agenda_.emplace(free_at, [self = shared_from_this(), task = std::move(task)] {
      if (const auto end = self->wire.lock(); !end || !end->cut) task();
    });
  }

  void to_client(std::function<void(Wire&)> action) {
    carry(downstream, [this, action = std::move(action)] {
      if (const auto end = wire.lock(); end && !end->closed) action(*end);
    });
  }

  void to_server(std::function<void(ClientSession&)> action) {
    carry(upstream, [this, action = std::move(action)] {
      machine.run([self = shared_from_this(), action] {
        if (self->session != nullptr && self->thread != self->machine.stuck) action(*self->session);
      });
    });
  }

  void send(std::string_view bytes) override {
    unsent += bytes;
    if (!reading) return;
    to_client([sent = std::exchange(unsent, {})](Wire& end) {
      end.on_bytes ? end.on_bytes(sent) : void(end.received += sent);
    });
  }

  std::size_t backlog() const override { return unsent.size(); }

  void ignore_input() override { session = nullptr; }

  void close() override {
    session = nullptr;
    to_client([](Wire& end) {
      end.closed = true;
      if (end.on_closed) end.on_closed();
    });
  }

  std::string peer() const override { return "a test"; }

  World& world;
  Machine& machine;
  std::weak_ptr<Wire> wire;
  ClientSession* session = nullptr;
  const Executor* thread = nullptr;  // The session's.
  bool reading = true;
  std::string unsent;
  Time upstream;
  Time downstream;
};

World::World(WorldOptions options) : random{options.seed}, options_(std::move(options)) {
  spdlog::set_level(spdlog::level::off);
  checks_invariants = true;
  if (!options_.database.empty()) std::filesystem::copy(options_.database, folder() / "snakepit.db");
  for (int node = 0; node < options_.nodes; ++node) {
    machines_.push_back(std::make_unique<Machine>());
    restart(node);
  }
}

World::~World() = default;

void World::restart(int node) {
  Machine& machine = *machines_.at(node);
  machine.threads.clear();
  const auto thread = [&](bool is_disk, bool builds_maps = false) {
    return machine.threads.emplace_back(std::make_unique<Thread>(*this, machine, is_disk, builds_maps)).get();
  };
  std::vector<Executor*> tick_threads(options_.threads);
  std::generate(tick_threads.begin(), tick_threads.end(), [&] { return thread(false); });
  static const RoomDefaults kHouse = built_in_defaults();
  ServerOptions made{RoomDefaults{options_.house_bots, options_.chat, kHouse.maps, options_.auto_bots},
                     options_.policy, random.next()};
  Executor* const writer = thread(true);
  Executor* const reader = thread(options_.connect_to_store != nullptr);
  if (options_.connect_to_store) {
    machine.writer = options_.connect_to_store(*this, node);
    machine.reader = options_.connect_to_store(*this, node);
    made.cluster = {
        {std::to_string(node), to_string(address_of(node))}, machine.writer.get(), machine.reader.get()};
  } else if (options_.stores && !machine.store) {
    const auto wall_clock = [this] {
      return WallClock::time_point(Seconds(1'800'000'000)) + now_.time_since_epoch() + wall_clock_skip;
    };
    // A simulated crash loses nothing that was written, so syncing would only slow the tests.
    const SqliteOptions sqlite{.folder = folder(),
                               .durability = Durability::Process,
                               .now = wall_clock,
                               .wal_checkpoint_launch = std::launch::deferred};
    machine.store = std::make_unique<Disk>(*this, open_sqlite_store(sqlite));
    machine.store_reader = open_sqlite_reader(sqlite);
  }
  made.writer = made.cluster ? machine.writer.get() : machine.store.get();
  made.reader = machine.store_reader.get();
  machine.node = std::make_unique<Server>(std::move(made),
                                          Executors{tick_threads, *writer, *reader, *thread(false, true)});
}

void World::set_frozen(int node, bool frozen) {
  Machine& machine = *machines_.at(node);
  machine.frozen = frozen;
  for (const Task& task : std::exchange(machine.put_off, {})) machine.run(task);
}

void World::stick_thread(int node, int thread) {
  Machine& machine = *machines_.at(node);
  machine.stuck = machine.threads.at(thread).get();
}

void World::crash(int node) {
  Machine& machine = *machines_.at(node);
  machine.stuck = nullptr;
  ++machine.life;
  machine.frozen = false;
  machine.put_off.clear();
  for (const auto& each : std::exchange(machine.sockets, {})) {
    if (const auto socket = each.lock(); socket && socket->session != nullptr) socket->close();
  }
  machine.node.reset();
}

void World::shut_down(int index) {
  bool stopped = false;
  node(index).stop([&] { stopped = true; });
  if (!run_until([&] { return stopped; })) throw std::runtime_error("the server did not stop");
  crash(index);
  close_store(index);
}

void World::close_store(int node) {
  machines_.at(node)->store_reader.reset();
  machines_.at(node)->store.reset();
}

Server& World::node(int index) { return *machines_.at(index)->node; }

AdminResult World::order(saved::AdminCommand::Kind kind, const std::string& subject, int index) {
  saved::AdminCommand order;
  order.set_kind(kind);
  order.set_subject(subject);
  order.set_mode("classic");
  std::optional<AdminResult> outcome;
  node(index).administration().run(order, [&](AdminResult result) { outcome = result; });
  run_until([&] { return outcome.has_value(); });
  return outcome.value();
}

std::shared_ptr<Wire> World::open_wire(int node, const std::string& ip) {
  Machine& machine = *machines_.at(node);
  if (!machine.node) return nullptr;
  auto wire = std::make_shared<Wire>();
  const auto socket = std::make_shared<Socket>(*this, machine, wire);
  auto entry = machine.node->admission().admit(ip, now_);
  if (auto* slot = std::get_if<ConnectionSlot>(&entry)) {
    Shard& shard = machine.node->shards()[random.below(options_.threads)];
    socket->thread = &shard.executor();
    socket->session = &shard.sessions().add(socket, std::move(*slot));
  } else {
    socket->send(error_frame(std::get<Error>(entry), ErrorEffect::Closed));
    socket->close();
  }
  machine.sockets.push_back(socket);
  wire->send = [socket](std::string_view bytes) {
    socket->to_server([sent = std::string(bytes)](ClientSession& session) { session.on_bytes(sent); });
  };
  wire->hang_up = [socket] { socket->to_server([](ClientSession& session) { session.on_end(); }); };
  wire->backlog = [socket] { return socket->backlog(); };
  wire->set_reading = [socket](bool reading) {
    socket->reading = reading;
    socket->send({});
    if (reading) socket->to_server([](ClientSession& session) { session.on_drained(); });
  };
  return wire;
}

Player& World::connect(const std::string& name, PlayerKind kind, std::string secret) {
  return connect({name, std::move(secret), kind}, "127.0.0.1");
}

Player& World::connect(Identity identity, const std::string& ip, int node) {
  if (identity.secret.empty()) identity.secret = "the usual test secret";
  Player& player = players_.emplace_back(*this, std::move(identity));
  player.ip = ip;
  player.session.start_at(address_of(node));
  player.dial();
  run_until([&] { return player.session.link() != Link::Connecting; });
  return player;
}

Player& World::enter(const std::string& name, const std::string& room, const pb::RoomSettings& settings,
                     PlayerKind kind) {
  Player& player = connect(name, kind);
  player.join(room, settings);
  return player;
}

Player& World::watch(const std::string& room) {
  Player& player = connect("");
  player.join(room, {}, true);
  return player;
}

void World::after(Duration delay, Task task) { agenda_.emplace(now_ + delay, std::move(task)); }

bool World::run_one(Time limit) {
  if (agenda_.empty() || agenda_.begin()->first > limit) {
    now_ = std::max(now_, limit);
    return false;
  }
  const auto next = agenda_.extract(agenda_.begin());
  now_ = std::max(now_, next.key());
  next.mapped()();
  return true;
}

void World::run_for(Duration duration) {
  run_until([] { return false; }, duration);
}

bool World::run_until(const std::function<bool()>& condition, Duration limit) {
  for (const Time end = now_ + limit; !condition();) {
    if (!run_one(end)) return false;
  }
  return true;
}

pb::RoomSettings settings(const std::string& mode, const std::function<void(pb::RoomSettings&)>& change) {
  pb::RoomSettings made;
  made.set_mode(mode);
  if (change) change(made);
  return made;
}

}  // namespace snakepit::server
