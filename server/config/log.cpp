#include "server/config/log.hpp"

#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

LogFormat log_format = LogFormat::Text;

// The message, made safe here once so that no caller can forge a line.
class SafeMessage final : public spdlog::custom_flag_formatter {
 public:
  void format(const spdlog::details::log_msg& message, const std::tm&, spdlog::memory_buf_t& out) override {
    std::string text = printable({message.payload.data(), message.payload.size()});
    if (log_format == LogFormat::Json) text = nlohmann::json(text).dump();
    out.append(text.data(), text.data() + text.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override { return std::make_unique<SafeMessage>(); }
};

std::unique_ptr<spdlog::formatter> line_formatter() {
  const bool json = log_format == LogFormat::Json;
  auto formatter = std::make_unique<spdlog::pattern_formatter>(json ? spdlog::pattern_time_type::utc
                                                                    : spdlog::pattern_time_type::local);
  formatter->add_flag<SafeMessage>('*').set_pattern(
      json ? R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l","message":%*})"
           : "%Y-%m-%d %H:%M:%S.%e %^%l%$ %*");
  return formatter;
}

}  // namespace

void start_log(LogLevel level, LogFormat format) {
  log_format = format;
  // A log that blocks, such as a full pipe, must not hold up a tick: old lines are dropped instead.
  spdlog::init_thread_pool(2048, 1);
  spdlog::set_default_logger(spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("snakepit"));
  spdlog::set_formatter(line_formatter());
  spdlog::set_level(level == LogLevel::Off ? spdlog::level::off
                                           : static_cast<spdlog::level::level_enum>(level));
}

void report_failure(std::string_view why) {
  spdlog::shutdown();
  if (log_format == LogFormat::Text) return fmt::print(stderr, "snakepit-server: {}\n", printable(why));
  spdlog::logger last("snakepit", std::make_shared<spdlog::sinks::stderr_color_sink_st>());
  last.set_formatter(line_formatter());
  last.critical("{}", why);
}

}  // namespace snakepit::server
