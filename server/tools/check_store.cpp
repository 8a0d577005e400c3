#include <fmt/format.h>

#include <ostream>

#include "common/base/text.hpp"
#include "server/room/recovery.hpp"
#include "server/store/store.hpp"
#include "server/tools/commands.hpp"

namespace snakepit::server {

bool check_store(Inspection found, std::ostream& report) {
  const Recovery recovery = recover(found.contents.rooms, RoomDefaults{});
  if (found.contents.damaged_journal_rows > 0) {
    found.faults.push_back(
        fmt::format("{} rows of the journal are damaged", found.contents.damaged_journal_rows));
  }
  for (const DamagedRoom& room : recovery.damaged)
    found.faults.push_back(fmt::format("room {}: {}", room.id, room.why));
  for (const std::string& fault : found.faults) report << "fault: " << printable(fault) << '\n';
  report << fmt::format("{}: {} names, {} rooms, {} ticks replayed, {} replays\n",
                        found.faults.empty() ? "ok" : "damaged", found.players, found.contents.rooms.size(),
                        recovery.ticks_replayed, found.replays);
  return found.faults.empty();
}

}  // namespace snakepit::server
