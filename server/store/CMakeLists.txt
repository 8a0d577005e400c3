snakepit_protos(snakepit_records ${CMAKE_CURRENT_SOURCE_DIR} records.proto)
target_link_libraries(snakepit_records PUBLIC snakepit_proto)

snakepit_library(snakepit_store snakepit_records snakepit_runtime)
target_link_libraries(snakepit_store PRIVATE SQLite::SQLite3 PkgConfig::libpq)
