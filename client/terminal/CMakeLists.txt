pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)

snakepit_library(snakepit_terminal snakepit_ui)
target_link_libraries(snakepit_terminal PRIVATE PkgConfig::ncursesw)
snakepit_program(snakepit snakepit_terminal snakepit_client_app)
# ncursesw sets feature macros, which precompiled headers would not have seen.
set_target_properties(snakepit_terminal PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
