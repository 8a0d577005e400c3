add_subdirectory(game)
add_subdirectory(store)
add_subdirectory(room)
add_subdirectory(lobby)
add_subdirectory(net)
add_subdirectory(admin)
add_subdirectory(config)

snakepit_program(snakepit-server snakepit_net snakepit_admin CLI11::CLI11 spdlog::spdlog)
