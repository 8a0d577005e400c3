// A browser tab, as far as the simulated server can tell. It shares no code with the real clients' sessions,
// and reconnects only when a test says so.
#pragma once

#include <functional>

#include "tests/server/simulation/world.hpp"

namespace snakepit::server {

// What a browser stores. Its tabs share it.
struct Browser {
  std::string name;
  std::string secret = "the secret of " + name;
  PlayerId player = 0;
  bool made_up = false;
  std::string cookie;
  std::string ip = "127.0.0.1";
  std::string host = "localhost";  // What it dials.
  pb::PlayerKind kind = pb::PLAYER_KIND_PERSON;
};

constexpr pb::ErrorCode kNoError = pb::ERROR_CODE_UNSPECIFIED;

// Each call waits for the answer. Those that return an ErrorCode return kNoError for success.
class Tab {
 public:
  using Writer = std::function<void(pb::ClientMessage&)>;

  // Connects and signs in.
  Tab(World& world, Browser& browser, int node = 0);
  ~Tab() { drop(); }
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;

  pb::ErrorCode join(const pb::Join& request);
  pb::ErrorCode play(const std::string& room, const std::string& key = "");
  pb::ErrorCode watch(const std::string& room, const std::string& key = "");
  // A request for the room. When it returns, the room's change is committed.
  pb::ErrorCode act(const Writer& write);
  pb::ErrorCode moderate(const std::string& member, const std::function<void(pb::Moderate&)>& write);
  pb::ErrorCode kick(const Browser& whom, bool block_address = false);
  pb::ErrorCode start() {
    return act([](auto& m) { m.mutable_start(); });
  }
  pb::ErrorCode end_match() {
    return act([](auto& m) { m.mutable_end_match(); });
  }
  pb::ErrorCode ready() {
    return act([](auto& m) { m.mutable_ready()->set_ready(true); });
  }
  pb::ErrorCode pause(bool paused) {
    return act([&](auto& m) { m.mutable_pause()->set_paused(paused); });
  }
  pb::ErrorCode say(const std::string& text) {
    return act([&](auto& m) { m.mutable_say()->set_text(text); });
  }
  void leave();
  // The connection breaks, and the server notices.
  void drop();

  pb::ErrorCode rename(const std::string& name);
  std::string new_code();
  // On success the browser is that player's, from its next tab on.
  pb::ErrorCode redeem(const std::string& code);

  // Any request with an answer.
  pb::ServerMessage ask(const Writer& write);
  pb::RoomList rooms() {
    return ask([](auto& m) { m.mutable_list_rooms(); }).rooms();
  }
  pb::ReplayList replays() {
    return ask([](auto& m) { m.mutable_list_replays(); }).replays();
  }
  pb::Leaderboard leaderboard(const std::string& mode) {
    return ask([&](auto& m) { m.mutable_get_leaderboard()->set_mode(mode); }).leaderboard();
  }

  bool online() const { return welcomed_ && wire_ && !wire_->closed; }
  bool inside() const { return online() && inside_; }
  bool may(pb::Action action) const {
    return std::count(permissions.actions().begin(), permissions.actions().end(), action) > 0;
  }
  // Null if that player has no seat.
  const pb::Member* member(const Browser& whose) const;
  const SnakeView& snake() const { return view.snakes.at(joined.seat()); }
  Wire& wire() { return *wire_; }

  // The latest of each.
  pb::Error error;
  pb::Joined joined;  // With the key and code of any later Invite.
  pb::RoomState state;
  pb::Permissions permissions;
  pb::Results results;
  View view;
  std::vector<pb::Said> chat;
  int keep_alives = 0;

  bool pings = true;
  std::optional<Strategy> strategy;
  std::function<void(const pb::ServerMessage&)> on_message;

 private:
  void connect(int node);
  void send(const Writer& write);
  void receive(const pb::ServerMessage& message);
  void keep_pinging();
  pb::ServerMessage change_account(const std::function<void(pb::Account&)>& write);

  World& world_;
  Browser& browser_;
  std::shared_ptr<Wire> wire_;
  pb::Hello hello_;
  std::string nonce_;
  bool welcomed_ = false;
  bool inside_ = false;
  std::uint32_t last_id_ = 0;
  std::optional<pb::ServerMessage> answer_;  // To the last id.
  Random random_{1};
  std::shared_ptr<Tab*> self_ = std::make_shared<Tab*>(this);  // For timers that may outlive it.
};

pb::Join join_request(const std::string& room, const pb::RoomSettings& settings = {},
                      const std::string& password = "");

}  // namespace snakepit::server
