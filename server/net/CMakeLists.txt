snakepit_library(snakepit_net snakepit_config snakepit_http snakepit_lobby)
target_link_libraries(snakepit_net PRIVATE asio OpenSSL::SSL spdlog::spdlog)
