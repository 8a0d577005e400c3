#include "server/http/static_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <sstream>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::server::http {
namespace {

// Allows the page's one inline script by its hash.
std::string content_security_policy(std::string_view page) {
  constexpr std::string_view kTag = "<script>";
  std::string inline_script;
  if (const std::size_t tag = page.find(kTag); tag != std::string_view::npos) {
    page.remove_prefix(tag + kTag.size());
    inline_script = fmt::format(" 'sha256-{}'", to_base64(digest(page.substr(0, page.find("</script>")))));
  }
  return fmt::format(
      "default-src 'none'; script-src 'self'{}; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
      "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
      inline_script);
}

// Whether the path is the first page of one of the browser client's sections.
bool is_section(std::string_view path) {
  return path == "/daily" || path == "/bots" || path == "/leagues" || path == "/maps";
}

bool is_nested(std::string_view path) {
  const std::size_t slash = path.find('/', 1);
  if (slash == std::string_view::npos) return false;
  const std::string_view folder = path.substr(0, slash);
  return folder == "/r" || folder == "/replay" || is_section(folder);
}

// Empty if the path names no file.
std::string_view file_path_of(std::string_view path) {
  if (path == "/" || is_section(path)) return "index.html";
  if (is_nested(path)) return "nested.html";
  return path.starts_with("/assets/") ? path.substr(1) : "";
}

const WebFile* find_file(std::span<const WebFile> files, std::string_view path) {
  const auto found =
      std::find_if(files.begin(), files.end(), [&](const WebFile& file) { return file.path == path; });
  return found == files.end() ? nullptr : &*found;
}

std::string parent_folders(std::ptrdiff_t count) {
  std::string path;
  while (count-- > 0) path += "../";
  return path;
}

// nested.html asks for "../assets/", which an extra slash in its address misleads. The result is relative,
// because a proxy may have stripped a prefix.
std::optional<std::string> location_without_extra_slashes(const Request& request,
                                                          std::span<const WebFile> files) {
  const std::string path = request.target.substr(0, request.target.find('?'));
  if (!is_nested(path)) return std::nullopt;
  // /r/den/ becomes /r/den.
  const std::string trimmed = path.substr(0, path.find_last_not_of('/') + 1);
  if (trimmed != path && (is_nested(trimmed) || is_section(trimmed))) {
    return parent_folders(std::ssize(path) - std::ssize(trimmed)) + trimmed.substr(trimmed.rfind('/') + 1) +
           request.target.substr(path.size());
  }
  // /r/7/B cannot become /r/7%2FB, since nginx passes the second on as the first. Its files are redirected.
  const std::size_t assets = path.rfind("/assets/");
  if (assets == std::string::npos || find_file(files, path.substr(assets + 1)) == nullptr)
    return std::nullopt;
  return parent_folders(std::count(path.begin(), path.end(), '/') - 1) + path.substr(assets + 1);
}

// As in "br, gzip;q=0.8". A weight of 0 refuses a coding.
bool accepts_gzip(const Request& request) {
  std::string header = ascii_lower(request.header("accept-encoding"));
  std::erase_if(header, [](char c) { return c == ' ' || c == '\t'; });
  std::istringstream codings(header);
  for (std::string coding; std::getline(codings, coding, ',');) {
    if (coding == "gzip") return true;
    if (coding.starts_with("gzip;q=")) return coding.find_first_of("123456789") != std::string::npos;
  }
  return false;
}

constexpr std::string_view kDeviceCookie = "snakepit_device=";
constexpr std::size_t kDeviceBytes = 16;

// Empty if there is none. A browser lists the cookie with the longest path first.
std::string device_token_in(const Request& request) {
  std::istringstream cookies(request.header("cookie"));
  for (std::string cookie; std::getline(cookies >> std::ws, cookie, ';');) {
    if (!cookie.starts_with(kDeviceCookie)) continue;
    std::string token = cookie.substr(kDeviceCookie.size());
    if (token.size() == 2 * kDeviceBytes && token.find_first_not_of("0123456789abcdef") == std::string::npos)
      return token;
  }
  return "";
}

Reply file_reply(const Request& request, std::span<const WebFile> files, std::string_view path) {
  const WebFile* file = find_file(files, path);
  if (file == nullptr) throw Failure(404, "There is no such page on this Snakepit server.");

  Reply reply{.type = std::string(file->content_type),
              .headers = {{"Content-Security-Policy",
                           content_security_policy(path.ends_with(".html") ? file->bytes : "")},
                          {"Referrer-Policy", "no-referrer"},
                          {"Vary", "Accept-Encoding"}}};
  if (!path.ends_with(".html")) {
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
  const bool compressed = accepts_gzip(request) && !file->gzipped.empty();
  if (compressed) reply.headers["Content-Encoding"] = "gzip";
  reply.body = compressed ? file->gzipped : file->bytes;
  return reply;
}

}  // namespace

Reply device_reply(const Request& request) {
  constexpr std::chrono::seconds kLifetime = std::chrono::days(400);  // The longest that browsers allow.
  // Another origin cannot add a header without a preflight, which is refused. And behind a proxy, only the
  // page knows whether it came over HTTPS.
  const std::string scheme = request.header("snakepit-scheme");
  if (scheme.empty()) throw Failure(403, "Only this server's page may ask for this.");
  const std::string known = device_token_in(request);
  const std::string token = known.empty() ? to_hex(random_bytes(kDeviceBytes)) : known;
  // With no Path, the cookie gets the folder that the browser asked in, which has any prefix of a proxy's.
  return {.body = fmt::format(R"({{"token":"{}","returning":{}}})", token, !known.empty()),
          .headers = {
              {"Cache-Control", "no-store"},
              {"Set-Cookie", fmt::format("{}{}; Max-Age={}; HttpOnly; SameSite=Strict{}", kDeviceCookie,
                                         token, kLifetime.count(), scheme == "https:" ? "; Secure" : "")}}};
}

Reply static_file_reply(const Request& request, std::span<const WebFile> files) {
  if (const std::optional<std::string> location = location_without_extra_slashes(request, files)) {
    Reply reply = text_reply(307, "That address has an extra slash.");
    reply.headers["Location"] = *location;
    return reply;
  }
  return file_reply(request, files, file_path_of(request.path));
}

Reply admin_file_reply(const Request& request, std::span<const WebFile> files) {
  if (request.path == "/admin/") return {307, "", "text/plain", {{"Location", "../admin"}}};
  return file_reply(request, files,
                    request.path == "/admin" ? "admin.html" : std::string_view(request.path).substr(1));
}

}  // namespace snakepit::server::http
