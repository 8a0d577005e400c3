add_subdirectory(script)
add_subdirectory(match)
add_subdirectory(load)

snakepit_library(snakepit_bot snakepit_cli snakepit_pilot snakepit_replay snakepit_script
  nlohmann_json::nlohmann_json Threads::Threads)
target_link_libraries(snakepit_bot PRIVATE PkgConfig::httplib)

snakepit_program(snakepit-bot snakepit_bot snakepit_match snakepit_load CLI11::CLI11)
