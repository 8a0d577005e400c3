#include "server/lobby/matchmaker.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

// Throws std::invalid_argument with a sentence for the player.
void fill_in(ParsedJoin& request, const RoomDefaults& defaults) {
  const pb::Join& join = request.join;
  if (join.password().size() > kMaxPasswordBytes)
    throw std::invalid_argument(fmt::format("A room's password takes at most {} bytes.", kMaxPasswordBytes));
  if (!join.room().empty()) {
    const CheckedName checked = check_name(join.room(), kRoomNameLimit);
    if (!checked.problem.empty()) throw std::invalid_argument("The room's name " + checked.problem);
    request.room = checked.name;
    return;
  }
  if (!join.password().empty() || !join.invite_key().empty())
    throw std::invalid_argument("A private room needs a name.");
  const std::string key = normalised(join.settings(), defaults).SerializeAsString();
  request.query = {join.watch() && join.settings().mode().empty() ? "" : key, request.player, request.kind,
                   join.watch()};
}

// Whether a client is returning, by name, to a quick room that this server no longer has.
bool rejoins_quick_room(const ParsedJoin& request, const std::string& mode) {
  const pb::Join& join = request.join;
  const std::string prefix = mode + '-';
  const bool has_quick_name =
      request.room.starts_with(prefix) && request.room.size() > prefix.size() &&
      request.room.find_first_not_of("0123456789", prefix.size()) == std::string::npos;
  return has_quick_name && join.password().empty() && join.quick();
}

// Replies with the error, if the result is one.
bool accept_config(ParsedJoin& request, ConfigResult result) {
  if (const Error* error = std::get_if<Error>(&result)) {
    request.reply(*error);
    return false;
  }
  request.config = std::get<RoomConfig>(std::move(result));
  return true;
}

// Runs on the room's thread.
JoinResult join_room(RoomScheduler& rooms, const RoomAddress& address, const ParsedJoin& request) {
  const std::optional<Error> error = rooms.join(
      address.room, {request.subscriber, request.player, static_cast<PlayerKind>(request.kind),
                     request.join.watch(), request.join.token(), request.request_id, request.client.key});
  if (!error) return address;
  // The room has already posted its new listing to the lobby, so a retry will see it.
  const bool stale = error->code == pb::ERROR_CODE_NO_SUCH_ROOM ||
                     (error->code == pb::ERROR_CODE_ROOM_FULL && request.room.empty());
  return stale ? JoinResult(StaleListing{*error}) : *error;
}

}  // namespace

std::string room_key(const ParsedJoin& request) {
  return request.room.empty() ? "quick " + request.query.quick_key : "named " + name_key(request.room);
}

Matchmaker::Matchmaker(Shards& shards, Admission& admission, const std::vector<StandingRoom>& standing_rooms,
                       const RoomContext& context, Executor& map_builder, LobbyMetrics& metrics,
                       std::uint64_t seed)
    : shards_(shards),
      admission_(admission),
      context_(context),
      map_builder_(map_builder),
      metrics_(metrics),
      directory_(shards.size(), metrics),
      standing_rooms_(standing_rooms, context.defaults),
      random_{seed} {}

std::optional<ParsedJoin> Matchmaker::parse(JoinRequest request) const {
  ParsedJoin parsed{std::move(request)};
  try {
    fill_in(parsed, context_.defaults);
    return parsed;
  } catch (const std::invalid_argument& error) {
    parsed.reply(Error{pb::ERROR_CODE_BAD_SETTINGS, error.what()});
    return std::nullopt;
  }
}

Directory::Entry* Matchmaker::find_room(const ParsedJoin& request) {
  return request.room.empty() ? directory_.quick_match(request.query) : directory_.named(request.room);
}

void Matchmaker::join_existing(ParsedJoin request, Directory::Entry& room) {
  const std::vector<std::string>& members = room.listing.members;
  const bool member = std::count(members.begin(), members.end(), request.player) > 0;
  std::optional<Error> error = member ? std::nullopt : check_password(request, room.listing.password_digest);
  // Resuming a suspended room counts as making one, unless a crash or a handover had suspended it.
  const bool billed = !room.in_use() && !room.interrupted && !room.listing.summary.standing();
  if (!error && billed) error = check_capacity(request.client, room.listing);
  if (!error && billed) error = admission_.spend(request.client, Quota::NewRooms, now());
  if (error) return request.reply(*error);
  if (billed) directory_.bill_to(room, request.client.exempt ? "" : request.client.key);
  send_to_room(std::move(request), room, std::nullopt);
}

bool Matchmaker::may_create(const ParsedJoin& request) const {
  // Without the password, the new room would be public.
  if (!request.join.invite_key().empty() && request.join.password().empty() &&
      standing_rooms_.named(request.room) == nullptr) {
    request.reply(Error{pb::ERROR_CODE_NO_SUCH_ROOM,
                        fmt::format("{} has closed. Ask for a new invitation.", request.room)});
    return false;
  }
  const bool wants_new_room = request.room.empty() || !request.join.existing_only();
  if ((wants_new_room && (!request.join.watch() || !request.join.settings().mode().empty())) ||
      standing_rooms_.named(request.room) != nullptr)
    return true;
  request.reply(Error{pb::ERROR_CODE_NO_SUCH_ROOM,
                      request.room.empty() ? "Nobody is playing, so there is nothing to watch."
                                           : fmt::format("There is no room named {}.", request.room)});
  return false;
}

bool Matchmaker::ensure_config(ParsedJoin& request, std::function<void(ParsedJoin)> retry) {
  if (request.config) return true;
  const std::string key = room_key(request);
  if (const auto waiting = awaiting_maps_.find(key); waiting != awaiting_maps_.end()) {
    waiting->second.push_back(std::move(request));
    return false;
  }
  const StandingRoomList::Entry* standing = standing_rooms_.named(request.room);
  if (const auto error = standing != nullptr ? check_password(request, standing->listing.password_digest)
                                             : admission_.spend(request.client, Quota::NewRooms, now())) {
    request.reply(*error);
    return false;
  }
  const pb::RoomSettings& settings =
      standing != nullptr ? standing->declared.settings : request.join.settings();
  if (!needs_map_work(settings))
    return accept_config(request, try_room_config(settings, context_.defaults, random_.next()));
  build_config(settings, [this, key, retry = std::move(retry)](ConfigResult result) {
    std::vector<ParsedJoin> requests = std::move(awaiting_maps_.extract(key).mapped());
    if (accept_config(requests.front(), std::move(result))) retry(std::move(requests.front()));
    for (std::size_t i = 1; i < requests.size(); ++i) retry(std::move(requests[i]));
  });
  awaiting_maps_[key].push_back(std::move(request));
  return false;
}

std::optional<RoomDraft> Matchmaker::draft_room(const ParsedJoin& request,
                                                const std::function<std::uint64_t()>& next_number) {
  const StandingRoomList::Entry* standing = standing_rooms_.named(request.room);
  NewRoom room{.config = request.config.value(), .creator = request.player};
  const std::string& mode = room.config.settings.mode();
  if (standing != nullptr) {
    room.kind = RoomKind::Standing;
    room.name = standing->declared.name;
    room.password_digest = standing->listing.password_digest;
  } else {
    if (request.room.empty() || rejoins_quick_room(request, mode)) room.kind = RoomKind::Quick;
    room.name = request.room.empty() ? free_quick_name(mode, next_number) : request.room;
    room.password_digest = hash_room_password(request.room, request.join.password());
  }

  Listing listing = first_listing(room);
  // Standing rooms are exempt, so that players' rooms cannot crowd them out.
  if (const auto error = standing != nullptr ? std::nullopt : check_capacity(request.client, listing)) {
    request.reply(*error);
    return std::nullopt;
  }
  return RoomDraft{random_.next() >> 1 | 1, std::move(room), std::move(listing)};
}

void Matchmaker::create_and_join(ParsedJoin request, RoomDraft draft) {
  Directory::Entry& room = directory_.add(draft.id, std::move(draft.listing));
  if (draft.room.kind != RoomKind::Standing && !request.client.exempt)
    directory_.bill_to(room, request.client.key);
  send_to_room(std::move(request), room, std::move(draft.room));
}

void Matchmaker::add_suspended(SuspendedRoom room) {
  Directory::Entry& entry = directory_.add(room.id, room.listing);
  entry.interrupted = room.was_in_use;
  Shard& shard = shards_[entry.thread];
  shard.post([&shard, room = std::move(room)]() mutable { shard.rooms().add_suspended(std::move(room)); });
  const StandingRoomList::Entry* standing = standing_rooms_.named(entry.listing.summary.name());
  if (standing != nullptr && (!entry.listing.summary.standing() ||
                              entry.listing.password_digest != standing->listing.password_digest))
    close(entry, "the server has declared a room of that name");
}

void Matchmaker::update_listing(RoomId room, std::optional<Listing> listing) {
  directory_.update(room, std::move(listing));
}

void Matchmaker::prepare_config(RoomId room, pb::RoomSettings settings, ConfigCallback done) {
  shards_.lobby_executor().post([this, room, settings = std::move(settings),
                                 done = std::move(done)]() mutable {
    build_config(std::move(settings), [this, room, done](ConfigResult result) {
      const auto* config = std::get_if<RoomConfig>(&result);
      const std::optional<Error> error = config != nullptr ? reserve_for_config(room, *config) : std::nullopt;
      done(error ? ConfigResult(*error) : std::move(result));
    });
  });
}

void Matchmaker::release_kept_seats(const std::string& player) {
  for (const auto& [spelling, room] : directory_.seats_kept_for(player)) {
    Shard& shard = shards_[room.thread];
    shard.post([&shard, id = room.room, name = spelling] { shard.rooms().release_kept_seats(id, name); });
  }
}

void Matchmaker::close(const Directory::Entry& room, std::string why, Task done) {
  Shard& shard = shards_[room.thread];
  shard.post([this, &shard, id = room.id, why = std::move(why), done = std::move(done)] {
    shard.rooms().close(id, why);
    shards_.lobby_executor().post(done);
  });
}

std::optional<Error> Matchmaker::check_password(const ParsedJoin& request, const std::string& digest) {
  const pb::Join& join = request.join;
  if (!digest.empty()) {
    const std::string key = invite_key_of(digest);
    if (join.password().empty() || same_secret(join.invite_key(), key))
      return admission_.check_room_password(request.client, join.invite_key(), key, now());
    return admission_.check_room_password(request.client, hash_room_password(request.room, join.password()),
                                          digest, now());
  }
  // A player with a token may have been away when the host removed the password.
  if ((join.password().empty() && join.invite_key().empty()) || !join.token().empty()) return std::nullopt;
  return Error{
      pb::ERROR_CODE_NOT_ALLOWED,
      fmt::format("{} is a public room. Join it with no password, or choose another name.", request.room)};
}

// Suspended rooms do not count here: they have limits of their own.
std::optional<Error> Matchmaker::check_capacity(const ClientAddress& client, const Listing& listing) {
  if (std::optional<Error> error = check_work(client.exempt ? "" : client.key, listing.work)) return error;
  if (metrics_.rooms.get() >= admission_.limits().rooms) {
    return admission_.rejections().reject(RejectReason::Rooms, pb::ERROR_CODE_UNAVAILABLE,
                                          "The server has all the rooms that it can hold. Join one of them.");
  }
  return check_memory(static_cast<std::int64_t>(listing.bytes));
}

// An empty address is exempt.
std::optional<Error> Matchmaker::check_work(const std::string& address, std::int64_t more) {
  if (address.empty() || more <= 0 ||
      directory_.work_billed_to(address) + more <= admission_.limits().room_work_per_address)
    return std::nullopt;
  return admission_.rejections().reject(
      RejectReason::RoomWork, pb::ERROR_CODE_UNAVAILABLE,
      "That would take more of the server than one address may. Ask for fewer house "
      "bots or a longer tick.");
}

std::optional<Error> Matchmaker::check_memory(std::int64_t more) {
  if (context_.budget->affords(more)) return std::nullopt;
  return admission_.rejections().reject(RejectReason::RoomMemory, pb::ERROR_CODE_UNAVAILABLE,
                                        "The server has no memory to spare for a room that large.");
}

// Counts the new config in the directory at once, so that two rooms cannot both grow into the same spare
// capacity.
std::optional<Error> Matchmaker::reserve_for_config(RoomId room, const RoomConfig& config) {
  const Directory::Entry* entry = directory_.find(room);
  if (entry == nullptr) return std::nullopt;
  Listing listing = entry->listing;
  listing.work = room_work(config);
  listing.bytes = room_bytes(config.rules);
  std::optional<Error> error = check_work(entry->billed_address, listing.work - entry->listing.work);
  if (!error) error = check_memory(static_cast<std::int64_t>(listing.bytes - entry->listing.bytes));
  if (!error) directory_.update(room, std::move(listing));
  return error;
}

void Matchmaker::build_config(pb::RoomSettings settings, ConfigCallback done) {
  map_builder_.post([this, settings = std::move(settings), seed = random_.next(), done = std::move(done)] {
    shards_.lobby_executor().post(
        [done, result = try_room_config(settings, context_.defaults, seed)] { done(result); });
  });
}

std::string Matchmaker::free_quick_name(const std::string& mode,
                                        const std::function<std::uint64_t()>& next_number) {
  for (;;) {
    std::string name = fmt::format("{}-{}", mode, next_number());
    if (directory_.named(name) == nullptr && standing_rooms_.named(name) == nullptr) return name;
  }
}

void Matchmaker::send_to_room(ParsedJoin request, Directory::Entry& room, std::optional<NewRoom> to_create) {
  if (!request.join.watch()) ++room.reserved_seats;
  Shard& shard = shards_[room.thread];
  shard.post([this, &shard, request = std::move(request), address = RoomAddress{room.id, room.thread},
              to_create = std::move(to_create)]() mutable {
    if (to_create) shard.rooms().create(address.room, std::move(*to_create));
    JoinResult result = join_room(shard.rooms(), address, request);
    if (!request.join.watch())
      shards_.lobby_executor().post([this, address] { directory_.release_reserved_seat(address.room); });
    request.reply(std::move(result));
  });
}

}  // namespace snakepit::server
