snakepit_library(snakepit_client snakepit_view)
target_link_libraries(snakepit_client PRIVATE asio OpenSSL::SSL tomlplusplus::tomlplusplus)
