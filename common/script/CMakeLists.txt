pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4)

snakepit_library(snakepit_script snakepit_view snakepit_lookahead)
target_link_libraries(snakepit_script PRIVATE PkgConfig::lua)
