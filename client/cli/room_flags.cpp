#include "client/cli/room_flags.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "client/session/server_url.hpp"
#include "common/base/text.hpp"
#include "common/protocol/map_id.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client {
namespace {

std::string read_map_file(const std::string& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string text(kMaxMapBytes + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  const std::error_code error(errno, std::generic_category());
  text.resize(static_cast<std::size_t>(stream.gcount()));
  const auto refusal = [&](std::string_view why) {
    return std::invalid_argument(fmt::format("cannot use the map {}: {}", printable(file), why));
  };
  if (!stream.is_open() || stream.bad()) throw refusal(error.message() + ". Check the file's name.");
  if (text.empty()) throw refusal("it is empty.");
  if (text.size() > kMaxMapBytes) throw refusal(fmt::format("it is over {} KiB.", kMaxMapBytes / 1024));
  return text;
}

void set_map(pb::RoomSettings& settings, const std::string& file_or_name) {
  settings.clear_map_text();
  if (ascii_lower(file_or_name) == "random") return settings.set_map("random");
  if (file_or_name.find("://") != std::string::npos) {
    const ServerUrl link = parse_server_url(file_or_name);
    if (link.map.empty()) throw std::invalid_argument("--map takes a link only if it ends in /maps/ID.");
    settings.set_map(std::string(kSharedMapPrefix) + link.map);
    if (settings.mode().empty()) settings.set_mode("maze");
    return;
  }
  std::error_code unreadable;
  const bool is_file = file_or_name.find_first_of("/.") != std::string::npos ||
                       std::filesystem::is_regular_file(file_or_name, unreadable);
  if (is_file) settings.set_map_text(read_map_file(file_or_name));
  // A file's name is only a label, so it is cut to fit.
  const std::string name = printable(std::filesystem::path(file_or_name).stem().string().substr(0, 64));
  settings.set_map(is_file ? std::string(clip_to_columns(name, kPlayerNameLimit.columns)) : name);
  if (settings.mode().empty()) settings.set_mode("maze");
}

}  // namespace

void set_room_flag(pb::RoomSettings& settings, const RoomOption& option, const std::string& text) {
  if (option.flag == "map") return set_map(settings, text);
  try {
    set_option(settings, option, text);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("--{} {}", option.flag, error.what()));
  }
}

}  // namespace snakepit::client
