// One room: a game, the people at it, and when it ticks. It has no clock, socket or thread of its own.
//
// Visits and requests change it at once but say nothing. Only advance() speaks, and what it says goes with
// what it writes, so that whoever hosts the room can hold the words back until the write is committed.
#pragma once

#include "server/room/bot_driver.hpp"
#include "server/room/scorer.hpp"
#include "server/room/tick_schedule.hpp"
#include "server/runtime/metrics.hpp"
#include "server/store/listing.hpp"

namespace snakepit::server {

struct Joiner {
  Subscriber subscriber;
  std::string player;
  PlayerKind kind = PlayerKind::Person;
  bool watch = false;
  std::string token;
};

// Why a suspended room stopped, which decides how long it waits for its players when it wakes.
enum class SuspendCause : std::uint8_t { Long, Failover, Handover };

// Shared by the rooms of one thread.
struct TickScratch {
  Events events;
  pb::ServerMessage snapshot;
};

// For the rooms that are in use, as room_bytes() counts them.
struct MemoryBudget {
  std::int64_t most = 0;
  const Counter& used;

  bool affords(std::int64_t more) const { return more <= 0 || used.get() + more <= most; }
};

struct RoomContext {
  const RoomDefaults& house;
  bool stores = false;
  bool clustered = false;                // Other nodes could take a room over, so it never plays on unsaved.
  const MemoryBudget* budget = nullptr;  // Null for no limit.
  std::uint32_t phase = 0;               // For TickSchedule.
};

struct NewRoom {
  std::string name;
  RoomConfig plan;
  std::string creator;
  bool quick = false;     // Made by a quick match, so it has no host.
  bool standing = false;  // Declared by the server, so it has none either.
  std::string lock;
};

class Room {
 public:
  Room(RoomId id, NewRoom made, const RoomContext& venue);
  // As it was saved, for replay() and then suspend(). Throws std::invalid_argument if the checkpoint is
  // damaged.
  Room(RoomId id, const saved::Checkpoint& checkpoint, const RoomContext& venue);

  std::optional<Error> enter(const Joiner& visitor, Time now);
  void exit(const Subscriber& subscriber, LeaveReason how, Time now);
  void turn(const Subscriber& from, Direction direction, Tick aimed_at);
  void request(const Subscriber& from, const pb::ClientMessage& message, Time now);

  // When advance() has something to do.
  std::optional<Time> deadline() const;
  // `write` is null when nothing can be saved.
  void advance(Time now, TickScratch& bench, Write* write, Outbox& outbox);
  // Call it a little before advance().
  void prefetch() const;
  // The write of the last advance() is in the store.
  void committed();
  // The store has missed something, so the journal is of no use until a checkpoint is committed.
  void lost_track(Time now);
  void checkpoint_soon(Time now);

  // Plays an entry of the journal again. Throws std::invalid_argument if the outcome is another.
  void replay(const saved::Entry& entry, TickScratch& bench);
  // Nobody is connected any more: whoever was is away, and awaited. Returns whether it was in use.
  bool suspend(SuspendCause kind = SuspendCause::Long);
  // Play has stood still for a reason outside the room, so it counts down before it goes on.
  void interrupted(Time now);
  // What was scored counts, and whoever is here is put out.
  void close(Time now, std::string_view why = "its players did not come back");
  std::string checkpoint() const;
  void write_checkpoint(Write& write);
  // At shutdown: all that the store does not have yet.
  void write_last(Write& write);

  // These two wait until the store knows all.
  bool finished() const { return closed_ && settled(); }
  bool dormant() const { return !closed_ && sleep_ == Sleep::Suspended && spectators_.empty() && settled(); }
  bool closed() const { return closed_; }
  // How long it is kept while suspended.
  Seconds kept_for() const;

  Listing listing() const;
  bool take_listing_change() { return std::exchange(listing_changed_, false); }
  const std::string& name() const { return name_; }
  const Game& game() const { return game_; }
  const TickSchedule& pace() const { return pace_; }

 private:
  enum class Sleep : std::uint8_t { Awake, Suspended, Gathering, Resuming };

  struct Spectator : Listener {
    std::string player;
  };

  struct DirectMessage {
    Subscriber to;
    DeliveryKind parcel;
    std::string bytes;
  };

  // room.cpp: time and ticks.
  Activity activity() const;
  Millis period() const;
  void keep_pace(Time now);
  bool all_answered() const;
  Inputs gather_inputs();
  void play_tick(const Inputs& inputs, TickScratch& bench);
  void after_tick(const Inputs& inputs, const Events& events, Time now);
  void run_clocks(Time now);
  void attend(Time now);
  void roster_changed(Time now);
  Scorer scorer() { return {id_, name_, plan_, game_, roster_, reel_, results_}; }

  // room_visits.cpp: seats.
  Member* seat_kept_for(const Joiner& visitor);
  std::optional<Error> take_seat(const Joiner& visitor, Time now);
  void welcome(const Subscriber& subscriber, Member* member, const std::string& token, bool resumed);
  void release(SeatId seat);
  void seat_house_bots();
  void wake(Time now);
  void count_down(Time now);
  void take_stock(Time now);
  const std::string& acting_host() const;
  bool in_play(const Member& member) const;
  // Nothing of it reaches a leaderboard or the replays.
  bool secret() const { return !lock_.empty() && !standing_; }

  // room_requests.cpp: what players and the host ask for.
  std::optional<Error> host_request(const pb::ClientMessage& message, Time now);
  std::optional<Error> kick(std::uint32_t seat, Time now);
  std::optional<Error> configure(pb::RoomSettings settings, Time now);
  void pause(bool paused, Time now);
  void start_if_ready();

  // room_stream.cpp: what subscribers are sent.
  void append_state(std::string& out) const;
  void append_schedule(std::string& out) const;
  std::string sync_frames() const;
  void speak(const TickScratch& bench, bool ticked, Outbox& outbox);
  void record(std::string_view frames);
  template <typename Action>
  void each_listener(Action action);

  // room_saving.cpp: what the store is sent.
  void write(const Inputs* inputs, const saved::Roster* roster, Write& write);
  void plan_checkpoint(bool changed, Time now);
  bool settled() const {
    return !attention_at_ && !checkpoint_at_ &&
           (!venue_.stores || (!needs_checkpoint_ && !writing_checkpoint_ && !unsaved_));
  }

  Game game_;
  Roster roster_;
  TickSchedule pace_;
  Sleep sleep_ = Sleep::Awake;
  std::optional<Time> attention_at_;  // Something has changed, and advance() should tell of it.
  std::optional<Time> sleep_ends_at_;
  std::optional<Time> checkpoint_at_;  // While it stands still with entries in the journal.
  bool roster_unwritten_ = false;
  bool state_untold_ = false;
  bool listing_changed_ = true;
  bool needs_checkpoint_ = true;
  bool writing_checkpoint_ = false;
  bool unsaved_ = false;
  bool closed_ = false;
  bool hostless_ = false;
  bool standing_ = false;
  SuspendCause break_ = SuspendCause::Long;
  Tick checkpoint_due_ = 0;
  std::size_t results_written_ = 0;

  Time quiet_until_;  // Until then, standing still does not earn another checkpoint.
  RoomId id_;
  RoomContext venue_;
  BotDriver crew_;
  std::vector<Spectator> spectators_;
  std::vector<DirectMessage> letters_;
  ReplaySegment reel_;           // Empty while nobody here could have a replay kept.
  std::vector<Result> results_;  // Until they are committed.
  RoomConfig plan_;
  std::string name_;
  std::string lock_;
};

}  // namespace snakepit::server
