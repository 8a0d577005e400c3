// Serves the web client's files, which are built into the program, and its device cookie.
#pragma once

#include "client/web/web_files.hpp"
#include "server/net/http_message.hpp"

namespace snakepit::server::http {

// Throws Failure for a path that has no file.
Reply static_file_reply(const Request& request, std::span<const WebFile> files);
// The same for the operator's page, whose files the game's port never serves.
Reply admin_file_reply(const Request& request, std::span<const WebFile> files);

// Sets or renews the cookie that outlasts the page's storage, and tells the page its token: see Hello.device.
// Throws Failure unless the page itself is asking.
Reply device_reply(const Request& request);

}  // namespace snakepit::server::http
