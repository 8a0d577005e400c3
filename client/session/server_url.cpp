#include "client/session/server_url.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "common/base/text.hpp"
#include "common/base/url.hpp"

namespace snakepit::client {
namespace {

constexpr std::size_t kMaxUrlBytes = 1024;

// Removes `mark` and all after it from `text`, and returns what followed the mark.
std::string_view cut_at(std::string_view& text, std::size_t position, std::size_t mark_bytes = 1) {
  if (position == std::string_view::npos) return {};
  const std::string_view rest = text.substr(position + mark_bytes);
  text = text.substr(0, position);
  return rest;
}

// The value of `name` in "a=1&b&c=3".
std::optional<std::string> parameter(std::string_view list, std::string_view name) {
  while (!list.empty()) {
    const std::string_view rest = cut_at(list, list.find('&'));
    const std::string_view value = cut_at(list, list.find('='));
    if (list == name) return percent_decode(value);
    list = rest;
  }
  return std::nullopt;
}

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
  std::string_view scheme = trim_spaces(text);
  if (scheme.find("://") == std::string_view::npos) return {parse_address(text)};
  const auto refusal = [&] {
    return std::invalid_argument(
        fmt::format("'{}' is not a Snakepit link. Give one like http://HOST:7777/r/ROOM, or HOST:PORT",
                    printable(text.substr(0, std::min(text.find('#'), std::size_t{100})))));
  };
  std::string_view authority = cut_at(scheme, scheme.find("://"), 3);
  const std::string kind = ascii_lower(scheme);
  ServerUrl url{.tls = kind == "https" || kind == "wss"};
  url.invite_key = parameter(cut_at(authority, authority.find('#')), "key").value_or("");
  url.watch = parameter(cut_at(authority, authority.find('?')), "watch").has_value();
  std::string_view path = cut_at(authority, authority.find('/'), 0);
  if ((!url.tls && kind != "http" && kind != "ws") || authority.empty() ||
      authority.find('@') != std::string_view::npos || text.size() > kMaxUrlBytes)
    throw refusal();

  url.address = parse_address(authority);
  if (authority.ends_with(']') || authority.find(':') == std::string_view::npos)
    url.address.port = url.tls ? 443 : 80;
  while (path.ends_with('/')) path.remove_suffix(1);
  if (kind.starts_with("ws")) {
    if (path.ends_with("/ws")) path.remove_suffix(3);
  } else if (const std::string_view room = cut_at(path, path.rfind("/r/"), 3); !room.empty()) {
    const CheckedName checked = check_name(percent_decode(room), kRoomNameLimit);
    if (!checked.problem.empty())
      throw std::invalid_argument("In that link, the room's name " + checked.problem);
    url.room = checked.name;
  }
  // The path goes into an HTTP request, and the key into a protobuf string.
  if (!is_url_text(path) || !is_url_text(url.invite_key)) throw refusal();
  url.web_path = std::string(path) + "/";
  return url;
}

void add_room_of(const ServerUrl& url, pb::Join& join) {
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

std::string room_link(const Destination& server, const pb::Welcome& welcome, const pb::Join& room) {
  const std::string root = welcome.link() == "/" ? web_root(server) : welcome.link();
  const std::string link = root + "r/" + percent_encode(room.room()) +
                           (room.invite_key().empty() ? "" : "#key=" + percent_encode(room.invite_key()));
  return (root.starts_with("http://") || root.starts_with("https://")) && is_url_text(link) ? link : "";
}

}  // namespace snakepit::client
