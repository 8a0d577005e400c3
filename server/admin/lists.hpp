// The operator's searches and lists. Each throws Failure or StoreError.
#pragma once

#include "server/admin/nodes.hpp"

namespace snakepit::server::admin {

struct Search {
  std::string text;     // As name_key() gives it. Empty matches all.
  std::string address;  // As address_key() gives it.
  bool offline = false;
  std::optional<std::size_t> limit;

  std::size_t most() const { return limit.value_or(100); }
};

// Those online, from Nodes::online(), and on request those whose stored names start with the text.
Json list_players(Parts& parts, const Json& nodes, const Search& search);
Json list_rooms(Parts& parts, const Search& search);
// Where a browser can watch the room, even a private one.
Json watch_link(Parts& parts, const std::string& room);

// Newest first. Replays are searched by the whole name of a player or a room, and the rest by any part.
Json list_replays(Parts& parts, const Search& search);
Json list_maps(Parts& parts, const Search& search);
Json list_leagues(Parts& parts, const Search& search);
Json list_bots(Parts& parts, const Search& search);
Json list_reports(Parts& parts, const Search& search);
Json list_actions(Parts& parts, const Search& search);

}  // namespace snakepit::server::admin
