// Serves the web client's files, which are built into the program.
#pragma once

#include "client/web/web_files.hpp"
#include "server/net/http_message.hpp"

namespace snakepit::server::http {

// Throws Failure for a path that has no file.
Reply static_file_reply(const Request& request, std::span<const WebFile> files);

}  // namespace snakepit::server::http
