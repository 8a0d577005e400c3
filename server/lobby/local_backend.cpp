#include "server/lobby/local_backend.hpp"

#include <spdlog/spdlog.h>

namespace snakepit::server {

LocalBackend::LocalBackend(const Parts& parts, Store* store, LocalReader* store_reader,
                           const RoomDefaults& defaults)
    : parts_(parts),
      store_(store),
      store_reader_(store_reader),
      defaults_(defaults),
      lobby_(parts.shards.lobby_executor()),
      upkeep_timer_(lobby_.make_timer()) {
  parts_.matchmaker.set_router([this](ParsedJoin& request) { return route(request); });
}

void LocalBackend::query(const pb::ClientMessage& request, PlayerId player, QueryCallback done) {
  if (!request.has_list_rooms()) return parts_.reader.query(request, player, std::move(done));
  // The room list is still worth having if the parked rooms cannot be read.
  const auto list = [this, player, done = std::move(done)](pb::ServerMessage parked) {
    lobby_.post([&matchmaker = parts_.matchmaker, player, done, parked = std::move(parked)] {
      done(matchmaker.standing_rooms().complete(matchmaker.directory().list(player, parked.rooms())));
    });
  };
  if (player == 0 || store_reader_ == nullptr) return list({});
  const auto read_parked = [this, player] {
    pb::ServerMessage parked;
    for (pb::RoomSummary& room : store_reader_->parked_rooms(player))
      *parked.mutable_rooms()->add_rooms() = std::move(room);
    return parked;
  };
  parts_.reader.query(read_parked, list);
}

void LocalBackend::update_listing(RoomId room, std::optional<Listing> listing) {
  lobby_.post([this, room, listing = std::move(listing)]() mutable {
    parts_.matchmaker.directory().update(room, std::move(listing));
  });
}

void LocalBackend::start() {
  if (store_ == nullptr) return;
  const StoreContents contents = store_->load();
  parts_.admission.bans().replace(store_->bans());
  if (contents.damaged_journal_rows > 0)
    spdlog::error("{} rows of the journal are damaged", contents.damaged_journal_rows);
  Recovery recovery = recover(contents.rooms, defaults_);
  try {
    for (const DamagedRoom& room : recovery.damaged) {
      spdlog::error("room {} is set aside: {}", room.id, room.why);
      store_->quarantine(room.id, room.why);
    }
    store_->commit(recovery.write);
  } catch (const StoreError& error) {
    // Nothing is lost: the old checkpoints and their journal still give the same rooms.
    spdlog::error("the store is failing ({})", error.what());
  }
  for (SuspendedRoom& room : recovery.rooms) parts_.matchmaker.add_suspended(std::move(room));
  if (!recovery.rooms.empty()) spdlog::info("restored {} rooms", recovery.rooms.size());
  schedule_upkeep();
}

void LocalBackend::stop(Task done) {
  parts_.shards.stop_rooms(std::move(done));
  // After the shards have stopped, so that only they see a write fail.
  parts_.shards.for_each([](Shard&) {}, [this] { parts_.writer.stop_retrying(); });
}

Matchmaker::Routed LocalBackend::route(ParsedJoin& request) {
  Matchmaker& matchmaker = parts_.matchmaker;
  const bool named = !request.room.empty();
  if (named && matchmaker.queue().defer_if_held(request)) return Matchmaker::Taken{};
  if (Directory::Entry* room = matchmaker.find_room(request)) return matchmaker.join_existing(request, *room);
  if (named && !request.name_is_free && store_reader_ != nullptr &&
      matchmaker.standing_rooms().named(request.room) == nullptr) {
    look_for_parked_room(std::move(request));
    return Matchmaker::Taken{};
  }
  if (std::optional<Error> error = matchmaker.check_may_create(request)) return *error;
  if (matchmaker.queue().defer_if_held(request)) return Matchmaker::Taken{};
  return matchmaker.draft_room(
      request, [this] { return ++quick_rooms_made_; },
      [&](RoomDraft draft) { matchmaker.create_and_join(std::move(request), std::move(draft)); });
}

void LocalBackend::look_for_parked_room(ParsedJoin request) {
  parts_.matchmaker.queue().hold(room_key(request));
  const auto read = [this, name = request.room] {
    std::optional<StoredRoom> parked = store_reader_->parked_room(name);
    return parked ? take_over({std::move(*parked)}, defaults_) : Recovery{};
  };
  parts_.reader.lookup(read, [this, request = std::move(request)](std::optional<Recovery> found) {
    lobby_.post([this, request, found = std::move(found)] {
      if (found && !found->rooms.empty()) return wake(request, *found);
      parts_.matchmaker.resume(request, [&](ParsedJoin& again) -> Matchmaker::Routed {
        if (!found) return store_unreachable();
        if (!found->damaged.empty()) {
          spdlog::error("room {} is damaged: {}", found->damaged.front().id, found->damaged.front().why);
          return Error{pb::ERROR_CODE_NO_SUCH_ROOM,
                       "That room is damaged. Tell the server's operator, and choose another name."};
        }
        again.name_is_free = true;
        return route(again);
      });
    });
  });
}

// The store must know that the room is in memory again before the room may write its journal.
void LocalBackend::wake(ParsedJoin request, Recovery recovery) {
  commit(std::move(recovery.write),
         [this, request = std::move(request), room = std::move(recovery.rooms.front())](bool) {
           lobby_.post([this, request, room] {
             parts_.matchmaker.add_suspended(room);
             parts_.matchmaker.resume(request, [this](ParsedJoin& again) { return route(again); });
           });
         });
}

void LocalBackend::schedule_upkeep() {
  constexpr Millis kStallCheckPeriod{250};
  upkeep_timer_->set(lobby_.now() + kStallCheckPeriod, [this] {
    const Time now = lobby_.now();
    if (const bool stalled = parts_.writer.stalled(now); std::exchange(stalled_, stalled) != stalled)
      parts_.shards.for_each([stalled](Shard& shard) { shard.sessions().set_stalled(stalled); });
    if (now >= next_tidy_ && !stalled_) {
      next_tidy_ = now + Seconds(1);
      parts_.writer.tidy();
    }
    schedule_upkeep();
  });
}

}  // namespace snakepit::server
