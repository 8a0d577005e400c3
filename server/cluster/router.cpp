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

Error database_unreachable() {
  return {pb::ERROR_CODE_UNAVAILABLE,
          "The server has lost touch with its database. Play resumes when that is back.", true};
}

void Router::route(ParsedJoin request) {
  const Epoch epoch = lease_.epoch();
  if (epoch == 0 || lease_.leaving() || lobby_.now() - request.received_at > kJoinTimeout)
    return refuse_unavailable(request);
  const bool named = !request.room.empty();
  Directory::Entry* local = named || request.join.redirects() > 0 ? matchmaker_.find_room(request) : nullptr;
  if (local != nullptr) return matchmaker_.join_existing(std::move(request), *local);
  if (!named && request.join.redirects() >= kMaxQuickRedirects) return create_room(std::move(request), false);

  const auto find = [&store = reader_.store, room = request.room, query = request.query, epoch] {
    return room.empty() ? store.quick_match(epoch, query) : store.find(room);
  };
  reader_.queue.lookup(
      find, [this, request = std::move(request), epoch](std::optional<std::optional<RoomLocation>> found) {
        lobby_.post([this, request, epoch, found = std::move(found)] {
          if (!found || epoch != lease_.epoch()) return refuse_unavailable(request);
          // The reader has reconnected, so a reservation sent on its old connection can no longer take
          // effect.
          if (!uncertain_reservations_.empty())
            writer_.commit({.closed = std::exchange(uncertain_reservations_, {})}, [] {});
          choose_room(request, *found);
        });
      });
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
  reserving_.clear();
  uncertain_reservations_.clear();
}

std::int64_t Router::load() const {
  const LobbyMetrics& lobby = metrics_.lobby;
  return lobby.rooms.get() + lobby.players.get() + lobby.spectators.get() +
         kLoadOfANewRoom * std::ssize(reserving_);
}

void Router::choose_room(ParsedJoin request, const std::optional<RoomLocation>& remote) {
  const bool named = !request.room.empty();
  Directory::Entry* local = matchmaker_.find_room(request);
  if (remote) {
    const std::optional<MatchScore> score = match_score(remote->listing, request.query);
    if (local == nullptr || (!named && local->score(request.query) < score)) {
      const Peer* owner = lease_.peers().find(remote->owner);
      if (owner != nullptr && lease_.peers().is_available(*owner)) return redirect(request, *owner);
      if (named || (score && score->yours)) return hold(std::move(request), remote->owner);
    }
  }
  if (local != nullptr) return matchmaker_.join_existing(std::move(request), *local);
  create_room(std::move(request), !remote);
}

void Router::create_room(ParsedJoin request, bool recheck_quick_match) {
  if (lease_.leaving()) return refuse_unavailable(request);
  if (!matchmaker_.may_create(request)) return;
  const std::string key = room_key(request);
  if (const auto waiting = reserving_.find(key); waiting != reserving_.end())
    return waiting->second.push_back(std::move(request));

  if (Peer* lighter = lease_.peers().lighter_than(load());
      lighter != nullptr && request.join.redirects() == 0) {
    lighter->load += kLoadOfANewRoom;
    return redirect(request, *lighter);
  }

  if (!matchmaker_.ensure_config(request, [this](ParsedJoin again) { route(std::move(again)); })) return;
  // Nodes share no counter, so the number is random. The store refuses a name that another node has taken.
  std::optional<RoomDraft> draft =
      matchmaker_.draft_room(request, [this] { return random_.between(1, kMaxQuickRoomNumber); });
  if (!draft) return;
  const Epoch epoch = lease_.epoch();
  const auto query =
      request.room.empty() && recheck_quick_match ? std::optional(request.query) : std::nullopt;
  Listing listing = draft->listing;
  listing.summary.set_players(request.join.watch() ? 0 : 1);
  reserving_[key].push_back(std::move(request));
  const auto reserve = [&store = reader_.store, epoch, id = draft->id, listing, query] {
    return store.reserve(epoch, id, listing, query);
  };
  reader_.queue.lookup(reserve, [this, key, epoch, draft = std::move(*draft)](std::optional<bool> reserved) {
    lease_.post_if_lease_held(epoch, [this, key, draft, reserved] { on_reserved(key, draft, reserved); });
  });
}

// `reserved` is nothing if the store failed.
void Router::on_reserved(const std::string& key, RoomDraft draft, std::optional<bool> reserved) {
  std::vector<ParsedJoin> requests = std::move(reserving_.extract(key).mapped());
  if (!reserved) {
    uncertain_reservations_.push_back(draft.id);
    for (ParsedJoin& request : requests) hold(std::move(request), 0);
  } else if (!*reserved) {
    for (ParsedJoin& request : requests) route(std::move(request));
  } else {
    matchmaker_.create_and_join(std::move(requests.front()), std::move(draft));
    for (std::size_t i = 1; i < requests.size(); ++i) choose_room(std::move(requests[i]), std::nullopt);
  }
}

void Router::redirect(const ParsedJoin& request, const Peer& peer) {
  metrics_.lobby.redirects.add();
  request.reply(Redirect{peer.name.address});
}

void Router::refuse_unavailable(const ParsedJoin& request) {
  metrics_.rejections.add(RejectReason::StoreAway);
  request.reply(lease_.leaving() ? shutting_down() : database_unreachable());
}

void Router::hold(ParsedJoin request, Epoch last_owner) {
  held_.push_back({std::move(request), last_owner, lobby_.now()});
  // The next heartbeat may show the new owner.
  if (held_.size() == 1) lease_.renew_within(kEarlyHeartbeat);
}

// Thousands of Joins are held after a node's death, so each queries the store again only when the answer may
// differ.
void Router::retry_held_if(const std::function<bool(const HeldJoin&)>& owner_is_settled) {
  const Time now = lobby_.now();
  for (HeldJoin& held : std::exchange(held_, {})) {
    const bool here = !held.request.room.empty() && matchmaker_.find_room(held.request) != nullptr;
    if (here || owner_is_settled(held) || now - held.since >= kHeldRetryPeriod) {
      route(std::move(held.request));
    } else {
      held_.push_back(std::move(held));
    }
  }
}

}  // namespace snakepit::server
