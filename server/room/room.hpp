// One room. It applies joins, requests and ticks to its RoomData, and has no clock, socket or thread.
//
// Joins and requests change the room at once, but only advance() produces messages and writes. The caller
// sends the messages after the matching write has committed.
#pragma once

#include "server/room/match/ticking.hpp"
#include "server/room/people/seats.hpp"
#include "server/room/saving/persistence.hpp"
#include "server/room/stream/broadcaster.hpp"
#include "server/runtime/metrics.hpp"
#include "server/store/hidden_names.hpp"

namespace snakepit::server {

// The memory for rooms that are in use, as room_bytes() counts it.
struct MemoryBudget {
  std::int64_t most = 0;
  const Counter& used;

  bool affords(std::int64_t more) const { return more <= 0 || used.get() + more <= most; }
};

struct RoomContext {
  const RoomDefaults& defaults;
  StoreKind store_kind = StoreKind::None;
  const MemoryBudget* budget = nullptr;  // Null for no limit.
  std::uint32_t phase = 0;               // For TickSchedule.
  const HiddenNames* hidden_names = nullptr;
};

struct NewRoom {
  std::string name;
  RoomConfig config;
  NamedPlayer creator;
  bool creator_is_person = false;
  RoomKind kind = RoomKind::Hosted;
  std::string password_digest;
  std::string invite_key;
};

class Room {
 public:
  Room(RoomId id, NewRoom room, const RoomContext& context);
  // Follow it with replay() for each journal entry, and then mark_restored(). Throws std::invalid_argument if
  // the checkpoint is damaged.
  Room(RoomId id, const saved::Checkpoint& checkpoint, const RoomContext& context);

  std::optional<Error> join(const Joiner& joiner, Time now);
  void leave(const Subscriber& subscriber, LeaveReason how, Time now);
  // Its heartbeats have stopped, or have come back.
  void set_silent(const Subscriber& subscriber, bool silent, Time now);
  void rename(const NamedPlayer& player, Time now);
  // An erased player also loses their kept seats, and the room if it is their own.
  void hide_name(const saved::HiddenName& hidden, Time now);

  // In tokens of a connection's rate limit. Nothing if the message is not for a room.
  static std::optional<int> cost_of(const pb::ClientMessage& message);
  void turn(const Subscriber& from, Direction direction, Tick aimed_at, Tick not_before = 0);
  // Any request but a Turn. For a Configure that is allowed, it returns the settings: the caller builds their
  // config, which may be slow, and passes it to configure().
  std::optional<pb::RoomSettings> request(const Subscriber& from, const pb::ClientMessage& message, Time now);
  void configure(const Subscriber& from, std::uint32_t request_id, ConfigResult result, Time now);
  void refuse(const Subscriber& from, std::uint32_t request_id, const Error& error, Time now);
  // Releases the seats that are kept for this player.
  void release_kept_seats(PlayerId player, Time now);
  // Scores what was in play, and evicts everyone.
  void close(Time now, std::string_view why = "its players did not come back");

  // When advance() next has something to do.
  std::optional<Time> deadline() const;
  // Plays a tick if one is due, and queues all messages and changes.
  void advance(Time now, TickScratch& scratch, Write& write, Outbox& outbox);
  // These load memory that advance() reads into the CPU's cache.
  void prefetch_players() const;
  void prefetch_tiles() const;

  // The write of the last advance() is in the store.
  void committed();
  // Adds a checkpoint and all else that the store lacks.
  void write_all(Write& write) { persistence_.write_all(data_, write); }
  // Whether replays are left for a later write.
  bool has_more_to_write() const { return persistence_.has_results(); }
  // Play was stalled by the server, so the room counts down before it goes on.
  void resume_after_stall(Time now);

  // Plays a journal entry again. Throws std::invalid_argument if the outcome differs.
  void replay(const saved::Entry& entry, TickScratch& scratch);
  // Marks the members who were connected as dropped. Returns whether the room was in use.
  bool mark_restored(SuspendCause cause = SuspendCause::LeftOrRestarted, Time suspended_at = {});
  // For a restored room that nobody has come back to: puts the scores of its living snakes on the
  // leaderboard.
  bool has_scores_to_post() const { return server::has_scores_to_post(data_); }
  void post_scores(Time now);

  bool closed() const { return data_.lifecycle.is<Lifecycle::Closed>(); }
  // The room is closed, or suspended and unwatched, and all its messages and changes are out.
  bool can_unload() const;
  // How long the room is kept while it is suspended.
  Seconds lifetime() const { return suspended_lifetime(data_); }
  // Whether it moves to the store when it is not in use.
  bool parks() const { return data_.lasts && data_.server_has_store; }
  std::string checkpoint() const { return save_checkpoint(data_); }
  Listing listing() const { return room_listing(data_); }
  bool take_listing_change() { return std::exchange(listing_changed_, false); }
  const std::string& name() const { return data_.name; }
  const Game& game() const { return data_.game; }
  const TickSchedule& schedule() const { return data_.schedule; }

 private:
  // room_members.cpp has these, with join() and leave().
  void add_spectator(const Joiner& joiner, Time now);
  void take_seat(const Joiner& joiner, Member* kept, Time now);
  void release_seat(SeatId seat);
  std::optional<Time> release_idle_seats(Time now);
  void evict_spectators(const std::function<bool(const Spectator&)>& which, const Error& why);
  void on_roster_changed(Time now);
  void suspend(Time now);
  void resume(Time now);

  // room_requests.cpp has these, with request(), refuse() and configure().
  struct Sender {
    PlayerId player;
    Member* member;  // Null for a spectator.
    Connected& connection;
  };
  struct Request {
    const Sender& from;
    const pb::ClientMessage& message;
    Time now;
  };
  // Done, refused, or the settings whose config the caller must build.
  using Outcome = std::variant<std::monostate, Error, pb::RoomSettings>;
  struct RequestRule;
  static const RequestRule* rule_for(const pb::ClientMessage& message);
  std::optional<Sender> sender_of(const Subscriber& subscriber);
  Outcome on_turn(const Request& request);
  Outcome on_resync(const Request& request);
  Outcome on_respawn(const Request& request);
  Outcome on_ready(const Request& request);
  Outcome on_look(const Request& request);
  Outcome on_choose_team(const Request& request);
  Outcome on_say(const Request& request);
  Outcome on_shout(const Request& request);
  Outcome on_start(const Request& request);
  Outcome on_pause(const Request& request);
  Outcome on_end_match(const Request& request);
  Outcome on_configure(const Request& request);
  Outcome on_kick(const Request& request);
  Outcome on_moderate(const Request& request);
  Outcome on_close(const Request& request);
  Outcome roster_outcome(std::optional<Error> error, Time now);
  void kick(PlayerId player, bool block_address);

  void set_paused(bool paused, Time now);
  void start_game(RoomConfig config, Time now);
  void run_timers(Time now);
  void after_tick(const Inputs& inputs, const Events& events, Time now);
  void count_down(Time now);
  void mark_changed(Time now);
  void schedule_flush(Time now);

  RoomData data_;
  Broadcaster broadcaster_;
  Persistence persistence_;
  BotDriver bots_;
  std::optional<Time> flush_at_;    // When advance() should send and save changes, if no tick comes first.
  std::optional<Time> roster_due_;  // When a seat, an acting host or a held start is next to be looked at.
  bool listing_changed_ = true;
};

}  // namespace snakepit::server
