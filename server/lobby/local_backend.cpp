#include "server/lobby/local_backend.hpp"

#include <spdlog/spdlog.h>

namespace snakepit::server {

LocalBackend::LocalBackend(const Parts& parts, Store* store, const RoomDefaults& defaults)
    : parts_(parts),
      store_(store),
      defaults_(defaults),
      lobby_(parts.shards.lobby_executor()),
      tidy_timer_(lobby_.make_timer()) {}

void LocalBackend::claim_name(NameRequest request, std::function<void(NameResult)> done) {
  lobby_.post([this, request = std::move(request), done = std::move(done)] {
    done(claim_name_in(parts_.names, request, parts_.admission, lobby_.now()));
  });
}

void LocalBackend::join(JoinRequest request) {
  lobby_.post([this, request = std::move(request)]() mutable {
    if (std::optional<ParsedJoin> parsed = parts_.matchmaker.parse(std::move(request)))
      route(std::move(*parsed));
  });
}

void LocalBackend::query(const pb::ClientMessage& request, std::string player, QueryCallback done) {
  if (!request.has_list_rooms()) return parts_.reader.query(request, std::move(player), std::move(done));
  lobby_.post([&matchmaker = parts_.matchmaker, player = std::move(player), done = std::move(done)] {
    done(matchmaker.standing_rooms().complete(matchmaker.directory().list(player)));
  });
}

void LocalBackend::update_listing(RoomId room, std::optional<Listing> listing) {
  lobby_.post([this, room, listing = std::move(listing)]() mutable {
    parts_.matchmaker.update_listing(room, std::move(listing));
  });
}

void LocalBackend::start() {
  if (store_ == nullptr) return;
  const StoreContents contents = store_->load();
  parts_.names.load(contents.claims);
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
  schedule_tidy();
}

void LocalBackend::route(ParsedJoin request) {
  Matchmaker& matchmaker = parts_.matchmaker;
  if (Directory::Entry* room = matchmaker.find_room(request))
    return matchmaker.join_existing(std::move(request), *room);
  if (!matchmaker.may_create(request)) return;
  if (!matchmaker.ensure_config(request, [this](ParsedJoin again) { route(std::move(again)); })) return;
  if (std::optional<RoomDraft> draft = matchmaker.draft_room(request, [this] { return ++quick_rooms_made_; }))
    matchmaker.create_and_join(std::move(request), std::move(*draft));
}

void LocalBackend::schedule_tidy() {
  tidy_timer_->set(lobby_.now() + Seconds(1), [this] {
    parts_.writer.tidy();
    schedule_tidy();
  });
}

}  // namespace snakepit::server
