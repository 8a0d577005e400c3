#include "server/lobby/room_capacity.hpp"

namespace snakepit::server {

// Suspended rooms do not count here: they have limits of their own.
std::optional<Error> RoomCapacity::check(const ClientAddress& client, const Listing& listing) {
  if (std::optional<Error> error = check_work(client.exempt ? "" : client.key, listing.work)) return error;
  if (metrics_.rooms.get() >= admission_.limits().rooms) {
    return admission_.rejections().reject(RejectReason::Rooms, pb::ERROR_CODE_UNAVAILABLE,
                                          "The server has all the rooms that it can hold. Join one of them.");
  }
  return check_memory(static_cast<std::int64_t>(listing.bytes));
}

// An empty address is exempt.
std::optional<Error> RoomCapacity::check_work(const std::string& address, std::int64_t more) {
  if (address.empty() || more <= 0 ||
      directory_.work_billed_to(address) + more <= admission_.limits().room_work_per_address)
    return std::nullopt;
  return admission_.rejections().reject(
      RejectReason::RoomWork, pb::ERROR_CODE_UNAVAILABLE,
      "That would take more of the server than one address may. Ask for fewer house "
      "bots or a longer tick.");
}

std::optional<Error> RoomCapacity::check_memory(std::int64_t more) {
  if (budget_.affords(more)) return std::nullopt;
  return admission_.rejections().reject(RejectReason::RoomMemory, pb::ERROR_CODE_UNAVAILABLE,
                                        "The server has no memory to spare for a room that large.");
}

// Counts the new config in the directory at once, so that two rooms cannot both grow into the same spare
// capacity.
std::optional<Error> RoomCapacity::reserve_for_config(RoomId room, const RoomConfig& config) {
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

}  // namespace snakepit::server
