find_library(WSLAY_LIBRARY wslay REQUIRED)

snakepit_library(snakepit_websocket snakepit_base)
target_link_libraries(snakepit_websocket PRIVATE ${WSLAY_LIBRARY} ${HTTP_PARSER_LIBRARY})
