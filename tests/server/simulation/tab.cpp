#include "tests/server/simulation/tab.hpp"

#include "common/protocol/convert.hpp"
#include "common/protocol/framing.hpp"
#include "common/protocol/name_proof.hpp"

namespace snakepit::server {

Tab::Tab(World& world, Browser& browser, int node) : world_(world), browser_(browser) {
  connect(node);
  keep_pinging();
}

void Tab::connect(int node) {
  drop();
  wire_ = world_.open_wire(node, browser_.ip);
  if (!wire_) return;
  wire_->on_bytes = [this, reader = std::make_shared<FrameReader>()](std::string_view bytes) {
    reader->feed(bytes);
    pb::ServerMessage message;
    for (std::string_view payload;
         reader->next(kMaxServerFrameBytes, payload) == Framing::Whole && parse(payload, message);)
      receive(message);
  };
  hello_.set_version(kProtocolVersion);
  hello_.set_name(browser_.name);
  hello_.set_kind(browser_.kind);
  hello_.set_public_key(public_key_of(browser_.secret));
  hello_.set_player(browser_.player);
  hello_.set_made_up(browser_.made_up);
  hello_.set_device(browser_.cookie);
  hello_.set_heartbeats(true);
  send([&](auto& m) { *m.mutable_hello() = hello_; });
  world_.run_until([&] { return welcomed_ || wire_->closed; }, Seconds(10));
}

void Tab::drop() {
  welcomed_ = inside_ = false;
  if (const std::shared_ptr<Wire> old = std::exchange(wire_, nullptr)) {
    old->closed = true;
    old->hang_up();
  }
}

void Tab::send(const Writer& write) {
  pb::ClientMessage message;
  write(message);
  if (wire_) wire_->send(frame(message));
}

void Tab::keep_pinging() {
  if (pings && online()) send([](auto& m) { m.mutable_ping(); });
  world_.after(Seconds(4), [self = std::weak_ptr(self_)] {
    if (const auto tab = self.lock()) (*tab)->keep_pinging();
  });
}

void Tab::receive(const pb::ServerMessage& message) {
  if (on_message) on_message(message);
  if (message.request_id() == last_id_ && last_id_ != 0) answer_ = message;
  switch (message.body_case()) {
    case pb::ServerMessage::kChallenge:
      nonce_ = message.challenge().nonce();
      return send(
          [&](auto& m) { *m.mutable_proof() = prove_hello(browser_.secret, nonce_, hello_, browser_.host); });
    case pb::ServerMessage::kWelcome:
      welcomed_ = true;
      browser_.player = message.welcome().player();
      browser_.name = message.welcome().name();
      return;
    case pb::ServerMessage::kIdentity:
      if (message.request_id() != 0 || message.identity().player() == browser_.player) {
        browser_.player = message.identity().player();
        browser_.name = message.identity().name();
      }
      return;
    case pb::ServerMessage::kError:
      error = message.error();
      inside_ &= !error.outside();
      return;
    case pb::ServerMessage::kJoined:
      joined = message.joined();
      view = {};
      inside_ = true;
      return;
    case pb::ServerMessage::kInvite:
      joined.set_invite_key(message.invite().key());
      return joined.set_code(message.invite().code());
    case pb::ServerMessage::kRoom: state = message.room(); break;
    case pb::ServerMessage::kPermissions: permissions = message.permissions(); return;
    case pb::ServerMessage::kResults: results = message.results(); return;
    case pb::ServerMessage::kSaid: return chat.push_back(message.said());
    case pb::ServerMessage::kStall: ++keep_alives; return;
    default: break;
  }
  const Applied applied = apply(view, message);
  if ((applied != Applied::Delta && applied != Applied::Keyframe) || !joined.has_seat() || !inside_) return;
  send([&](pb::ClientMessage& m) {
    if (!strategy || snake().state != SnakeState::Alive) return void(m.mutable_heartbeat());
    m.mutable_turn()->set_direction(
        to_wire(steer(view, static_cast<SeatId>(joined.seat()), *strategy, random_)));
    m.mutable_turn()->set_tick(view.tick + 1);
  });
}

pb::ServerMessage Tab::ask(const Writer& write) {
  world_.run_for(Millis(110));  // Within the rate limit, however often a test asks.
  answer_.reset();
  send([&](pb::ClientMessage& m) {
    write(m);
    m.set_request_id(++last_id_);
  });
  world_.run_until([&] { return answer_ || !online(); }, Seconds(20));
  if (answer_) return *answer_;
  pb::ServerMessage none;
  none.mutable_error()->set_code(pb::ERROR_CODE_TIMEOUT);
  return none;
}

pb::ErrorCode Tab::join(const pb::Join& request) {
  pb::Join next = request;
  for (;; next.set_redirects(next.redirects() + 1)) {
    const pb::ServerMessage answer = ask([&](auto& m) { *m.mutable_join() = next; });
    if (!answer.has_redirect()) {
      world_.run_for(Millis(20));
      return answer.error().code();
    }
    connect(World::node_at(parse_address(answer.redirect().address())));
  }
}

pb::ErrorCode Tab::play(const std::string& room, const std::string& key) {
  pb::Join request = join_request(room);
  request.set_invite_key(key);
  request.set_existing_only(true);
  return join(request);
}

pb::ErrorCode Tab::watch(const std::string& room, const std::string& key) {
  pb::Join request = join_request(room);
  request.set_invite_key(key);
  request.set_watch(true);
  return join(request);
}

// A room answers only a request that fails, so the answer to a Resync behind it shows that it has not.
pb::ErrorCode Tab::act(const Writer& write) {
  world_.run_for(Millis(220));
  error.Clear();
  send(write);
  answer_.reset();
  send([&](pb::ClientMessage& m) {
    m.mutable_resync();
    m.set_request_id(++last_id_);
  });
  const bool settled = world_.run_until([&] { return answer_ || !inside(); }, Seconds(20));
  world_.run_for(Millis(20));
  return settled ? error.code() : pb::ERROR_CODE_TIMEOUT;
}

pb::ErrorCode Tab::moderate(const std::string& member, const std::function<void(pb::Moderate&)>& write) {
  return act([&](pb::ClientMessage& m) {
    m.mutable_moderate()->set_member(member);
    write(*m.mutable_moderate());
  });
}

pb::ErrorCode Tab::kick(const Browser& whom, bool block_address) {
  return act([&](pb::ClientMessage& m) {
    m.mutable_kick()->set_player(whom.player);
    m.mutable_kick()->set_block_address(block_address);
  });
}

void Tab::leave() {
  send([](auto& m) { m.mutable_leave(); });
  inside_ = false;
  world_.run_for(Millis(50));
}

pb::ServerMessage Tab::change_account(const std::function<void(pb::Account&)>& write) {
  return ask([&](pb::ClientMessage& m) {
    write(*m.mutable_account());
    sign_account(browser_.secret, nonce_, *m.mutable_account());
  });
}

pb::ErrorCode Tab::rename(const std::string& name) {
  const pb::ErrorCode outcome = change_account([&](auto& a) { a.set_rename(name); }).error().code();
  world_.run_for(Seconds(1));  // Until other nodes have heard.
  return outcome;
}

std::string Tab::new_code() {
  return change_account([](auto& a) { a.set_new_code(true); }).code().text();
}

pb::ErrorCode Tab::redeem(const std::string& code) {
  return change_account([&](auto& a) { a.set_redeem(code); }).error().code();
}

const pb::Member* Tab::member(const Browser& whose) const {
  const auto found = std::find_if(state.members().begin(), state.members().end(),
                                  [&](const pb::Member& m) { return m.player() == whose.player; });
  return found == state.members().end() ? nullptr : &*found;
}

pb::Join join_request(const std::string& room, const pb::RoomSettings& settings,
                      const std::string& password) {
  pb::Join join;
  join.set_room(room);
  *join.mutable_settings() = settings;
  join.set_password(password);
  return join;
}

}  // namespace snakepit::server
