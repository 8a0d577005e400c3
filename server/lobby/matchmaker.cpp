#include "server/lobby/matchmaker.hpp"

#include <fmt/core.h>

#include <set>

#include "common/base/text.hpp"
#include "server/app/server.hpp"

namespace snakepit::server {
namespace {

// Throws std::invalid_argument with a sentence for the player.
void read_request(JoinRequest& errand, const RoomDefaults& house) {
  const pb::Join& join = errand.join;
  if (join.password().size() > kMaxPasswordBytes)
    throw std::invalid_argument(fmt::format("A room's password takes at most {} bytes.", kMaxPasswordBytes));
  if (!join.room().empty()) {
    const CheckedName checked = check_name(join.room(), kRoomNameLimit);
    if (!checked.problem.empty()) throw std::invalid_argument("The room's name " + checked.problem);
    errand.room = checked.name;
    return;
  }
  if (!join.password().empty()) throw std::invalid_argument("A private room needs a name.");
  const std::string key = normalised(join.settings(), house).SerializeAsString();
  errand.wish = {join.watch() && join.settings().mode().empty() ? "" : key, errand.visitor.player,
                 static_cast<pb::PlayerKind>(errand.visitor.kind), join.watch()};
}

pb::RoomSummary summary_of(const NewRoom& room) {
  pb::RoomSummary summary;
  summary.set_name(room.name);
  summary.set_mode(room.plan.settings.mode());
  summary.set_royale(room.plan.settings.royale());
  summary.set_activity(pb::ACTIVITY_WAITING);
  summary.set_seats(room.plan.rules.seats);
  summary.set_standing(room.standing);
  summary.set_locked(!room.lock.empty());
  return summary;
}

Listing listing_of(const NewRoom& room) {
  return {.summary = summary_of(room),
          .quick_key = room.quick ? room.plan.settings.SerializeAsString() : "",
          .lock = room.lock,
          .bytes = room_bytes(room.plan.rules),
          .work = room_work(room.plan)};
}

std::string patron_of(const Caller& caller) { return caller.exempt ? "" : caller.origin; }

}  // namespace

Matchmaker::Matchmaker(Server& node, std::uint32_t threads, std::uint64_t seed, LobbyMetrics& metrics)
    : node_(node), metrics_(metrics), directory_(threads, metrics), random_{seed} {
  for (const StandingRoom& declared : node.policy().standing_rooms) {
    const NewRoom room{.name = declared.name,
                       .plan = make_room_config(declared.settings, node.house(), 0),
                       .standing = true,
                       .lock = password_digest(declared.name, declared.password)};
    pb::RoomSummary summary = summary_of(room);
    summary.set_house_bots(std::min(room.plan.settings.house_bots(), summary.seats()));
    standing_.emplace(name_key(declared.name), Standing{declared, summary, room.lock});
  }
}

void Matchmaker::join(JoinRequest errand) {
  try {
    read_request(errand, node_.house());
  } catch (const std::invalid_argument& error) {
    return refuse(errand, {pb::ERROR_CODE_BAD_SETTINGS, error.what()});
  }
  if (ClusterBackend* cluster = node_.cluster()) return cluster->route(std::move(errand));
  if (Directory::Entry* room = room_for(errand)) return admit(std::move(errand), *room);
  if (!may_open(errand)) return;
  if (std::optional<Draft> made = draft(errand)) open(std::move(errand), std::move(*made));
}

void Matchmaker::park(SuspendedRoom room) {
  Directory::Entry& entry = directory_.add(room.id, room.listing);
  entry.restored = room.was_in_use;
  Shard& there = node_.station(entry.thread);
  there.runner().post([&there, room = std::move(room)]() mutable { there.rooms().park(std::move(room)); });
  const Standing* declared = standing(entry.listing.summary.name());
  if (declared != nullptr && (!entry.listing.summary.standing() || entry.listing.lock != declared->lock))
    close(entry, "the server has declared a room of that name");
}

void Matchmaker::report(RoomId room, std::optional<Listing> listing) {
  const Directory::Entry* entry = directory_.find(room);
  const bool works_harder = entry != nullptr && listing && listing->work > entry->listing.work;
  directory_.update(room, std::move(listing));
  // Only here is it known whose share a room's new settings are paid from.
  if (!works_harder || directory_.work_for(entry->patron) <= node_.policy().limits.room_work_per_address)
    return;
  node_.gate().count(RejectReason::RoomWork);
  close(*entry, "its new settings take more of the server than one address may");
}

void Matchmaker::close(const Directory::Entry& room, std::string why) {
  Shard& there = node_.station(room.thread);
  there.runner().post([&there, id = room.id, why = std::move(why)] { there.rooms().close(id, why); });
}

void Matchmaker::complete(pb::RoomList& list) const {
  if (standing_.empty()) return;
  std::set<std::string> listed;
  for (const pb::RoomSummary& room : list.rooms()) listed.insert(name_key(room.name()));
  int last = list.rooms_size();
  for (const auto& [key, room] : standing_) {
    if (listed.contains(key)) continue;
    list.set_total(list.total() + 1);
    if (static_cast<std::size_t>(list.rooms_size()) < kMaxListedRooms) {
      *list.add_rooms() = room.summary;
      continue;
    }
    while (last > 0 && list.rooms(last - 1).standing()) --last;
    if (last > 0) *list.mutable_rooms(--last) = room.summary;
  }
}

Directory::Entry* Matchmaker::room_for(const JoinRequest& errand) {
  return errand.room.empty() ? directory_.quick_match(errand.wish) : directory_.named(errand.room);
}

void Matchmaker::admit(JoinRequest errand, Directory::Entry& room) {
  const std::vector<std::string>& members = room.listing.members;
  const bool member = std::count(members.begin(), members.end(), errand.visitor.player) > 0;
  std::optional<Error> refusal = member ? std::nullopt : check_lock(errand, room.listing.lock);
  // A game that a crash or another node's death interrupted goes on, whatever the limits.
  const bool wakes = !room.in_use() && !room.restored && !room.listing.summary.standing();
  if (!refusal && wakes) refusal = check_space(errand.caller, room.listing);
  if (!refusal && wakes) refusal = node_.gate().spend(errand.caller, Quota::NewRooms, node_.lobby_now());
  if (refusal) return refuse(errand, *refusal);
  if (wakes) directory_.set_patron(room, patron_of(errand.caller));
  send_in(std::move(errand), room, std::nullopt);
}

bool Matchmaker::may_open(const JoinRequest& errand) {
  if (!errand.join.watch() || !errand.join.settings().mode().empty() || standing(errand.room) != nullptr)
    return true;
  refuse(errand, {pb::ERROR_CODE_NO_SUCH_ROOM, errand.room.empty()
                                                   ? "Nobody is playing, so there is nothing to watch."
                                                   : fmt::format("There is no room named {}.", errand.room)});
  return false;
}

std::optional<Draft> Matchmaker::draft(const JoinRequest& errand) {
  const Standing* declared = standing(errand.room);
  std::optional<Error> refusal = declared != nullptr
                                     ? check_lock(errand, declared->lock)
                                     : node_.gate().spend(errand.caller, Quota::NewRooms, node_.lobby_now());
  NewRoom room{
      .name = declared != nullptr ? declared->declared.name : errand.room,
      .creator = errand.visitor.player,
      .quick = errand.room.empty(),
      .standing = declared != nullptr,
      .lock = declared != nullptr ? declared->lock : password_digest(errand.room, errand.join.password())};
  try {
    if (!refusal) {
      room.plan = make_room_config(declared != nullptr ? declared->declared.settings : errand.join.settings(),
                                   node_.house(), random_.next());
    }
  } catch (const std::invalid_argument& error) {
    refusal = {pb::ERROR_CODE_BAD_SETTINGS, error.what()};
  }
  if (!refusal && room.quick) room.name = quick_name(room.plan.settings.mode());
  Listing listing = refusal ? Listing{} : listing_of(room);
  // Others cannot crowd out the host's own rooms.
  if (!refusal && !room.standing) refusal = check_space(errand.caller, listing);
  if (!refusal) return Draft{random_.next() >> 1 | 1, std::move(room), std::move(listing)};
  refuse(errand, *refusal);
  return std::nullopt;
}

void Matchmaker::open(JoinRequest errand, Draft draft) {
  Directory::Entry& room = directory_.add(draft.id, std::move(draft.listing));
  if (!draft.room.standing) directory_.set_patron(room, patron_of(errand.caller));
  send_in(std::move(errand), room, std::move(draft.room));
}

void Matchmaker::refuse(const JoinRequest& errand, Error refusal) {
  node_.tell(errand.guest, [refusal = std::move(refusal)](ClientSession& guest) { guest.entered(refusal); });
}

const Matchmaker::Standing* Matchmaker::standing(const std::string& name) const {
  const auto found = standing_.empty() ? standing_.end() : standing_.find(name_key(name));
  return found == standing_.end() ? nullptr : &found->second;
}

std::optional<Error> Matchmaker::check_lock(const JoinRequest& errand, const std::string& lock) {
  if (!lock.empty())
    return node_.gate().unlock(errand.caller, password_digest(errand.room, errand.join.password()), lock,
                               node_.lobby_now());
  if (errand.join.password().empty()) return std::nullopt;
  return Error{
      pb::ERROR_CODE_NOT_ALLOWED,
      fmt::format("{} is a public room. Join it with no password, or choose another name.", errand.room)};
}

// Suspended rooms have bounds of their own, and never keep anyone from playing.
std::optional<Error> Matchmaker::check_space(const Caller& caller, const Listing& listing) {
  if (!caller.exempt &&
      directory_.work_for(caller.origin) + listing.work > node_.policy().limits.room_work_per_address) {
    return node_.gate().refuse(RejectReason::RoomWork, pb::ERROR_CODE_UNAVAILABLE,
                               "That would take more of the server than one address may. Ask for fewer house "
                               "bots or a longer tick.");
  }
  const bool too_many = metrics_.rooms.get() >= node_.policy().limits.rooms;
  if (!too_many && node_.budget().affords(static_cast<std::int64_t>(listing.bytes))) return std::nullopt;
  return node_.gate().refuse(
      too_many ? RejectReason::Rooms : RejectReason::RoomMemory, pb::ERROR_CODE_UNAVAILABLE,
      too_many ? "The server has all the rooms that it can hold. Join one of them."
               : "The server has no memory to spare for that room. Join one that is open.");
}

std::string Matchmaker::quick_name(const std::string& mode) {
  constexpr int kClusterNumbers = 999'999;
  for (;;) {
    // Nodes share no counter, and the store refuses a name that another has taken.
    const std::uint64_t number =
        node_.cluster() != nullptr ? random_.between(1, kClusterNumbers) : ++quick_rooms_;
    std::string name = fmt::format("{}-{}", mode, number);
    if (directory_.named(name) == nullptr && standing(name) == nullptr) return name;
  }
}

void Matchmaker::send_in(JoinRequest errand, Directory::Entry& room, std::optional<NewRoom> to_create) {
  if (!errand.join.watch()) ++room.promised;
  node_.station(room.thread)
      .runner()
      .post([this, errand = std::move(errand), address = RoomAddress{room.id, room.thread},
             to_create = std::move(to_create)]() mutable { enter(errand, address, std::move(to_create)); });
}

// The one step that is on the room's thread.
void Matchmaker::enter(const JoinRequest& errand, RoomAddress address, std::optional<NewRoom> to_create) {
  RoomScheduler& rooms = node_.station(address.thread).rooms();
  if (to_create) rooms.create(address.room, std::move(*to_create));
  const std::optional<Error> refusal = rooms.enter(address.room, errand.visitor);
  if (!errand.join.watch()) node_.in_lobby([this, address] { directory_.settle(address.room); });
  if (refusal) {
    // The lobby's news was old. It has the room's latest report before this reaches it.
    const bool stale = refusal->code == pb::ERROR_CODE_NO_SUCH_ROOM ||
                       (refusal->code == pb::ERROR_CODE_ROOM_FULL && errand.room.empty());
    if (!stale || errand.tries_left == 0) return refuse(errand, *refusal);
    return node_.in_lobby([this, again = errand]() mutable {
      --again.tries_left;
      join(std::move(again));
    });
  }
  Shard& home = node_.station(errand.guest.thread);
  home.runner().post([&home, guest = errand.guest, address, subscriber = errand.visitor.subscriber] {
    if (ClientSession* still_here = home.find(guest)) return still_here->entered(address);
    home.exit(address, subscriber, LeaveReason::Dropped);
  });
}

}  // namespace snakepit::server
