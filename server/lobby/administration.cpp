#include "server/lobby/administration.hpp"

#include "common/base/text.hpp"
#include "common/protocol/map_id.hpp"

namespace snakepit::server {
namespace {

using saved::AdminCommand;

std::optional<std::string> checked_subject(const AdminCommand& command) {
  if (command.kind() == AdminCommand::KIND_BAN_ADDRESS || command.kind() == AdminCommand::KIND_UNBAN_ADDRESS)
    return address_key(command.subject());
  if (command.kind() == AdminCommand::KIND_DELETE_MAP) return parse_map_id(command.subject());
  const CheckedName checked = check_name(
      command.subject(), command.kind() == AdminCommand::KIND_CLOSE_ROOM ? kRoomNameLimit : kPlayerNameLimit);
  return checked.problem.empty() ? std::optional(checked.name) : std::nullopt;
}

AdminCommand command_for(AdminCommand::Kind kind, const NamedPlayer& player) {
  AdminCommand command;
  command.set_kind(kind);
  command.set_subject(player.name);
  command.set_player(player.id);
  return command;
}

// A few rooms at a time, so that the others tick in between.
void hide_in_rooms(Shard& shard, const saved::HiddenName& hidden,
                   const std::shared_ptr<std::vector<RoomId>>& rooms, const Task& done) {
  constexpr int kRoomsAtOnce = 32;
  for (int i = 0; i < kRoomsAtOnce && !rooms->empty(); ++i, rooms->pop_back())
    shard.rooms().change_if_loaded(rooms->back(), [&](Room& room, Time now) { room.hide_name(hidden, now); });
  if (rooms->empty()) return done();
  shard.post([&shard, hidden, rooms, done] { hide_in_rooms(shard, hidden, rooms, done); });
}

}  // namespace

Administration::Administration(Shards& shards, Matchmaker& matchmaker, Accounts& accounts, BanList& bans,
                               StoreWriter& writer, HiddenNames& hidden_names)
    : shards_(shards),
      matchmaker_(matchmaker),
      accounts_(accounts),
      bans_(bans),
      writer_(writer),
      hidden_names_(hidden_names) {
  accounts_.on_renamed = [this](const NamedPlayer& player) {
    apply_and_store(command_for(AdminCommand::KIND_RENAMED, player), [](AdminResult) {});
  };
}

void Administration::run(AdminCommand command, std::function<void(AdminResult)> done) {
  const std::optional<std::string> subject = checked_subject(command);
  command.set_mode(ascii_lower(command.mode()));
  if (!subject || (command.kind() == AdminCommand::KIND_REMOVE_SCORE && !is_leaderboard_key(command.mode())))
    return done(AdminResult::BadSubject);
  command.set_subject(*subject);
  if (command.kind() == AdminCommand::KIND_RELEASE_NAME) return release_name(*subject, std::move(done));
  apply_and_store(command, std::move(done));
}

void Administration::recovery_code(const std::string& name,
                                   std::function<void(AdminResult, const pb::Code&)> done) {
  constexpr Seconds kLifetime = std::chrono::hours(24);
  const CheckedName checked = check_name(name, kPlayerNameLimit);
  if (!checked.problem.empty()) return done(AdminResult::BadSubject, {});
  accounts_.find(checked.name, [this, key = name_key(checked.name), kLifetime,
                                done = std::move(done)](const Accounts::Outcome<NamedPlayer>& found) {
    const auto* player = std::get_if<NamedPlayer>(&found);
    if (player == nullptr) return done(AdminResult::StoreFailed, {});
    if (name_key(player->name) != key) return done(AdminResult::NothingToDo, {});
    accounts_.new_code(player->id, kLifetime, [done](const Accounts::Outcome<pb::Code>& made) {
      const auto* code = std::get_if<pb::Code>(&made);
      code != nullptr ? done(AdminResult::Done, *code) : done(AdminResult::StoreFailed, {});
    });
  });
}

// In this order, so that a kick or a ban takes effect while the store is failing.
void Administration::apply_and_store(const AdminCommand& command, std::function<void(AdminResult)> done) {
  const bool is_ban =
      command.kind() >= AdminCommand::KIND_BAN && command.kind() <= AdminCommand::KIND_UNBAN_ADDRESS;
  // A node that lost its lease meanwhile has read the bans afresh, without this one.
  const Task apply_again = [this, command] {
    shards_.lobby_executor().post([this, command] { apply(command, [](bool) {}); });
  };
  const auto store = [this, command, is_ban, apply_again, done = std::move(done)](bool found) {
    writer_.apply(command, is_ban ? apply_again : nullptr,
                  [is_ban, found, done](std::optional<bool> changed) {
                    if (!changed && is_ban) return done(AdminResult::DoneUnsaved);
                    done(found || changed.value_or(false) ? AdminResult::Done
                         : changed                        ? AdminResult::NothingToDo
                                                          : AdminResult::StoreFailed);
                  });
  };
  shards_.lobby_executor().post([this, command, store] { apply(command, store); });
}

// A ban is on a name, so the player's new name is banned too.
void Administration::release_name(const std::string& name, std::function<void(AdminResult)> done) {
  accounts_.release(name,
                    [this, name, done = std::move(done)](const Accounts::Outcome<NamedPlayer>& outcome) {
                      const auto* player = std::get_if<NamedPlayer>(&outcome);
                      if (player == nullptr) return done(AdminResult::StoreFailed);
                      if (player->id == 0 || !bans_.has_player(name))
                        return done(player->id != 0 ? AdminResult::Done : AdminResult::NothingToDo);
                      apply_and_store(command_for(AdminCommand::KIND_BAN, *player), done);
                    });
}

void Administration::apply(const AdminCommand& command, const std::function<void(bool)>& done) {
  switch (command.kind()) {
    case AdminCommand::KIND_RENAMED:
      return shards_.for_each(
          [player = NamedPlayer{command.player(), command.subject()}](Shard& shard) {
            shard.sessions().for_each([&](ClientSession& session) { session.on_renamed(player); });
          },
          [done] { done(true); });
    case AdminCommand::KIND_HIDE_NAME: return hide_name(command.hidden(), [done] { done(true); });
    case AdminCommand::KIND_ANNOUNCE_RESTART:
      return shards_.for_each(
          [delay = Seconds(command.seconds())](Shard& shard) { shard.sessions().announce_restart(delay); },
          [done] { done(true); });
    case AdminCommand::KIND_DESCRIBE_NODE: on_asked_to_describe(command.subject()); return done(true);
    case AdminCommand::KIND_CLOSE_ROOM:
      if (const Directory::Entry* room = matchmaker_.directory().named(command.subject()))
        return matchmaker_.close(*room, "the server's administrator closed it", [done] { done(true); });
      return done(false);
    case AdminCommand::KIND_KICK:
    case AdminCommand::KIND_BAN:
    case AdminCommand::KIND_BAN_ADDRESS:
      return kick_matching(command,
                           [done, is_new = bans_.apply(command)](bool found) { done(is_new || found); });
    default: return done(bans_.apply(command));
  }
}

// An erased player is kicked only after their room knows, or leaving it would earn them a score.
void Administration::hide_name(const saved::HiddenName& hidden, const Task& done) {
  hidden_names_.add(hidden);
  const auto kick = [hidden](ClientSession& session) {
    if (hidden.erased() && session.player() == hidden.player())
      session.kick({pb::ERROR_CODE_KICKED, "The server's administrator has erased your player."});
  };
  const Task shard_done = [this, kick, done,
                           left = std::make_shared<std::atomic<std::uint32_t>>(shards_.size())] {
    if (--*left == 0) shards_.for_each([kick](Shard& shard) { shard.sessions().for_each(kick); }, done);
  };
  shards_.for_each([hidden, shard_done](Shard& shard) {
    hide_in_rooms(shard, hidden, std::make_shared<std::vector<RoomId>>(shard.rooms().loaded_rooms()),
                  shard_done);
  });
  if (!hidden.erased()) return;
  for (const RoomAddress& address : matchmaker_.directory().rooms_keeping_a_seat(hidden.player())) {
    Shard& shard = shards_[address.thread];
    shard.post([&shard, address, hidden] {
      shard.rooms().change(address.room, [&](Room& room, Time now) { room.hide_name(hidden, now); });
    });
  }
}

void Administration::kick_matching(const AdminCommand& command, const std::function<void(bool)>& done) {
  if (command.kind() == AdminCommand::KIND_BAN) {
    accounts_.find(command.subject(), [this](const Accounts::Outcome<NamedPlayer>& found) {
      const auto* player = std::get_if<NamedPlayer>(&found);
      if (player != nullptr && player->id != 0 && bans_.has_player(player->name))
        shards_.lobby_executor().post([this, id = player->id] { matchmaker_.release_kept_seats(id); });
    });
  }
  const bool by_address = command.kind() == AdminCommand::KIND_BAN_ADDRESS;
  const std::string key = by_address ? command.subject() : name_key(command.subject());
  const Error error = command.kind() == AdminCommand::KIND_KICK
                          ? Error{pb::ERROR_CODE_KICKED, "The server's administrator has removed you."}
                          : Error{pb::ERROR_CODE_BANNED, kBannedMessage};
  const auto found = std::make_shared<std::atomic<bool>>(false);
  const auto kick = [=](ClientSession& session) {
    if ((by_address ? session.address().key : name_key(session.name())) != key) return;
    session.kick(error);
    *found = true;
  };
  shards_.for_each([kick](Shard& shard) { shard.sessions().for_each(kick); },
                   [found, done] { done(*found); });
}

}  // namespace snakepit::server
