#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

void keep_alive(Player& player) {
  if (player.wire && !player.session.keep_alive()) player.drop();
  player.world.after(std::min<Duration>(player.session.keep_alive_period(), Millis(500)),
                     [&player] { keep_alive(player); });
}

void hear(Player& player, const pb::ServerMessage& message, const Arrival& arrival) {
  if (arrival.applied == Applied::Desync) ++player.desyncs;
  if (message.body_case() > pb::ServerMessage::kPong && !message.has_stall() && !message.has_permissions())
    player.replies.push_back(message);
  if (arrival.applied != Applied::Delta && arrival.applied != Applied::Keyframe) return;
  if (player.on_snapshot) player.on_snapshot(arrival);
  if (player.respawns && player.is(SnakeState::Dead)) player.session.respawn();
  if (player.strategy && player.is(SnakeState::Alive)) {
    player.session.aim(steer(player.view(), player.session.seat().value(), *player.strategy, player.random),
                       player.view().tick + 1);
  }
}

}  // namespace

Player::Player(World& its_world, Identity identity)
    : world(its_world),
      session(std::move(identity), {.steady_pings = false, .now = [this] { return world.now(); }}) {
  session.on_message = [this](const pb::ServerMessage& message, const Arrival& arrival) {
    hear(*this, message, arrival);
  };
  keep_alive(*this);
}

void Player::dial() {
  wire = world.open_wire(World::node_at(session.address()), ip);
  if (!wire) return drop();
  wire->on_bytes = [this](std::string_view bytes) {
    if (!session.received(bytes)) drop();
  };
  wire->on_closed = [this] { drop(); };
  session.opened(wire->send);
}

void Player::drop(bool server_knows) {
  if (const auto old = std::exchange(wire, nullptr)) {
    old->closed = true;
    if (server_knows) old->hang_up();
  }
  if (const auto delay = session.closed("The wire broke."); delay && redials)
    world.after(*delay, [this] { dial(); });
}

pb::ErrorCode Player::last_error() const {
  const auto found =
      std::find_if(replies.rbegin(), replies.rend(), [](const auto& reply) { return reply.has_error(); });
  return found == replies.rend() ? pb::ERROR_CODE_UNSPECIFIED : found->error().code();
}

void Player::join(const std::string& room, const pb::RoomSettings& settings, bool watch) {
  pb::Join request;
  request.set_room(room);
  *request.mutable_settings() = settings;
  request.set_watch(watch);
  join(request);
}

void Player::join(const pb::Join& request) {
  replies.clear();
  session.join(request);
  world.run_until(
      [&] { return (session.in_room() && view().synced) || last_error() != pb::ERROR_CODE_UNSPECIFIED; });
}

pb::ServerMessage Player::ask(const pb::ClientMessage& request) {
  world.run_until([&] { return session.link() == Link::Online; });
  world.run_for(Millis(100));  // Within the rate limit, however often a test asks.
  replies.clear();
  session.send(request);
  return world.run_until([&] { return !replies.empty(); }) ? replies.back() : pb::ServerMessage{};
}

void Player::tell(const std::function<void(pb::ClientMessage&)>& write) {
  pb::ClientMessage request;
  write(request);
  session.send(request);
  world.run_for(Millis(30));
}

pb::RoomList Player::rooms() {
  pb::ClientMessage request;
  request.mutable_list_rooms();
  return ask(request).rooms();
}

pb::Leaderboard Player::leaderboard(const std::string& mode, bool bots) {
  pb::ClientMessage request;
  request.mutable_get_leaderboard()->set_mode(mode);
  request.mutable_get_leaderboard()->set_bots(bots);
  return ask(request).leaderboard();
}

pb::ReplayList Player::replays() {
  pb::ClientMessage request;
  request.mutable_list_replays();
  return ask(request).replays();
}

std::string Player::download(std::uint64_t replay) {
  pb::ClientMessage request;
  request.mutable_get_replay()->set_id(replay);
  for (std::string file;; request.mutable_get_replay()->set_offset(file.size())) {
    const pb::ReplayChunk chunk = ask(request).replay_chunk();
    file += chunk.data();
    if (file.size() >= chunk.total()) return file;
  }
}

}  // namespace snakepit::server
