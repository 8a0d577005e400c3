snakepit_protos(snakepit_records ${CMAKE_CURRENT_SOURCE_DIR} records.proto)
target_link_libraries(snakepit_records PUBLIC snakepit_proto)

snakepit_library(snakepit_store snakepit_records snakepit_runtime)
add_subdirectory(sql)
add_subdirectory(leagues)
add_subdirectory(sqlite)
add_subdirectory(postgres)
