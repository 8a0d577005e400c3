// The browser client, built into the program. build.mjs writes the definition.
#pragma once

#include <span>
#include <string_view>

namespace snakepit {

struct WebFile {
  // "index.html", which is served at "/"; "nested.html", the same page for paths one folder down;
  // "assets/NAME-HASH.EXT"; or "viewer.js", the replay viewer for other pages to inline (src/viewer.tsx).
  std::string_view path;
  std::string_view content_type;
  std::string_view bytes;
  std::string_view gzipped;
};

std::span<const WebFile> web_files();

}  // namespace snakepit
