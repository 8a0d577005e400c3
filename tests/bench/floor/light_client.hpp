// The least that a client of Snakepit can do and still be timed: it keeps no board, and turns blindly.
#pragma once

#include <fmt/format.h>

#include "common/protocol/convert.hpp"
#include "common/protocol/framing.hpp"
#include "common/protocol/name_proof.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::bench {

class LightClient {
 public:
  // Hello and Join. A player is a named bot, so its scores and replays are stored.
  std::string greeting(int number, int room, const pb::RoomSettings& settings, bool watch) {
    pb::ClientMessage hello;
    hello.mutable_hello()->set_version(kProtocolVersion);
    hello.mutable_hello()->set_kind(pb::PLAYER_KIND_BOT);
    if (!watch) name_ = fmt::format("player {}", number);
    static const std::string kPublicKey = public_key_of(kSecret);
    hello.mutable_hello()->set_name(name_);
    hello.mutable_hello()->set_public_key(kPublicKey);
    pb::ClientMessage join;
    join.mutable_join()->set_room(fmt::format("room {}", room));
    *join.mutable_join()->mutable_settings() = settings;
    join.mutable_join()->set_watch(watch);
    return frame(hello) + frame(join);
  }

  // Calls `on_tick(tick, due)` for each snapshot, which returns whether to turn. Returns the bytes to send.
  template <typename OnTick>
  std::string receive(std::string_view bytes, OnTick on_tick) {
    constexpr Tick kTicksBetweenPings = 20;  // As often as an idle terminal client.
    static pb::ServerMessage message;
    pb::ClientMessage request;
    reader_.feed(bytes);
    for (std::string_view payload; reader_.next(kMaxServerFrameBytes, payload) == Framing::Whole;) {
      // A spectator's deltas are large, and of no use here beyond their coming.
      const bool is_delta = !payload.empty() && payload.front() >> 3 == pb::ServerMessage::kDeltaFieldNumber;
      if (is_delta && !seat_) {
        message.Clear();
      } else if (!parse(payload, message)) {
        continue;
      }
      if (message.has_challenge())
        *request.mutable_proof() = prove_name(kSecret, message.challenge().nonce(), name_);
      if (message.joined().has_seat()) seat_ = message.joined().seat();
      if (message.has_schedule()) schedule_ = message.schedule();
      if (!is_delta && !message.has_keyframe()) continue;
      tick_ = is_delta ? tick_ + 1 : message.keyframe().tick();
      const Time due = Time(Micros(schedule_.due_us())) +
                       Millis(schedule_.tick_ms()) * (std::int64_t{tick_} - schedule_.tick());
      if (on_tick(std::int64_t{tick_} + schedule_.skipped(), due) && seat_) {
        request.mutable_turn()->set_direction(to_wire(heading_ = clockwise(heading_)));
      } else if (tick_ >= last_sent_ + kTicksBetweenPings && (tick_ + number_) % kTicksBetweenPings == 0) {
        request.mutable_ping();
      }
      for (const pb::Death& death : message.delta().deaths()) {
        if (death.seat() == seat_) request.mutable_respawn();
      }
    }
    if (request.body_case() == pb::ClientMessage::BODY_NOT_SET) return {};
    last_sent_ = tick_;
    return frame(request);
  }

 private:
  static constexpr std::string_view kSecret = "ssssssssssssssss";
  static inline Tick count = 0;

  Tick number_ = count++;  // Spreads the pings over the ticks, as people's different times of arrival do.
  std::string name_;
  FrameReader reader_;
  pb::Schedule schedule_;
  std::optional<std::uint32_t> seat_;
  Tick tick_ = 0;
  Tick last_sent_ = 0;
  Direction heading_ = Direction::Up;
};

}  // namespace snakepit::bench
