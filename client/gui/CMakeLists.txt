# These two need no graphics library.
add_subdirectory(motion)
add_subdirectory(sound)

# scripts/install-raylib puts it in the user's cache.
find_package(raylib 5.5 QUIET PATHS $ENV{XDG_CACHE_HOME}/snakepit/raylib $ENV{HOME}/.cache/snakepit/raylib)
if(NOT raylib_FOUND)
  if(SNAKEPIT_GUI STREQUAL "AUTO")
    message(STATUS "No raylib 5.5 or later, so no snakepit-gui: scripts/setup --gui gets it")
    return()
  endif()
  message(FATAL_ERROR "snakepit-gui needs raylib 5.5 or later: scripts/setup --gui gets it")
endif()

add_subdirectory(paint)
add_subdirectory(screens)
snakepit_library(snakepit_window snakepit_screens snakepit_sound raylib)
snakepit_program(snakepit-gui snakepit_window snakepit_client_app)
