#include "client/ui/screens/keep_map.hpp"

#include <ctime>

#include "client/replay/saved_file.hpp"
#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "snakepit/v1/maps.pb.h"

namespace snakepit::client {

Row keep_map_row(Context& ui) {
  return action_row({"Keep this map"}, "Saves it as a file, for --map or the map editor.", [&ui] {
    constexpr int kCost = 5;
    pb::MapRequest keep;
    keep.set_keep(true);
    pb::ClientMessage request;
    request.set_maps(keep.SerializeAsString());
    if (ui.link.send(request, kCost)) ui.screens.pop_to<GameScreen>();
  });
}

void save_kept_map(Context& ui, const std::string& answer) {
  pb::MapAnswer kept;
  if (ui.options.map_folder.empty() || !parse(answer, kept)) return;
  const RoomView& room = ui.session().view().room;
  const std::string name = file_name_part(local_time_text(std::time(nullptr), "%Y%m%d %H%M%S")) +
                           file_name_part(room.map.empty() ? room.name : room.map) + "map.txt";
  try {
    ui.notify("Saved as " + printable(save_file(ui.options.map_folder, name, kept.source().text()).string()));
  } catch (const std::runtime_error& error) {
    ui.notify(error.what());
  }
}

}  // namespace snakepit::client
