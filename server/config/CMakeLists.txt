snakepit_library(snakepit_config snakepit_tools)
target_link_libraries(snakepit_config PRIVATE nlohmann_json::nlohmann_json spdlog::spdlog tomlplusplus::tomlplusplus)
