// The server's log: one line on standard error for each message, as text or as JSON.
#pragma once

#include <string_view>

namespace snakepit::server {

enum class LogLevel { Trace, Debug, Info, Warn, Error, Off };
enum class LogFormat { Text, Json };

void start_log(LogLevel level, LogFormat format);

// Why the program is ending: after all that has been logged, in the log's format, whatever its level.
void report_failure(std::string_view why);

}  // namespace snakepit::server
