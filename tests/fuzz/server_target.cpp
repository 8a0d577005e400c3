// Whatever its connections send, a server lives, what it sends them adds up, and a bystander plays on.
#include "scenario.pb.h"
#include "tests/fuzz/target.hpp"
#include "tests/server/lobby/world.hpp"

namespace snakepit {
namespace {

constexpr int kMostSteps = 300;
constexpr std::size_t kConnections = 4;
// Time passes only this far in all, because rooms with a 10 ms tick make it dear.
constexpr Duration kLongestRun = Seconds(25);

struct Peer {
  std::shared_ptr<Wire> wire;
  FrameReader reader;
  View view;
};

void hear(Peer& peer, std::string_view bytes, std::string& token) {
  peer.reader.feed(bytes);
  std::string_view payload;
  for (Framing framing; (framing = peer.reader.next(kMaxServerFrameBytes, payload)) != Framing::Partial;) {
    pb::ServerMessage message;
    require(framing == Framing::Whole && parse(payload, message), "the server sends only good frames");
    if (message.has_joined()) peer.view = {};
    if (!message.joined().token().empty()) token = message.joined().token();
    require(apply(peer.view, message) != Applied::Desync, "snapshots add up");
  }
}

class Siege {
 public:
  explicit Siege(std::uint32_t setup)
      : world_({.seed = setup, .stores = (setup & 1) == 0, .house_bots = static_cast<int>(setup & 2)}),
        bystander_(world_.enter("Bystander", "where no fuzzer thinks to look", settings("wrap"))),
        end_(world_.now() + kLongestRun) {}

  void take(const fuzz::Step& step) {
    Wire& wire = wire_of(peers_[step.connection() % kConnections]);
    if (step.has_from_client()) wire.send(frame(with_token(step.from_client())));
    if (step.has_raw()) wire.send(step.raw());
    if (step.has_mishap()) suffer(step.mishap(), wire);
    world_.run_for(
        std::max<Duration>(Millis(3), std::min<Duration>(Millis(step.wait_ms()), end_ - world_.now())));
  }

  void lift() {
    world_.disk_fails = false;
    for (Peer& peer : peers_) {
      if (peer.wire) peer.wire->hang_up();
    }
    const Tick tick = bystander_.view().tick;
    bystander_.respawns = true;
    require(world_.run_until([&] { return bystander_.view().tick != tick; }), "a bystander plays on");
    require(bystander_.desyncs == 0, "a bystander stays in step");
  }

 private:
  Wire& wire_of(Peer& peer) {
    if (peer.wire && !peer.wire->closed) return *peer.wire;
    peer = {world_.open_wire()};
    peer.wire->on_bytes = [this, &peer](std::string_view bytes) { hear(peer, bytes, token_); };
    return *peer.wire;
  }

  // A fuzzer cannot guess a token, so one byte stands for the latest that was given out.
  pb::ClientMessage with_token(pb::ClientMessage message) const {
    if (message.join().token().size() == 1) message.mutable_join()->set_token(token_);
    return message;
  }

  void suffer(fuzz::Mishap mishap, Wire& wire) {
    switch (mishap) {
      case fuzz::MISHAP_STOP_READING: return wire.set_reading(false);
      case fuzz::MISHAP_READ_AGAIN: return wire.set_reading(true);
      case fuzz::MISHAP_CRASH: world_.crash(); return world_.restart();
      case fuzz::MISHAP_RESTART:
        world_.disk_fails = false;
        world_.shut_down();
        return world_.restart();
      case fuzz::MISHAP_DISK_FAILS: world_.disk_fails = true; return;
      case fuzz::MISHAP_DISK_MENDS: world_.disk_fails = false; return;
      default: wire.hang_up(); wire.closed = true;
    }
  }

  World world_;
  Player& bystander_;
  Time end_;
  std::array<Peer, kConnections> peers_;
  std::string token_;
};

}  // namespace

void fuzz_one(std::string_view input) {
  fuzz::Scenario scenario;
  if (!parse(input, scenario)) return;
  Siege siege(scenario.setup());
  for (int i = 0; i < std::min(scenario.steps_size(), kMostSteps); ++i) siege.take(scenario.steps(i));
  siege.lift();
}

}  // namespace snakepit
