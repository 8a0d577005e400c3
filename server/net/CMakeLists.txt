snakepit_library(snakepit_net snakepit_session)
target_link_libraries(snakepit_net PRIVATE asio OpenSSL::SSL)
