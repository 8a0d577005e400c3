#include "server/league/room_bots.hpp"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/contest/moves.hpp"
#include "common/protocol/convert.hpp"
#include "common/worker/job_messages.hpp"
#include "common/worker/remote_script.hpp"
#include "server/league/bot_games.hpp"
#include "server/league/refusal.hpp"
#include "server/shard/shard.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxRoomBots = 64;
constexpr Duration kPingPeriod = Seconds(3);

// Carries a session's frames from its tick thread to the bot's thread.
class LocalTransport final : public Transport {
 public:
  void send(std::string_view bytes) override {
    const std::lock_guard lock(mutex_);
    unread_ += bytes;
    arrived_.notify_one();
  }
  std::size_t backlog() const override {
    const std::lock_guard lock(mutex_);
    return unread_.size();
  }
  void close() override { ignore_input(); }
  void ignore_input() override {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    arrived_.notify_one();
  }
  std::string peer() const override { return "a player's script"; }

  // Whole frames, or none after kPingPeriod. Nothing once it is closed or stopped.
  std::optional<std::string> receive(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    arrived_.wait_for(lock, stop, kPingPeriod, [this] { return closed_ || !unread_.empty(); });
    return closed_ || stop.stop_requested() ? std::nullopt : std::optional(std::exchange(unread_, {}));
  }

 private:
  mutable std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::string unread_;
  bool closed_ = false;
};

// The client's side. It runs on the bot's thread.
class RoomBot {
 public:
  RoomBot(SessionTable& sessions, contest::Controller& script) : sessions_(sessions), script_(script) {}

  ~RoomBot() {
    request_.mutable_leave();
    send();
    on_session([](ClientSession& session) { session.on_end(); });
  }

  // Returns why it could not play on, or nothing if no person is left.
  std::string play(const std::shared_ptr<ConnectionSlot>& slot, const NamedPlayer& player,
                   const std::string& code, const std::stop_token& stop) {
    sessions_.post([&sessions = sessions_, transport = transport_, id = id_, slot, player] {
      ClientSession& session = sessions.add(transport, std::move(*slot));
      *id = session.id();
      session.welcome_unstored(player);
    });
    request_.mutable_join()->set_code(code);
    send();
    while (const std::optional<std::string> frames = transport_->receive(stop)) {
      const Tick before = view_.tick;
      worker::for_each_message(*frames, [this](const pb::ServerMessage& message) { handle(message); });
      if (!end_ && view_.synced && view_.tick != before) act();
      if (end_) return *end_;
      if (Clock::now() < sent_at_ + kPingPeriod) continue;
      request_.mutable_ping();
      send();
    }
    return {};
  }

 private:
  void handle(const pb::ServerMessage& message) {
    if (apply(view_, message) != Applied::Nothing) script_.observe(message);
    if (message.has_joined()) seat_ = static_cast<SeatId>(message.joined().seat());
    if (message.has_redirect()) end_ = "Add the bot from within the room.";
    if (message.error().outside()) end_ = seat_ ? "" : message.error().message();
    if (!message.has_room() || !seat_) return;
    const auto is_person = [](const MemberView& member) { return member.kind == PlayerKind::Person; };
    if (std::none_of(view_.room.members.begin(), view_.room.members.end(), is_person)) end_ = "";
    const MemberView* own = view_.room.member(*seat_);
    if (view_.room.activity != Activity::Waiting || own == nullptr || own->ready) return;
    request_.mutable_ready()->set_ready(true);
    send();
  }

  void act() {
    if (!seat_ || *seat_ >= view_.snakes.size()) return;
    const SnakeState state = view_.snakes[*seat_].state;
    if (state == SnakeState::Dead && !view_.traits.rounds) {
      request_.mutable_respawn();
      send();
    }
    if (state != SnakeState::Alive) return;
    const contest::Decision decision = script_.move({view_, *seat_, {}, {}});
    if (!decision.fatal_error.empty()) end_ = decision.fatal_error;
    request_.mutable_turn()->set_direction(
        to_wire(contest::play_move(view_, *seat_, decision.move).direction));
    request_.mutable_turn()->set_tick(view_.tick + 1);
    send();
  }

  void send() {
    sent_at_ = Clock::now();
    on_session([bytes = frame(std::exchange(request_, {}))](ClientSession& session) {
      session.on_drained();
      session.on_bytes(bytes);
    });
  }

  void on_session(std::function<void(ClientSession&)> action) {
    sessions_.post([&sessions = sessions_, id = id_, action = std::move(action)] {
      if (ClientSession* session = sessions.find(*id)) action(*session);
    });
  }

  SessionTable& sessions_;
  contest::Controller& script_;
  std::shared_ptr<LocalTransport> transport_ = std::make_shared<LocalTransport>();
  std::shared_ptr<ConnectionId> id_ = std::make_shared<ConnectionId>();  // Only the session's thread uses it.
  pb::ClientMessage request_;
  Time sent_at_;
  View view_;
  std::optional<SeatId> seat_;
  std::optional<std::string> end_;
};

}  // namespace

void RoomBots::add(const pb::AddBot& request, const LeagueAsker& asker, Time now) {
  const script::ScriptFile file = script_from(request.source());
  if (request.code().empty()) throw std::invalid_argument("Give the code of the room that you are in.");
  std::erase_if(bots_, [&](const auto& bot) { return bot.second.ended || bot.first == asker.player.id; });
  if (bots_.size() >= kMaxRoomBots)
    throw Refusal(pb::ERROR_CODE_UNAVAILABLE,
                  fmt::format("{} bots are in rooms already. Try again soon.", kMaxRoomBots));
  auto admitted = admission_.admit(asker.client.key, now);
  if (const auto* error = std::get_if<Error>(&admitted)) throw Refusal(*error);
  const auto slot = std::make_shared<ConnectionSlot>(std::get<ConnectionSlot>(std::move(admitted)));
  const std::string name = room_bot_name(asker.player.name);

  // Always the same, so that after a restart it gets its seat back.
  const NamedPlayer player{mix(asker.player.id) >> 1 | 1, name};

  Running& running = bots_[asker.player.id];
  running.thread = std::jthread([=, this, &running, code = request.code()](const std::stop_token& stop) {
    std::string problem;
    try {
      worker::Process process(launch_);
      worker::RemoteScript script(process, file, secret_seed(), stop);
      problem = script.start().fatal_error;
      if (problem.empty()) problem = RoomBot(shards_[0].sessions(), script).play(slot, player, code, stop);
    } catch (const std::exception& error) {
      problem = error.what();
    }
    pb::LeagueReply reply;
    *reply.mutable_bot_failed() = problem_in(problem);
    if (!problem.empty() && !stop.stop_requested()) asker.notify(message_of(reply));
    running.ended = true;
  });
}

}  // namespace snakepit::server
