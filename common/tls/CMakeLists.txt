snakepit_library(snakepit_tls snakepit_base)
target_link_libraries(snakepit_tls PRIVATE OpenSSL::SSL)
