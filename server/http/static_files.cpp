#include "server/http/static_files.hpp"

#include <algorithm>

#include "common/base/crypto.hpp"

namespace snakepit::server::http {
namespace {

constexpr const char* kContentSecurityPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

// Empty if the path names no file.
std::string_view file_path_of(std::string_view path) {
  if (path == "/") return "index.html";
  if (path.starts_with("/r/") || path.starts_with("/replay/")) return "nested.html";
  return path.starts_with("/assets/") ? path.substr(1) : "";
}

}  // namespace

Reply static_file_reply(const Request& request, std::span<const WebFile> files) {
  const std::string_view path = file_path_of(request.path);
  const auto file =
      std::find_if(files.begin(), files.end(), [&](const WebFile& each) { return each.path == path; });
  if (file == files.end()) throw Failure(404, "There is no such page on this Snakepit server.");

  Reply reply{.type = std::string(file->content_type),
              .headers = {{"Content-Security-Policy", kContentSecurityPolicy},
                          {"Referrer-Policy", "no-referrer"},
                          {"Vary", "Accept-Encoding"}}};
  if (path.starts_with("assets/")) {
    // An asset's name holds the hash of its contents.
    reply.headers["Cache-Control"] = "public, max-age=31536000, immutable";
  } else {
    const std::string tag = '"' + to_hex(digest(file->bytes).substr(0, 8)) + '"';
    reply.headers.insert({{"Cache-Control", "no-cache"}, {"ETag", "W/" + tag}});
    if (request.header("if-none-match").find(tag) != std::string::npos) {
      reply.status = 304;
      return reply;
    }
  }
  const bool compressed =
      request.header("accept-encoding").find("gzip") != std::string::npos && !file->gzipped.empty();
  if (compressed) reply.headers["Content-Encoding"] = "gzip";
  reply.body = compressed ? file->gzipped : file->bytes;
  return reply;
}

}  // namespace snakepit::server::http
