// The part of Room that handles who comes and goes.
#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "server/room/people/hosting.hpp"
#include "server/room/people/house_bots.hpp"
#include "server/room/people/looks.hpp"
#include "server/room/people/participants.hpp"
#include "server/room/people/teams.hpp"
#include "server/room/room.hpp"
#include "server/room/state/room_keys.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kTokenBytes = 16;

bool has_game_to_keep(const Roster& roster) {
  return roster.count(std::mem_fn(&Member::has_game_to_resume)) > 0;
}

// Once a room has been suspended for longer than an idle seat is kept, its absent players may not be coming
// back.
void note_long_gone(RoomData& room, Time now) {
  if (!room.lifecycle.is<Lifecycle::Suspended>()) return;
  for (Member& member : room.roster.members) {
    if (Away* absence = member.absence()) absence->long_gone |= now - absence->since >= kIdleSeatLifetime;
  }
}

}  // namespace

std::optional<Error> Room::join(const Joiner& joiner, Time now) {
  // The lobby tries again after this error, with the new password.
  if (joiner.checked_key != data_.invite_key)
    return Error{pb::ERROR_CODE_NO_SUCH_ROOM, "That room has just changed its password. Try again."};
  if (joiner.next_run && !(data_.config.daily && data_.config.daily->player() == joiner.player.id))
    return Error{pb::ERROR_CODE_NOT_ALLOWED,
                 fmt::format("{} is in use. Choose another name for your run.", data_.name)};
  note_long_gone(data_, now);
  Member* kept = joiner.watch ? nullptr : seat_kept_for(data_.roster, joiner);
  std::optional<Error> error =
      authorize(data_, {joiner.player.id, kept, joiner.address}, joiner.watch ? Action::Watch : Action::Join);
  // A spectator's token is their invite key.
  if (error && joiner.watch && same_secret(joiner.token, operator_key(data_.id))) error.reset();
  if (!error && !joiner.watch && kept == nullptr) error = check_new_seat(data_, joiner);
  if (error) return error;
  note_arrival(data_, joiner);
  joiner.watch ? add_spectator(joiner, now) : take_seat(joiner, kept, now);
  // The room may be left from an earlier run: one that has ended, or practice that was given up.
  const bool given_up = kept == nullptr && data_.game.tick > 0 && !data_.attempt_in_progress();
  if (joiner.next_run && (!data_.roster.started || given_up)) {
    data_.lifecycle.activate();
    start_game(daily_config(*joiner.next_run), now);
  }
  return std::nullopt;
}

void Room::add_spectator(const Joiner& joiner, Time now) {
  Roster& roster = data_.roster;
  roster.spectators.push_back({{joiner.subscriber}, joiner.player, joiner.address});
  broadcaster_.reply(joiner.subscriber, joined_frame(data_, joiner.request_id));
  broadcaster_.mark_watchers_changed();
  if (data_.kind == RoomKind::Hosted && joiner.player.id != 0) persistence_.mark_roster_changed();
  listing_changed_ = true;
  schedule_flush(now);
  // Other spectators change nothing that the rest of the room is told.
  const bool first_here = roster.connected() == 0 && roster.spectators.size() == 1;
  if (!first_here && role_of(roster, joiner.player.id) != Role::Owner) return;
  if (!has_game_to_keep(roster)) resume(now);
  on_roster_changed(now);
}

void Room::take_seat(const Joiner& joiner, Member* kept, Time now) {
  Roster& roster = data_.roster;
  Member* member = kept;
  if (kept == nullptr) {
    if (std::ssize(roster.members) == data_.config.rules.seats)
      release_seat(member_to_displace(roster)->seat);
    member = &roster.add(roster.label_of(joiner.player), joiner.kind);
    if (const Participant* known = roster.participant(joiner.player.id);
        known != nullptr && known->team() != 0) {
      member->team = static_cast<TeamId>(known->team());
      member->team_chosen = true;
    }
  } else if (const Connected* old = member->connection()) {
    broadcaster_.evict(old->subscriber,
                       {pb::ERROR_CODE_SEAT_MOVED, "Your seat was taken up on another connection."});
  }
  // A token that was just used stays valid, because the client may never receive this answer.
  const std::string token =
      member->token_digest == digest(joiner.token) ? joiner.token : random_bytes(kTokenBytes);
  member->token_digest = digest(token);
  member->player = joiner.player.id;
  member->presence = Connected{joiner.subscriber};
  member->address = joiner.address;
  broadcaster_.reply(joiner.subscriber,
                     joined_frame(data_, joiner.request_id, SeatGrant{member->seat, token, kept != nullptr}));
  resume(now);
  on_roster_changed(now);
}

void Room::leave(const Subscriber& subscriber, LeaveReason how, Time now) {
  Roster& roster = data_.roster;
  const std::optional<Sender> leaver = sender_of(subscriber);
  if (!leaver) return;
  const bool is_owner = role_of(roster, leaver->player) == Role::Owner;
  // An owner who has chosen to leave is not waited for.
  if (is_owner && how != LeaveReason::Dropped) roster.owner_away_since = now - kActingHostDelay;
  if (Member* member = leaver->member) {
    member->presence = Away{.since = now};
    member->steering.clear_queue();
    if (const std::optional<Away::Reason> reason = reason_to_keep_seat(data_, *member, how)) {
      member->absence()->reason = *reason;
    } else {
      release_seat(member->seat);
    }
    return on_roster_changed(now);
  }
  roster.spectators.erase(roster.spectators.begin() +
                          (roster.spectator_of(subscriber) - roster.spectators.data()));
  listing_changed_ = true;
  if (roster.owner != 0) {
    broadcaster_.mark_watchers_changed();
    schedule_flush(now);
  }
  if (is_owner || (roster.spectators.empty() && roster.connected() == 0)) on_roster_changed(now);
}

void Room::set_silent(const Subscriber& subscriber, bool silent, Time now) {
  Member* member = data_.roster.member_of(subscriber);
  if (member == nullptr) return;
  member->connection()->silent = silent;
  member->steering.clear_queue();
  on_roster_changed(now);
}

void Room::rename(const NamedPlayer& player, Time now) {
  if (closed()) return;
  relabel(data_, player);
  broadcaster_.mark_watchers_changed();
  // Results are not in the journal.
  if (data_.results) {
    broadcaster_.mark_results_changed();
    persistence_.request_checkpoint();
  }
  mark_changed(now);
}

void Room::hide_name(const saved::HiddenName& hidden, Time now) {
  persistence_.hide_name(hidden);
  if (closed() || !hide_in_room(hidden, data_)) return;
  broadcaster_.mark_watchers_changed();
  if (data_.results) broadcaster_.mark_results_changed();
  persistence_.request_checkpoint();
  mark_changed(now);
  if (!hidden.erased()) return;
  std::string title = data_.name;
  if (data_.roster.owner == hidden.player() && (data_.lasts || hide_in_title(hidden, title)))
    return close(now, "its owner has been erased");
  release_kept_seats(hidden.player(), now);
}

void Room::release_kept_seats(PlayerId player, Time now) {
  for (std::size_t i = data_.roster.members.size(); i-- > 0;) {
    const Member& member = data_.roster.members[i];
    if (member.away() && member.player == player) release_seat(member.seat);
  }
  if (!closed()) on_roster_changed(now);
}

void Room::release_seat(SeatId seat) {
  persistence_.scorer(data_).on_leave(*data_.roster.at(seat));
  std::erase_if(data_.roster.members, [&](const Member& m) { return m.seat == seat; });
}

// Returns when the next one is due.
std::optional<Time> Room::release_idle_seats(Time now) {
  std::optional<Time> next;
  if (!data_.lifecycle.is<Lifecycle::Active>()) return next;
  for (std::size_t i = data_.roster.members.size(); i-- > 0;) {
    Member& member = data_.roster.members[i];
    Away* absence = member.absence();
    if (absence == nullptr) continue;
    if (data_.has_snake_in_play(member)) absence->since = now;
    if (now - absence->since >= kIdleSeatLifetime) {
      release_seat(member.seat);
    } else {
      next = earlier(next, absence->since + kIdleSeatLifetime);
    }
  }
  return next;
}

void Room::evict_spectators(const std::function<bool(const Spectator&)>& which, const Error& why) {
  std::erase_if(data_.roster.spectators, [&](const Spectator& spectator) {
    if (!which(spectator)) return false;
    broadcaster_.evict(spectator.connection.subscriber, why);
    return true;
  });
  broadcaster_.mark_watchers_changed();
}

// Closes, suspends or starts the room as its members now require, and arranges its host, bots, teams and
// looks.
void Room::on_roster_changed(Time now) {
  Roster& roster = data_.roster;
  mark_changed(now);
  roster_due_ = earlier(release_idle_seats(now), choose_acting_host(data_, now));
  arrange_teams(data_);
  assign_looks(roster);
  if (roster.connected() == 0 && (roster.spectators.empty() || has_game_to_keep(roster)))
    return roster.players() == 0 && !data_.lasts ? close(now) : suspend(now);

  Lifecycle& lifecycle = data_.lifecycle;
  const bool all_silent = roster.connected() > 0 && roster.count(std::mem_fn(&Member::heard)) == 0;
  if (all_silent && data_.activity() == Activity::Running) lifecycle.interrupt();
  if (!all_silent && lifecycle.is<Lifecycle::Interrupted>()) count_down(now);
  if (lifecycle.is<Lifecycle::Gathering>() && roster.count(std::mem_fn(&Member::dropped)) == 0)
    count_down(now);
  // Without a host a pause lasts only while its player is alone, since nobody else could end it.
  if (data_.kind != RoomKind::Hosted && !roster.one_person_alone()) set_paused(false, now);

  while (const Member* spare = spare_house_bot(data_)) release_seat(spare->seat);
  add_house_bots(data_);
  arrange_teams(data_);
  assign_looks(roster);
  roster_due_ = earlier(roster_due_, start_if_ready(data_, now));
}

void Room::suspend(Time now) {
  roster_due_.reset();
  data_.roster.starts_at.reset();
  if (has_scores_to_post()) post_scores(now);
  data_.lifecycle.suspend_until(now + lifetime());
}

void Room::resume(Time now) {
  if (!data_.lifecycle.is<Lifecycle::Suspended>()) return;
  Roster& roster = data_.roster;
  roster.owner_away_since.reset();
  bool others_on_a_break = false;
  for (Member& member : roster.members) {
    Away* absence = member.absence();
    if (absence == nullptr) continue;
    absence->since = now;
    others_on_a_break |= member.kind == PlayerKind::Person && member.has_game_to_resume() &&
                         (absence->long_gone || absence->reason == Away::Reason::SavedGame);
  }
  // After a break the host says when play goes on. Otherwise pilots would finish the games of those not yet
  // back.
  if (data_.lasts && others_on_a_break && data_.match_in_play() && !std::exchange(roster.paused, true))
    roster.paused_by = 0;
  const bool was_moving =
      roster.started && !roster.paused && (!data_.game.placed().empty() || roster.players() > 1);
  was_moving ? data_.lifecycle.gather(now) : data_.lifecycle.activate();
}

}  // namespace snakepit::server
