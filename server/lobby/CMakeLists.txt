snakepit_library(snakepit_lobby snakepit_room)
target_link_libraries(snakepit_lobby PRIVATE spdlog::spdlog)
