#include "tests/e2e/cluster/real_cluster.hpp"

#include <csignal>

namespace snakepit::client {

OwnPostgres::~OwnPostgres() { stop(SIGQUIT); }

void OwnPostgres::start() {
  process_.emplace(Arguments{std::string(SNAKEPIT_SOURCE_DIR) + "/scripts/postgres", "serve", folder_.path(),
                             "-c", "fsync=off"});
  const auto ready = [&] { return process_->errors().find("ready to accept") != std::string::npos; };
  eventually([&] { return ready() || !process_->running(); });
  if (!ready()) throw std::runtime_error("PostgreSQL did not start: " + process_->errors());
}

void OwnPostgres::stop(int signal) {
  process_->signal(signal);
  process_->wait();
}

Witness::Witness(Loop& loop, const std::string& address, Identity identity, History& history)
    : session(std::move(identity)), history_(history), connection_(loop, parse_address(address), session) {
  session.on_message = [this](const pb::ServerMessage& message, const Arrival& arrival) {
    take(message, arrival);
  };
}

std::uint32_t Witness::games() const {
  if (!view().traits.rounds) return lives_;
  const Progress& progress = view().progress;
  return progress.round - (progress.phase == Phase::Countdown || progress.phase == Phase::Playing ? 1 : 0);
}

void Witness::take(const pb::ServerMessage& message, const Arrival& arrival) {
  if (message.has_rooms() || message.has_leaderboard() || message.has_replays() || message.has_replay_chunk())
    answer = message;
  if (message.has_joined()) {
    const pb::Joined& joined = message.joined();
    if (first_joined_ && joined.has_seat()) {
      EXPECT_TRUE(joined.resumed() && joined.seat() == first_joined_->seat())
          << session.identity().name << " lost its seat";
    }
    if (!first_joined_) first_joined_ = joined;
  }
  EXPECT_NE(arrival.applied, Applied::Desync);
  if (arrival.applied != Applied::Keyframe && arrival.applied != Applied::Delta) return;

  const std::string& room = first_joined_.value().room();
  const Tick tick = view().tick;
  const std::uint32_t check = message.has_delta() ? message.delta().check() : message.keyframe().check();
  EXPECT_EQ(history_[room].try_emplace(tick, check).first->second, check)
      << room << " forked at tick " << tick;
  const Tick before = std::exchange(last_tick_, tick);
  EXPECT_GE(tick, before) << room << " went back";

  // The tick of a death may be lost with its node, so it goes by the snake's state.
  const SnakeView* snake = session.snake();
  if (snake == nullptr || view().traits.rounds) return;
  if (on_board(snake->state)) dead_ = false;
  if (snake->state != SnakeState::Dead) return;
  if (!std::exchange(dead_, true)) ++lives_;
  session.respawn();
}

void RealCluster::SetUp() {
  SKIP_WITHOUT_POSTGRES();
  postgres.emplace();
}

void RealCluster::TearDown() {
  if (!HasFailure()) return;
  for (Server* node : nodes) std::cerr << node->address() << ":\n" << node->process().errors();
  for (const Witness& witness : witnesses) {
    std::cerr << witness.session.identity().name << " in " << witness.view().room.name << " at tick "
              << witness.view().tick << " after " << witness.games()
              << " games: " << witness.session.problem() << '\n';
  }
}

void RealCluster::start_nodes() {
  for (std::size_t i = 0; i < kNodes; ++i) {
    nodes.push_back(&servers_.emplace_back(Arguments{
        "--store", postgres->url(), "--node-id", std::to_string(i), "--threads", "2", "--house-bots", "0"}));
  }
  // A client learns the other nodes from its first, which has to have heard of them.
  for (std::size_t i = 0; i < kNodes; ++i) {
    ASSERT_TRUE(until([&] {
      Witness& probe = connect(i);
      until([&] { return probe.session.link() != Link::Connecting; });
      const std::size_t known = probe.session.welcome().nodes().size();
      witnesses.pop_back();
      return known == kNodes;
    }));
  }
}

bool RealCluster::until(const std::function<bool()>& condition) {
  return eventually([&] {
    loop.poll();
    return condition();
  });
}

bool RealCluster::until_logged(Server& node, std::string_view text) {
  return until([&] { return node.process().errors().find(text) != std::string::npos; });
}

Witness& RealCluster::connect(std::size_t node, const std::string& name, const std::string& secret) {
  return witnesses.emplace_back(
      loop, nodes[node % kNodes]->address(),
      Identity{name, name.empty() ? "" : "a rather long " + secret, PlayerKind::Bot}, history);
}

Witness& RealCluster::enter(std::size_t node, const std::string& name, const std::string& room,
                            const std::string& mode) {
  pb::Join join;
  join.set_room(room);
  join.set_watch(name.empty());
  join.mutable_settings()->set_mode(mode);
  if (mode == "duel") join.mutable_settings()->set_first_to(99);
  Witness& witness = connect(node, name);
  witness.session.join(join);
  return witness;
}

pb::ServerMessage RealCluster::ask(Witness& asker, const pb::ClientMessage& question) {
  asker.answer.reset();
  until([&] { return asker.session.link() == Link::Online; });
  asker.session.send(question);
  until([&] { return asker.answer || asker.session.link() != Link::Online; });
  return asker.answer.value_or(pb::ServerMessage());
}

pb::Leaderboard RealCluster::leaderboard(Witness& asker, const std::string& mode) {
  pb::ClientMessage question;
  question.mutable_get_leaderboard()->set_mode(mode);
  question.mutable_get_leaderboard()->set_bots(true);
  question.mutable_get_leaderboard()->set_limit(100);
  return ask(asker, question).leaderboard();
}

std::size_t RealCluster::holder_of(const std::string& room) const {
  return std::stoul(
      query("SELECT encode(id, 'escape') FROM nodes JOIN listings ON owner = epoch WHERE name_key = '" +
            room + "'"));
}

}  // namespace snakepit::client
