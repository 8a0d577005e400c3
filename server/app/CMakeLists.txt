snakepit_library(snakepit_server snakepit_cluster snakepit_config snakepit_http snakepit_league snakepit_net)
snakepit_program(snakepit-server snakepit_server snakepit_tools CLI11::CLI11)

# Writes are allocated on a tick thread and freed on the store's, which costs glibc's allocator about 3% of the
# server's CPU time. Sanitizers bring their own allocator.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
  target_link_libraries(snakepit-server PRIVATE ${MIMALLOC_LIBRARY})
endif()
