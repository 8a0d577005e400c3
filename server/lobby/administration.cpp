#include "server/lobby/administration.hpp"

#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

using saved::AdminCommand;

std::optional<std::string> checked_subject(const AdminCommand& command) {
  if (command.kind() == AdminCommand::KIND_BAN_ADDRESS || command.kind() == AdminCommand::KIND_UNBAN_ADDRESS)
    return address_key(command.subject());
  const CheckedName checked = check_name(
      command.subject(), command.kind() == AdminCommand::KIND_CLOSE_ROOM ? kRoomNameLimit : kPlayerNameLimit);
  return checked.problem.empty() ? std::optional(checked.name) : std::nullopt;
}

bool is_mode(const std::string& name) {
  return std::any_of(modes().begin(), modes().end(), [&](const Mode& mode) { return mode.name == name; });
}

}  // namespace

void Administration::run(AdminCommand command, std::function<void(AdminResult)> done) {
  const std::optional<std::string> subject = checked_subject(command);
  command.set_mode(ascii_lower(command.mode()));
  if (!subject || (command.kind() == AdminCommand::KIND_REMOVE_SCORE && !is_mode(command.mode())))
    return done(AdminResult::BadSubject);
  command.set_subject(*subject);
  writer_.apply(command, [this, command, done = std::move(done)](std::optional<bool> changed_store) {
    if (!changed_store) return done(AdminResult::StoreFailed);
    shards_.lobby_executor().post([this, command, done, changed = *changed_store] {
      apply(command, [done, changed](bool found) {
        done(changed || found ? AdminResult::Done : AdminResult::NothingToDo);
      });
    });
  });
}

void Administration::apply(const AdminCommand& command, const std::function<void(bool)>& done) {
  switch (command.kind()) {
    case AdminCommand::KIND_RELEASE_NAME: return done(names_.release(command.subject()));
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

void Administration::kick_matching(const AdminCommand& command, const std::function<void(bool)>& done) {
  if (command.kind() == AdminCommand::KIND_BAN) matchmaker_.release_kept_seats(command.subject());
  const bool by_address = command.kind() == AdminCommand::KIND_BAN_ADDRESS;
  const std::string key = by_address ? command.subject() : name_key(command.subject());
  const Error error = command.kind() == AdminCommand::KIND_KICK
                          ? Error{pb::ERROR_CODE_KICKED, "The server's administrator has put you out."}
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
