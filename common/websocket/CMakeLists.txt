find_library(WSLAY_LIBRARY wslay REQUIRED)

snakepit_library(snakepit_websocket snakepit_http_parser)
target_link_libraries(snakepit_websocket PRIVATE ${WSLAY_LIBRARY})
