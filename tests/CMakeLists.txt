find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests gain nothing from a slow, optimised build.
set(test_options $<$<CONFIG:Release>:-O0>)

# The .cpp files under `folder` as the test program `name`. The other arguments are what it links.
function(snakepit_tests name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_compile_options(${name} PRIVATE ${test_options})
  target_link_libraries(${name} PRIVATE snakepit_test_support GTest::gmock_main ${ARGN})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_subdirectory(support)

snakepit_tests(common_tests common snakepit_pilot)
snakepit_tests(bot_tests client/bot snakepit_match)
snakepit_tests(load_tests client/load snakepit_load)
snakepit_tests(client_core_tests client/core snakepit_client)
snakepit_tests(terminal_tests client/terminal snakepit_terminal)

if(TARGET snakepit_motion)
  snakepit_tests(gui_motion_tests client/gui/motion snakepit_motion snakepit_client)
  snakepit_tests(gui_sound_tests client/gui/sound snakepit_sound)
endif()
if(TARGET snakepit-gui)
  snakepit_tests(gui_paint_tests client/gui/paint snakepit_paint)
  snakepit_tests(gui_e2e_tests e2e/gui snakepit_client)
  add_dependencies(gui_e2e_tests snakepit-gui snakepit-server)
  add_subdirectory(bench/frame)
endif()
pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)
snakepit_tests(terminal_e2e_tests e2e/terminal PkgConfig::vterm)
add_dependencies(terminal_e2e_tests snakepit snakepit-server)

snakepit_tests(load_e2e_tests e2e/load nlohmann_json::nlohmann_json)
add_dependencies(load_e2e_tests snakepit-bot snakepit-server)
snakepit_tests(python_e2e_tests e2e/python nlohmann_json::nlohmann_json)
add_dependencies(python_e2e_tests snakepit-server)
add_subdirectory(bench/floor)
