// What is cluster-wide: where a Join leads, the room list and names.
#include "common/base/text.hpp"
#include "server/app/server.hpp"
#include "server/cluster/cluster_backend.hpp"

namespace snakepit::server {
namespace {

// Listings are a beat old, so a quick match could chase them from node to node.
constexpr std::uint32_t kMostQuickRedirects = 3;
constexpr Duration kLongestHold = Seconds(8);
constexpr Duration kHoldBetweenLooks = Seconds(1);
// What a new room adds to a node's load: itself and its first player.
constexpr std::int64_t kLoadOfANewRoom = 2;

std::string opening_key(const JoinRequest& errand) {
  return errand.room.empty() ? "quick " + errand.wish.quick_key : "named " + name_key(errand.room);
}

}  // namespace

void ClusterBackend::route(JoinRequest errand) {
  if (epoch_ == 0 || leaving_ || node_.lobby_now() - errand.since > kLongestHold) return turn_away(errand);
  const bool named = !errand.room.empty();
  Directory::Entry* here = named || errand.join.redirects() > 0 ? node_.lobby().room_for(errand) : nullptr;
  if (here != nullptr) return node_.lobby().admit(std::move(errand), *here);
  if (!named && errand.join.redirects() >= kMostQuickRedirects) return open(std::move(errand), false);

  const auto found = std::make_shared<std::optional<RoomLocation>>();
  const auto look = [this, found, room = errand.room, wish = errand.wish, epoch = epoch_] {
    *found = room.empty() ? reader_.quick_match(epoch, wish) : reader_.find(room);
  };
  node_.library().consult(look, [this, found, errand = std::move(errand), epoch = epoch_](bool worked) {
    node_.in_lobby([this, found, errand, epoch, worked] {
      if (!worked || epoch != epoch_) return turn_away(errand);
      // The reader has a new connection, so nothing that it sent on the old one can still take effect.
      if (!doubtful_.empty()) lease_.write({.closed = std::exchange(doubtful_, {})}, [] {});
      decide(errand, *found);
    });
  });
}

void ClusterBackend::claim(Claim claim, Caller caller, std::function<void(Naming)> answer) {
  const auto naming = std::make_shared<Naming>();
  const auto look = [this, naming, claim = std::move(claim), caller = std::move(caller)] {
    if (const std::optional<Claim> owner = reader_.owner_of(claim.name)) {
      *naming = judge(claim, *owner);
    } else if (const std::optional<Error> refusal =
                   node_.gate().spend(caller, Quota::NewNames, node_.lobby_now())) {
      *naming = *refusal;
    } else {
      *naming = judge(claim, reader_.claim(claim));
    }
  };
  node_.library().consult(look, [this, naming, answer = std::move(answer)](bool worked) {
    answer(worked ? *naming : closed_door(Time::max()).value_or(Error{}));
  });
}

void ClusterBackend::list(std::string player, Answer answer) {
  const auto read = [this, player = std::move(player)](pb::ServerMessage& message) {
    *message.mutable_rooms() = reader_.rooms(player);
    node_.lobby().complete(*message.mutable_rooms());
  };
  node_.library().ask(read, std::move(answer));
}

void ClusterBackend::decide(JoinRequest errand, const std::optional<RoomLocation>& found) {
  const bool named = !errand.room.empty();
  Directory::Entry* here = node_.lobby().room_for(errand);
  Peer* owner = found ? peer(found->owner) : nullptr;
  if (found &&
      (here == nullptr || (!named && here->merit(errand.wish) < merit_of(found->listing, errand.wish)))) {
    if (owner != nullptr && dependable(*owner)) return redirect(errand, *owner);
    if (named || merit_of(found->listing, errand.wish).yours) return hold(std::move(errand), found->owner);
  }
  if (here != nullptr) return node_.lobby().admit(std::move(errand), *here);
  open(std::move(errand), !found);
}

void ClusterBackend::open(JoinRequest errand, bool unless_open_elsewhere) {
  if (leaving_) return turn_away(errand);
  if (!node_.lobby().may_open(errand)) return;
  const std::string key = opening_key(errand);
  if (const auto waiting = opening_.find(key); waiting != opening_.end())
    return waiting->second.push_back(std::move(errand));

  Peer* lightest = nullptr;
  for (Peer& other : nodes_) {
    if (dependable(other) && other.load < (lightest != nullptr ? lightest->load : load())) lightest = &other;
  }
  if (lightest != nullptr && errand.join.redirects() == 0) {
    lightest->load += kLoadOfANewRoom;
    return redirect(errand, *lightest);
  }

  std::optional<Draft> made = node_.lobby().draft(errand);
  if (!made) return;
  const auto draft = std::make_shared<Draft>(std::move(*made));
  const auto ours = std::make_shared<std::optional<bool>>();
  const auto wish = errand.room.empty() && unless_open_elsewhere ? std::optional(errand.wish) : std::nullopt;
  Listing listing = draft->listing;
  listing.summary.set_players(errand.join.watch() ? 0 : 1);
  opening_[key].push_back(std::move(errand));
  const auto reserve = [this, ours, id = draft->id, listing, wish, epoch = epoch_] {
    *ours = reader_.reserve(epoch, id, listing, wish);
  };
  node_.library().consult(reserve, [this, key, draft, ours, epoch = epoch_](bool) {
    node_.in_lobby([this, key, draft, ours, epoch] {
      if (epoch == epoch_) reserved(key, std::move(*draft), *ours);
    });
  });
}

void ClusterBackend::reserved(const std::string& key, Draft draft, std::optional<bool> ours) {
  std::vector<JoinRequest> errands = std::move(opening_.extract(key).mapped());
  if (!ours) doubtful_.push_back(draft.id);
  if (!ours || !*ours) {
    for (JoinRequest& errand : errands) ours ? route(std::move(errand)) : hold(std::move(errand), 0);
    return;
  }
  node_.lobby().open(std::move(errands.front()), std::move(draft));
  for (auto errand = errands.begin() + 1; errand != errands.end(); ++errand)
    decide(std::move(*errand), std::nullopt);
}

void ClusterBackend::redirect(const JoinRequest& errand, const Peer& peer) {
  metrics_.redirects.add();
  node_.tell(errand.guest,
             [address = peer.name.address](ClientSession& guest) { guest.redirected(address); });
}

void ClusterBackend::hold(JoinRequest errand, Epoch owner) {
  const Time now = node_.lobby_now();
  held_.push_back({std::move(errand), owner, now});
  // The next beat may well end the wait, so it comes early.
  if (held_.size() == 1) renew_at_ = std::min(renew_at_, now + kPollPeriod);
}

// Thousands wait at once after a node's death, so each asks the store again only when the answer may differ.
void ClusterBackend::retry_held(Time now, bool news) {
  for (Held& held : std::exchange(held_, {})) {
    const Peer* owner = peer(held.owner);
    const bool settled = news && (owner == nullptr         ? !orphans_
                                  : owner->epoch == epoch_ ? !adopting_
                                                           : dependable(*owner));
    const bool here = !held.errand.room.empty() && node_.lobby().room_for(held.errand) != nullptr;
    if (here || settled || now - held.since >= kHoldBetweenLooks) {
      route(std::move(held.errand));
    } else {
      held_.push_back(std::move(held));
    }
  }
  if (!held_.empty() && orphans_) renew_at_ = std::min(renew_at_, now + kPollPeriod);
}

Peer* ClusterBackend::peer(Epoch epoch) {
  const auto found =
      std::find_if(nodes_.begin(), nodes_.end(), [&](const Peer& p) { return p.epoch == epoch; });
  return found == nodes_.end() ? nullptr : &*found;
}

}  // namespace snakepit::server
