pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

snakepit_protos(snakepit_jobs ${CMAKE_CURRENT_SOURCE_DIR} jobs.proto)
target_link_libraries(snakepit_jobs PUBLIC snakepit_proto)

snakepit_library(snakepit_worker snakepit_contest snakepit_jobs PkgConfig::seccomp)
