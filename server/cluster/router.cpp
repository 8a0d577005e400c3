#include "server/cluster/router.hpp"

namespace snakepit::server {
namespace {

// Listings are one heartbeat old, so without a limit a quick match could be redirected for ever.
constexpr std::uint32_t kMaxQuickRedirects = 3;
constexpr Duration kJoinTimeout = Seconds(8);
constexpr Duration kHeldRetryPeriod = Seconds(1);
constexpr Duration kEarlyHeartbeat = Millis(50);
constexpr std::int64_t kLoadOfANewRoom = 2;  // The room and its first player.
constexpr int kMaxQuickRoomNumber = 999'999;

}  // namespace

Router::Routed Router::route(ParsedJoin& request) {
  const Epoch epoch = lease_.epoch();
  if (epoch == 0 || lease_.leaving() || lobby_.now() - request.received_at > kJoinTimeout)
    return unavailable();

  const bool named = !request.room.empty();
  if (named && matchmaker_.queue().defer_if_held(request)) return Matchmaker::Taken{};
  Directory::Entry* local = named || request.join.redirects() > 0 ? matchmaker_.find_room(request) : nullptr;
  if (local != nullptr) return matchmaker_.join_existing(request, *local);
  if (!named && request.join.redirects() >= kMaxQuickRedirects) return create_room(request, false);

  const auto find = [&store = reader_.store, room = request.room, query = request.query, epoch] {
    return room.empty() ? store.quick_match(epoch, query) : store.find(room);
  };
  reader_.queue.lookup(
      find, [this, request = std::move(request), epoch](std::optional<std::optional<RoomLocation>> found) {
        lobby_.post([this, request, epoch, found = std::move(found)] {
          matchmaker_.route(request, [&](ParsedJoin& again) -> Routed {
            if (!found || epoch != lease_.epoch()) return unavailable();
            // The reader has reconnected, so a reservation sent on its old connection can no longer take
            // effect.
            if (!uncertain_reservations_.empty())
              writer_.commit({.closed = std::exchange(uncertain_reservations_, {})}, [] {});
            return choose_room(again, *found);
          });
        });
      });
  return Matchmaker::Taken{};
}

void Router::retry_held() {
  retry_held_if([](const HeldJoin&) { return false; });
}

void Router::retry_held_after_heartbeat(bool orphans_remain, bool adopting_here) {
  retry_held_if([&](const HeldJoin& held) {
    const Peer* owner = lease_.peers().find(held.last_owner);
    if (owner == nullptr) return !orphans_remain;
    return owner->epoch == lease_.epoch() ? !adopting_here : lease_.peers().is_available(*owner);
  });
  if (!held_.empty() && orphans_remain) lease_.renew_within(kEarlyHeartbeat);
}

void Router::clear() {
  held_.clear();
  matchmaker_.queue().clear();
  reservations_in_flight_ = 0;
  uncertain_reservations_.clear();
}

std::int64_t Router::load() const {
  const LobbyMetrics& lobby = metrics_.lobby;
  return lobby.rooms.get() + lobby.players.get() + lobby.spectators.get() +
         kLoadOfANewRoom * reservations_in_flight_;
}

Router::Routed Router::choose_room(ParsedJoin& request, const std::optional<RoomLocation>& remote) {
  const bool named = !request.room.empty();
  Directory::Entry* local = matchmaker_.find_room(request);
  if (remote) {
    const std::optional<MatchScore> score = match_score(remote->listing, request.query);
    if (local == nullptr || (!named && local->score(request.query) < score)) {
      const Peer* owner = lease_.peers().find(remote->owner);
      if (owner != nullptr && lease_.peers().is_available(*owner)) return redirect_to(*owner);
      if (named || (score && score->yours)) return hold(std::move(request), remote->owner);
    }
  }
  if (local != nullptr) return matchmaker_.join_existing(request, *local);
  return create_room(request, !remote);
}

Router::Routed Router::create_room(ParsedJoin& request, bool recheck_quick_match) {
  if (lease_.leaving()) return unavailable();
  if (std::optional<Error> error = matchmaker_.check_may_create(request)) return *error;
  if (matchmaker_.queue().defer_if_held(request)) return Matchmaker::Taken{};
  if (Peer* lighter = lease_.peers().lighter_than(load());
      lighter != nullptr && request.join.redirects() == 0) {
    lighter->load += kLoadOfANewRoom;
    return redirect_to(*lighter);
  }
  // Nodes share no counter, so the number is random. The store refuses a name that another node has taken.
  return matchmaker_.draft_room(
      request, [this] { return random_.between(1, kMaxQuickRoomNumber); },
      [&](RoomDraft draft) { reserve(std::move(request), std::move(draft), recheck_quick_match); });
}

void Router::reserve(ParsedJoin request, RoomDraft draft, bool recheck_quick_match) {
  const Epoch epoch = lease_.epoch();
  const auto query =
      request.room.empty() && recheck_quick_match ? std::optional(request.query) : std::nullopt;
  Listing listing = draft.listing;
  listing.summary.set_players(request.join.watch() ? 0 : 1);
  matchmaker_.queue().hold(room_key(request));
  ++reservations_in_flight_;
  const auto reserve = [&store = reader_.store, epoch, id = draft.id, listing, query] {
    return store.reserve(epoch, id, listing, query);
  };
  reader_.queue.lookup(reserve, [this, epoch, request = std::move(request),
                                 draft = std::move(draft)](std::optional<bool> reserved) {
    lease_.post_if_lease_held(epoch,
                              [this, request, draft, reserved] { on_reserved(request, draft, reserved); });
  });
}

// `reserved` is nothing if the store failed.
void Router::on_reserved(ParsedJoin request, RoomDraft draft, std::optional<bool> reserved) {
  --reservations_in_flight_;
  if (reserved == false)
    return matchmaker_.resume(std::move(request), [this](ParsedJoin& again) { return route(again); });
  std::vector<ParsedJoin> waiting = matchmaker_.queue().release(room_key(request));
  if (!reserved) {
    uncertain_reservations_.push_back(draft.id);
    hold(std::move(request), 0);
    for (ParsedJoin& next : waiting) hold(std::move(next), 0);
    return;
  }
  matchmaker_.create_and_join(std::move(request), std::move(draft));
  for (ParsedJoin& next : waiting)
    matchmaker_.route(std::move(next),
                      [this](ParsedJoin& again) { return choose_room(again, std::nullopt); });
}

Redirect Router::redirect_to(const Peer& peer) {
  metrics_.lobby.redirects.add();
  return {peer.name.address};
}

Error Router::unavailable() {
  metrics_.rejections.add(RejectReason::StoreAway);
  return lease_.leaving() ? shutting_down() : store_unreachable();
}

Router::Routed Router::hold(ParsedJoin request, Epoch last_owner) {
  held_.push_back({std::move(request), last_owner, lobby_.now()});
  // The next heartbeat may show the new owner.
  if (held_.size() == 1) lease_.renew_within(kEarlyHeartbeat);
  return Matchmaker::Taken{};
}

// Thousands of Joins are held after a node's death, so each queries the store again only when the answer may
// differ.
void Router::retry_held_if(const std::function<bool(const HeldJoin&)>& owner_is_settled) {
  const Time now = lobby_.now();
  for (HeldJoin& held : std::exchange(held_, {})) {
    const bool here = !held.request.room.empty() && matchmaker_.find_room(held.request) != nullptr;
    if (here || owner_is_settled(held) || now - held.since >= kHeldRetryPeriod) {
      matchmaker_.route(std::move(held.request));
    } else {
      held_.push_back(std::move(held));
    }
  }
}

}  // namespace snakepit::server
