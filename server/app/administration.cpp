// What the server's administrator asks for.
#include "common/base/text.hpp"
#include "server/app/server.hpp"

namespace snakepit::server {
namespace {

using Order = saved::Order;

std::optional<std::string> checked_subject(const Order& order) {
  if (order.kind() == Order::KIND_BAN_ADDRESS || order.kind() == Order::KIND_UNBAN_ADDRESS)
    return origin_of(order.subject());
  const CheckedName checked =
      check_name(order.subject(), order.kind() == Order::KIND_CLOSE_ROOM ? kRoomNameLimit : kPlayerNameLimit);
  return checked.problem.empty() ? std::optional(checked.name) : std::nullopt;
}

bool is_mode(const std::string& name) {
  return std::any_of(modes().begin(), modes().end(), [&](const Mode& mode) { return mode.name == name; });
}

}  // namespace

void Server::order(Order order, std::function<void(AdminResult)> answer) {
  const std::optional<std::string> subject = checked_subject(order);
  order.set_mode(ascii_lower(order.mode()));
  if (!subject || (order.kind() == Order::KIND_REMOVE_SCORE && !is_mode(order.mode())))
    return answer(AdminResult::BadSubject);
  order.set_subject(*subject);
  archive_.obey(order, [this, order, answer = std::move(answer)](std::optional<bool> stored) {
    if (!stored) return answer(AdminResult::StoreFailed);
    in_lobby([this, order, answer, changed = *stored] {
      carry_out(order, [answer, changed](bool found) {
        answer(changed || found ? AdminResult::Done : AdminResult::NothingToDo);
      });
    });
  });
}

void Server::carry_out(const Order& order, std::function<void(bool)> answer) {
  if (order.kind() == Order::KIND_RELEASE_NAME) return answer(names_.release(order.subject()));
  if (order.kind() == Order::KIND_CLOSE_ROOM) {
    const Directory::Entry* room = lobby_.directory().named(order.subject());
    if (room == nullptr) return answer(false);
    lobby_.close(*room, "the server's administrator closed it");
    // By the time that this has gone round, the lobby has heard that it is closed.
    return station(room->thread).runner().post([this, answer = std::move(answer)] {
      in_lobby([answer] { answer(true); });
    });
  }
  const bool changed = gate_.obey(order);
  const bool by_address = order.kind() == Order::KIND_BAN_ADDRESS;
  if (!by_address && order.kind() != Order::KIND_BAN && order.kind() != Order::KIND_KICK)
    return answer(changed);

  const Error why = order.kind() == Order::KIND_KICK
                        ? Error{pb::ERROR_CODE_KICKED, "The server's administrator has put you out."}
                        : Error{pb::ERROR_CODE_BANNED, kBanned};
  const auto found = std::make_shared<std::atomic<bool>>(changed);
  const auto expel = [by_address, why, found, key = by_address ? order.subject() : name_key(order.subject())](
                         Shard& station, const Task& finished) {
    station.each_guest([&](ClientSession& guest) {
      if ((by_address ? guest.caller().origin : name_key(guest.name())) != key) return;
      guest.expel(why);
      *found = true;
    });
    finished();
  };
  on_each_station(expel, [found, answer = std::move(answer)] { answer(*found); });
}

}  // namespace snakepit::server
