snakepit_library(snakepit_runtime snakepit_protocol spdlog::spdlog)
