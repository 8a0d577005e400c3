// Whatever its connections send, a server lives, what it sends them adds up, and a bystander plays on.
#include "common/protocol/name_proof.hpp"
#include "scenario.pb.h"
#include "tests/fuzz/target.hpp"
#include "tests/server/simulation/world.hpp"

namespace snakepit {

using namespace server;

namespace {

constexpr std::string_view kPeersSecret = "sixteen bytes ok";
constexpr int kMostSteps = 300;
constexpr std::size_t kConnections = 4;

// Ticks are most of the cost, so only one input in eight may wait long enough for rounds and timeouts.
Duration time_allowed(std::string_view input) {
  return std::hash<std::string_view>{}(input) % 8 == 0 ? Millis(25'000) : Millis(500);
}

struct Peer {
  std::shared_ptr<Wire> wire;
  FrameReader reader;
  View view;
  std::string name;  // In its last Hello.
};

void hear(Peer& peer, std::string_view bytes, std::string& token) {
  peer.reader.feed(bytes);
  std::string_view payload;
  for (Framing framing; (framing = peer.reader.next(kMaxServerFrameBytes, payload)) != Framing::Partial;) {
    pb::ServerMessage message;
    require(framing == Framing::Whole && parse(payload, message), "the server sends only good frames");
    if (message.has_challenge()) {
      pb::ClientMessage answer;
      *answer.mutable_proof() = prove_name(kPeersSecret, message.challenge().nonce(), peer.name);
      peer.wire->send(frame(answer));
    }
    if (message.has_joined()) peer.view = {};
    if (!message.joined().token().empty()) token = message.joined().token();
    require(apply(peer.view, message) != Applied::Desync, "snapshots add up");
  }
}

// The bits of Scenario.setup.
enum Setup : std::uint8_t { kNoStore = 1, kHouseBots = 2, kLocked = 4, kTight = 8 };

WorldOptions options_for(std::uint32_t setup) {
  WorldOptions options{
      .seed = setup, .stores = (setup & kNoStore) == 0, .house_bots = (setup & kHouseBots) != 0 ? 2 : 0};
  if ((setup & kLocked) != 0) {
    options.policy = {.password = "pw", .load_token = "token", .standing_rooms = {{"den", settings("wrap")}}};
  }
  if ((setup & kTight) != 0) {
    options.policy.limits = {.rooms = 3,
                             .room_memory_mb = 1,
                             .connections_per_address = 2,
                             .new_names_per_hour = 2,
                             .new_rooms_per_minute = 1};
  }
  return options;
}

class Siege {
 public:
  Siege(std::uint32_t setup, Duration time)
      : world_(options_for(setup)),
        bystander_(world_.connect({.name = "Bystander", .secret = "a secret of the test", .password = "pw"},
                                  "127.0.0.1")),
        end_(world_.now() + time) {
    bystander_.respawns = true;
    bystander_.join("where no fuzzer thinks to look", settings("wrap"));
  }

  void take(const fuzz::Step& step) {
    Peer& peer = peers_[step.connection() % kConnections];
    Wire& wire = wire_of(peer);
    if (step.from_client().has_hello()) peer.name = step.from_client().hello().name();
    if (step.has_from_client()) wire.send(frame(with_token(step.from_client())));
    if (step.has_raw()) wire.send(step.raw());
    if (step.has_mishap()) suffer(step.mishap(), wire);
    if (step.has_order()) give(step.order());
    world_.run_for(
        std::max<Duration>(Millis(3), std::min<Duration>(Millis(step.wait_ms()), end_ - world_.now())));
  }

  void lift() {
    world_.disk_fails = false;
    for (Peer& peer : peers_) {
      if (peer.wire) peer.wire->hang_up();
    }
    const Tick tick = bystander_.view().tick;
    require(world_.run_until([&] { return bystander_.view().tick != tick; }), "a bystander plays on");
    require(bystander_.desyncs == 0, "a bystander stays in step");
  }

 private:
  Wire& wire_of(Peer& peer) {
    if (peer.wire && !peer.wire->closed) return *peer.wire;
    peer = {world_.open_wire(0, &peer == &peers_[1] ? "2001:db8::1" : "192.0.2.1")};
    peer.wire->on_bytes = [this, &peer](std::string_view bytes) { hear(peer, bytes, token_); };
    return *peer.wire;
  }

  // A fuzzer cannot guess a token or a key, so one byte stands for the latest token, or for the key whose
  // challenges hear() answers.
  pb::ClientMessage with_token(pb::ClientMessage message) const {
    if (message.join().token().size() == 1) message.mutable_join()->set_token(token_);
    if (message.hello().public_key().size() == 1)
      message.mutable_hello()->set_public_key(public_key_of(kPeersSecret));
    return message;
  }

  void give(std::uint32_t number) {
    constexpr std::array kSubjects{"P0", "P1", "den", "192.0.2.1"};
    saved::AdminCommand order;
    order.set_kind(static_cast<saved::AdminCommand::Kind>(1 + number / kSubjects.size() %
                                                                  saved::AdminCommand::Kind_MAX));
    order.set_subject(kSubjects[number % kSubjects.size()]);
    order.set_mode("classic");
    world_.node().administration().run(order, [](AdminResult) {});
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
  Siege siege(scenario.setup(), time_allowed(input));
  for (int i = 0; i < std::min(scenario.steps_size(), kMostSteps); ++i) siege.take(scenario.steps(i));
  siege.lift();
}

}  // namespace snakepit
