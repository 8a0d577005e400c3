add_subdirectory(script)

snakepit_library(snakepit_bot snakepit_client snakepit_pilot snakepit_script Threads::Threads)
target_link_libraries(snakepit_bot PRIVATE nlohmann_json::nlohmann_json)

snakepit_program(snakepit-bot snakepit_bot CLI11::CLI11)
