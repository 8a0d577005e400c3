snakepit_protos(snakepit_proto ${CMAKE_CURRENT_SOURCE_DIR}
  snakepit/v1/board.proto snakepit/v1/room.proto snakepit/v1/scores.proto snakepit/v1/wire.proto)
snakepit_protos(snakepit_league_proto ${CMAKE_CURRENT_SOURCE_DIR} snakepit/v1/league.proto)
target_link_libraries(snakepit_league_proto PUBLIC snakepit_proto)
snakepit_protos(snakepit_maps_proto ${CMAKE_CURRENT_SOURCE_DIR} snakepit/v1/maps.proto)
