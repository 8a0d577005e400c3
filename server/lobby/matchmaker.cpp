#include "server/lobby/matchmaker.hpp"

#include <fmt/format.h>

#include "server/lobby/room_password.hpp"
#include "server/room/state/room_keys.hpp"

namespace snakepit::server {
namespace {

// Whether a client is returning, by name, to a quick room that this server no longer has.
bool rejoins_quick_room(const ParsedJoin& request, const std::string& mode) {
  const pb::Join& join = request.join;
  const std::string prefix = mode + '-';
  const bool has_quick_name =
      request.room.starts_with(prefix) && request.room.size() > prefix.size() &&
      request.room.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
  return has_quick_name && join.password().empty() && join.quick();
}

// Runs on the room's thread.
JoinResult join_room(RoomScheduler& rooms, const RoomAddress& address, const ParsedJoin& request,
                     const std::string& checked_key) {
  const std::optional<Error> error = rooms.join(
      address.room,
      {request.subscriber, request.player, static_cast<PlayerKind>(request.kind), request.join.watch(),
       request.join.watch() ? request.join.invite_key() : request.join.token(), request.request_id,
       request.client.key, request.join.take_over(), checked_key, request.next_run});
  if (!error) return address;
  // The room has already posted its new listing to the lobby, so a retry will see it.
  const bool stale = error->code == pb::ERROR_CODE_NO_SUCH_ROOM ||
                     (error->code == pb::ERROR_CODE_ROOM_FULL && request.room.empty());
  return stale ? JoinResult(StaleListing{*error}) : *error;
}

// A load player has a new id on each connection, so all count as one.
PlayerId guesser_of(const ParsedJoin& request) {
  return request.kind == pb::PLAYER_KIND_LOAD ? 0 : request.player.id;
}

bool is_by_person(const ParsedJoin& request) {
  return request.kind == pb::PLAYER_KIND_PERSON && request.player.id != 0;
}

}  // namespace

Matchmaker::Matchmaker(const Parts& parts, const std::vector<StandingRoom>& standing_rooms,
                       const RoomContext& context, std::uint64_t seed)
    : parts_(parts),
      context_(context),
      directory_(parts.shards.size(), parts.metrics),
      capacity_(directory_, parts.admission, *context.budget, parts.metrics),
      standing_rooms_(standing_rooms, context.defaults),
      random_{seed} {}

void Matchmaker::join(JoinRequest request) {
  lobby().post([this, request = std::move(request)]() mutable {
    route({std::move(request)}, [this](ParsedJoin& parsed) -> Routed {
      if (std::optional<Error> error = parse_join(parsed, context_.defaults)) return *error;
      if (parsed.join.daily()) return look_up_daily_run(parsed);
      return parsed.code.empty() ? router_(parsed) : look_up_code(parsed);
    });
  });
}

void Matchmaker::route(ParsedJoin request, const Router& steps) {
  const Routed routed = steps(request);
  if (const Error* error = std::get_if<Error>(&routed)) request.reply(*error);
  if (const auto* redirect = std::get_if<Redirect>(&routed)) request.reply(*redirect);
}

Matchmaker::Routed Matchmaker::look_up_code(ParsedJoin& request) {
  if (auto error = parts_.admission.charge_code_try(request.client, guesser_of(request), lobby().now()))
    return *error;
  const auto go_on = [this](ParsedJoin& found, const std::string& name) -> Routed {
    if (name.empty())
      return Error{pb::ERROR_CODE_WRONG_CODE, "No room has that code. Check it, or ask the host."};
    parts_.admission.refund_code_try(found.client, guesser_of(found), lobby().now());
    found.room = name;
    return router_(found);
  };
  const Directory::Entry* here = directory_.with_code(request.code);
  const std::string name =
      here != nullptr ? here->listing.summary.name() : standing_rooms_.name_for_code(request.code);
  if (!name.empty() || parts_.stored_rooms == nullptr) return go_on(request, name);
  const auto look_up = [this, code = request.code] { return parts_.stored_rooms->room_with_code(code); };
  parts_.reader.lookup(look_up, [this, go_on,
                                 request = std::move(request)](std::optional<std::string> stored) {
    lobby().post([this, go_on, request, stored = std::move(stored)] {
      route(request, [&](ParsedJoin& again) { return stored ? go_on(again, *stored) : store_unreachable(); });
    });
  });
  return Taken{};
}

Directory::Entry* Matchmaker::find_room(const ParsedJoin& request) {
  return request.room.empty() ? directory_.quick_match(request.query) : directory_.named(request.room);
}

Matchmaker::Routed Matchmaker::join_existing(ParsedJoin& request, Directory::Entry& room) {
  std::optional<Error> error = check_room_password(request, room.listing, parts_.admission, lobby().now());
  // Resuming a suspended room counts as making one, unless a crash or a handover had suspended it.
  const bool billed = !room.in_use() && !room.interrupted && !room.listing.summary.standing();
  if (!error && billed) error = capacity_.check(request.client, room.listing);
  if (!error && billed) error = parts_.admission.spend(request.client, Quota::NewRooms, lobby().now());
  if (error) return *error;
  if (billed) directory_.bill_to(room, request.client.exempt ? "" : request.client.key);
  send_to_room(std::move(request), room, std::nullopt);
  return Taken{};
}

std::optional<Error> Matchmaker::check_may_create(const ParsedJoin& request) const {
  const pb::Join& join = request.join;
  if (standing_rooms_.named(request.room) != nullptr) return std::nullopt;
  const auto no_room = [](std::string sentence) {
    return Error{pb::ERROR_CODE_NO_SUCH_ROOM, std::move(sentence)};
  };
  if (is_daily_room_name(request.room) && (!request.next_run || request.next_run->room != request.room))
    return no_room("That run of the daily course is over.");
  if (!is_daily_room_name(request.room) && !rejoins_quick_room(request, join.settings().mode())) {
    if (std::optional<Error> error = parts_.admission.check_words(request.room)) return error;
  }
  // Without the password, the new room would be public.
  if (!join.invite_key().empty() && join.password().empty())
    return no_room(fmt::format("{} has closed. Ask for a new invitation.", request.room));
  const bool wants_new_room = request.room.empty() || !join.existing_only();
  if (wants_new_room && (!join.watch() || !join.settings().mode().empty() || !join.settings().cup().empty()))
    return std::nullopt;
  return no_room(request.room.empty() ? "Nobody is playing, so there is nothing to watch."
                                      : fmt::format("There is no room named {}.", request.room));
}

Matchmaker::Routed Matchmaker::draft_room(ParsedJoin& request,
                                          const std::function<std::uint64_t()>& next_number,
                                          const std::function<void(RoomDraft)>& create) {
  const bool standing = standing_rooms_.named(request.room) != nullptr;
  // Any room of a person's can come to last, so each counts as one that would.
  if (is_by_person(request) && !request.room.empty() && !standing && !request.next_run) {
    if (!request.rooms_owned && parts_.stored_rooms != nullptr) return count_rooms_owned(request);
    if (std::max(request.rooms_owned.value_or(0), directory_.rooms_owned(request.player.id)) >=
        kMaxRoomsOwned) {
      return parts_.admission.rejections().reject(
          RejectReason::NewRooms, pb::ERROR_CODE_NOT_ALLOWED,
          fmt::format("You own {} rooms, which is the most. Close one of your rooms, or use it again.",
                      kMaxRoomsOwned));
    }
  }
  if (std::optional<Routed> not_yet = ensure_config(request)) return *not_yet;
  NewRoom room = new_room_for(request, next_number);
  Listing listing = first_listing(room);
  // Standing rooms are exempt, so that players' rooms cannot crowd them out.
  if (const auto error = standing ? std::nullopt : capacity_.check(request.client, listing)) return *error;
  create({random_.next() >> 1 | 1, std::move(room), std::move(listing)});
  return Taken{};
}

void Matchmaker::create_and_join(ParsedJoin request, RoomDraft draft) {
  Directory::Entry& room = directory_.add(draft.id, std::move(draft.listing));
  if (draft.room.kind != RoomKind::Standing && !request.client.exempt)
    directory_.bill_to(room, request.client.key);
  send_to_room(std::move(request), room, std::move(draft.room));
}

Matchmaker::Routed Matchmaker::count_rooms_owned(ParsedJoin& request) {
  queue_.hold(room_key(request));
  const auto count = [this, player = request.player.id] { return parts_.stored_rooms->rooms_owned(player); };
  parts_.reader.lookup(count, [this, request = std::move(request)](std::optional<int> owned) {
    lobby().post([this, request, owned] {
      resume(request, [&](ParsedJoin& again) {
        return (again.rooms_owned = owned) ? router_(again) : store_unreachable();
      });
    });
  });
  return Taken{};
}

std::optional<Matchmaker::Routed> Matchmaker::ensure_config(ParsedJoin& request) {
  if (request.config) return std::nullopt;
  const StandingRoomList::Entry* standing = standing_rooms_.named(request.room);
  if (const auto error =
          standing != nullptr
              ? check_room_password(request, standing->listing, parts_.admission, lobby().now())
              : parts_.admission.spend(request.client, Quota::NewRooms, lobby().now()))
    return *error;
  const auto accept = [](ParsedJoin& asker, ConfigResult result) -> std::optional<Routed> {
    if (const Error* error = std::get_if<Error>(&result)) return *error;
    asker.config = std::get<RoomConfig>(std::move(result));
    return std::nullopt;
  };
  if (request.next_run) return accept(request, daily_config(*request.next_run));
  pb::RoomSettings settings = standing != nullptr ? standing->declared.settings : request.join.settings();
  if (!needs_map_work(settings))
    return accept(request, try_room_config(settings, context_.defaults, random_.next()));
  queue_.hold(room_key(request));
  build_config(std::move(settings), [this, accept, request = std::move(request)](ConfigResult result) {
    resume(request, [&](ParsedJoin& again) {
      const std::optional<Routed> refused = accept(again, std::move(result));
      return refused ? *refused : router_(again);
    });
  });
  return Taken{};
}

void Matchmaker::resume(ParsedJoin request, const Router& steps) {
  std::vector<ParsedJoin> waiting = queue_.release(room_key(request));
  route(std::move(request), steps);
  for (ParsedJoin& next : waiting) route(std::move(next));
}

NewRoom Matchmaker::new_room_for(const ParsedJoin& request,
                                 const std::function<std::uint64_t()>& next_number) {
  NewRoom room{.name = request.room,
               .config = request.config.value(),
               .creator = request.player,
               .creator_is_person = is_by_person(request)};
  if (const StandingRoomList::Entry* standing = standing_rooms_.named(request.room)) {
    room.kind = RoomKind::Standing;
    room.name = standing->declared.name;
    room.password_digest = standing->listing.password_digest;
    room.invite_key = standing->listing.invite_key;
    return room;
  }
  const std::string& mode = room.config.settings.mode();
  if (request.room.empty() || rejoins_quick_room(request, mode)) room.kind = RoomKind::Quick;
  if (request.next_run) room.kind = RoomKind::Daily;
  while (request.room.empty() && (room.name.empty() || directory_.named(room.name) != nullptr ||
                                  standing_rooms_.named(room.name) != nullptr))
    room.name = fmt::format("{}-{}", mode, next_number());
  room.password_digest = hash_room_password(request.room, request.join.password());
  room.invite_key = new_invite_key(room.password_digest);
  return room;
}

void Matchmaker::add_suspended(SuspendedRoom room) {
  Directory::Entry& entry = directory_.add(room.id, room.listing);
  entry.interrupted = room.was_in_use;
  Shard& shard = parts_.shards[entry.thread];
  shard.post([&shard, room = std::move(room)]() mutable { shard.rooms().add_suspended(std::move(room)); });
  const StandingRoomList::Entry* standing = standing_rooms_.named(entry.listing.summary.name());
  if (standing != nullptr && (!entry.listing.summary.standing() ||
                              entry.listing.password_digest != standing->listing.password_digest))
    close(entry, "the server has declared a room of that name");
}

void Matchmaker::park(RoomId room, Backend& backend) {
  lobby().post([this, room, &backend] {
    const Directory::Entry* entry = directory_.find(room);
    if (entry == nullptr) return;
    const std::string key = named_room_key(entry->listing.summary.name());
    queue_.hold(key);
    backend.commit({.parked = {{room, entry->listing}}}, [this, room, key](bool) {
      lobby().post([this, room, key] {
        directory_.update(room, std::nullopt);
        for (ParsedJoin& request : queue_.release(key)) route(std::move(request));
      });
    });
  });
}

void Matchmaker::prepare_config(RoomId room, pb::RoomSettings settings, ConfigCallback done) {
  lobby().post([this, room, settings = std::move(settings), done = std::move(done)]() mutable {
    build_config(std::move(settings), [this, room, done](ConfigResult result) {
      const auto* config = std::get_if<RoomConfig>(&result);
      const std::optional<Error> error =
          config != nullptr ? capacity_.reserve_for_config(room, *config) : std::nullopt;
      done(error ? ConfigResult(*error) : std::move(result));
    });
  });
}

void Matchmaker::release_kept_seats(PlayerId player) {
  for (const RoomAddress& address : directory_.rooms_keeping_a_seat(player)) {
    Shard& shard = parts_.shards[address.thread];
    shard.post([&shard, address, player] {
      shard.rooms().change(address.room, [&](Room& room, Time now) { room.release_kept_seats(player, now); });
    });
  }
}

void Matchmaker::close(const Directory::Entry& room, std::string why, Task done) {
  Shard& shard = parts_.shards[room.thread];
  shard.post([this, &shard, id = room.id, why = std::move(why), done = std::move(done)] {
    shard.rooms().change(id, [&](Room& closing, Time now) { closing.close(now, why); });
    lobby().post(done);
  });
}

void Matchmaker::build_config(pb::RoomSettings settings, ConfigCallback done) {
  parts_.maps.build_config(std::move(settings), random_.next(),
                           [this, done = std::move(done)](ConfigResult result) {
                             lobby().post([done, result = std::move(result)] { done(result); });
                           });
}

void Matchmaker::send_to_room(ParsedJoin request, Directory::Entry& room, std::optional<NewRoom> to_create) {
  if (!request.join.watch()) ++room.reserved_seats;
  Shard& shard = parts_.shards[room.thread];
  shard.post([this, &shard, request = std::move(request), address = RoomAddress{room.id, room.thread},
              key = room.listing.invite_key, to_create = std::move(to_create)]() mutable {
    if (to_create) shard.rooms().create(address.room, std::move(*to_create));
    JoinResult result = join_room(shard.rooms(), address, request, key);
    if (!request.join.watch())
      lobby().post([this, address] { directory_.release_reserved_seat(address.room); });
    request.reply(std::move(result));
  });
}

}  // namespace snakepit::server
