// The server's log: one line on standard error for each message, as text or as JSON.
#pragma once

#include <string_view>

namespace snakepit::server {

enum class LogLevel { Trace, Debug, Info, Warn, Error, Off };
enum class LogFormat { Text, Json };

void start_log(LogLevel level, LogFormat format);

// Flushes the log, then prints why the program is ending, in the log's format and at any log level.
void report_failure(std::string_view why);

}  // namespace snakepit::server
