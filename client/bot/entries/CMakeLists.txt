find_package(CURL 7.85 REQUIRED)

snakepit_library(snakepit_bot_entries snakepit_contest nlohmann_json::nlohmann_json)
target_link_libraries(snakepit_bot_entries PRIVATE CURL::libcurl)
