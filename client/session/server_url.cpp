#include "client/session/server_url.hpp"

#include <fmt/format.h>

#include <charconv>

#include <algorithm>
#include <stdexcept>

#include "common/base/text.hpp"
#include "common/base/url.hpp"
#include "common/protocol/map_id.hpp"

namespace snakepit::client {
namespace {

constexpr std::size_t kMaxUrlBytes = 1024;
constexpr std::string_view kMapsPath = "/maps/";

bool is_url_text(std::string_view text) {
  return text.size() <= kMaxUrlBytes &&
         std::all_of(text.begin(), text.end(), [](char c) { return c > ' ' && c <= '~'; });
}

std::string web_root(const Destination& server) {
  return fmt::format("{}://{}{}", server.trust ? "https" : "http", http_authority(server),
                     server.web_path.value_or("/"));
}

}  // namespace

ServerUrl parse_server_url(std::string_view text) {
  if (text.find("://") == std::string_view::npos) return {parse_address(text)};
  const auto refusal = [&] {
    return std::invalid_argument(
        fmt::format("'{}' is not a Snakepit link. Give one like http://HOST:7777/r/ROOM, or HOST:PORT",
                    printable(text.substr(0, std::min(text.find('#'), std::size_t{100})))));
  };
  const std::optional<Url> link = text.size() <= kMaxUrlBytes ? parse_url(trim_spaces(text)) : std::nullopt;
  if (!link || !link->user.empty() || !link->password.empty()) throw refusal();
  const bool websocket = link->scheme == "ws" || link->scheme == "wss";
  if (!websocket && link->scheme != "http" && link->scheme != "https") throw refusal();

  ServerUrl url{.address = {link->host, link->port_or_default()},
                .tls = link->secure(),
                .watch = parse_query(link->query).contains("watch")};
  const QueryParameters fragment = parse_query(link->fragment);
  if (const auto key = fragment.find("key"); key != fragment.end()) url.invite_key = key->second;
  // The key goes into a protobuf string.
  if (!is_url_text(url.invite_key)) throw refusal();

  std::string_view path = link->path;
  while (path.ends_with('/')) path.remove_suffix(1);
  if (websocket) {
    if (path.ends_with("/ws")) path.remove_suffix(3);
  } else if (const std::size_t room_at = path.rfind("/r/"); room_at != std::string_view::npos) {
    const CheckedName checked = check_name(percent_decode(path.substr(room_at + 3)), kRoomNameLimit);
    if (!checked.problem.empty())
      throw std::invalid_argument("In that link, the room's name " + checked.problem);
    url.room = checked.name;
    path = path.substr(0, room_at);
  } else if (const std::size_t map_at = path.rfind(kMapsPath); map_at != std::string_view::npos) {
    const std::optional<std::string> id = parse_map_id(path.substr(map_at + kMapsPath.size()));
    if (!id) throw std::invalid_argument(kDamagedMapLink);
    url.map = *id;
    path = path.substr(0, map_at);
  } else if (path.ends_with("/maps")) {
    path.remove_suffix(kMapsPath.size() - 1);
  }
  // With a slash after it, it is a proxy's prefix.
  if (constexpr std::string_view kDaily = "/daily";
      !websocket && link->path.ends_with(kDaily) && path.ends_with(kDaily)) {
    path.remove_suffix(kDaily.size());
    url.daily = true;
    const QueryParameters query = parse_query(link->query);
    if (const auto ghost = query.find("ghost"); ghost != query.end()) {
      const std::string& id = ghost->second;
      if (std::from_chars(id.data(), id.data() + id.size(), url.ghost).ptr != id.data() + id.size() ||
          url.ghost == 0)
        throw std::invalid_argument("That challenge's link is damaged. Ask for it again, or pass --daily.");
    }
  }
  url.web_path = std::string(path) + "/";
  return url;
}

void add_room_of(const ServerUrl& url, pb::Join& join) {
  if (!url.map.empty() && join.settings().map().empty()) {
    join.mutable_settings()->set_map(std::string(kSharedMapPrefix) + url.map);
    if (join.settings().mode().empty()) join.mutable_settings()->set_mode("maze");
  }
  if (url.daily && !join.watch()) join.set_daily(true);
  if (url.room.empty() || !join.room().empty()) return;
  join.set_room(url.room);
  join.set_invite_key(url.invite_key);
  if (url.watch) join.set_watch(true);
}

std::string to_string(const Destination& server) {
  return server.web_path ? web_root(server) : to_string(server.address);
}

std::string http_authority(const Destination& server) {
  const std::string text = to_string(server.address);
  return server.address.port == (server.trust ? 443 : 80) ? text.substr(0, text.rfind(':')) : text;
}

std::string room_path(const pb::Join& room) {
  // These names could be taken for folders. The server trims the space.
  const bool like_a_folder = room.room() == "." || room.room() == ".." || room.room().ends_with('/');
  return "r/" + percent_encode(room.room() + (like_a_folder ? " " : "")) +
         (room.invite_key().empty() ? "" : "#key=" + percent_encode(room.invite_key()));
}

std::string room_link(const Destination& server, const pb::Welcome& welcome, const pb::Join& room) {
  return page_link(server, welcome.link(), room_path(room));
}

std::string page_link(const Destination& server, const std::string& root, const std::string& path) {
  const std::string link = (root == "/" ? web_root(server) : root) + path;
  const std::optional<Url> url = is_url_text(link) ? parse_url(link) : std::nullopt;
  return url && (url->scheme == "http" || url->scheme == "https") ? link : "";
}

}  // namespace snakepit::client
