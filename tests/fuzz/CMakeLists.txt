# libFuzzer targets, which scripts/fuzz runs. The preset supplies the sanitizers and the coverage.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

snakepit_protos(fuzz_scenario ${CMAKE_CURRENT_SOURCE_DIR} scenario.proto)
target_link_libraries(fuzz_scenario PUBLIC snakepit_proto snakepit_test_support)

add_library(fuzz_mutator OBJECT mutator.cpp)
target_link_libraries(fuzz_mutator PRIVATE snakepit_options)
target_compile_options(fuzz_mutator PRIVATE
  -fno-sanitize=all -fno-sanitize-coverage=inline-8bit-counters,pc-table -Wno-unused-command-line-argument)

add_library(fuzz_scenario_runner STATIC scenario_runner.cpp)
target_link_libraries(fuzz_scenario_runner PUBLIC fuzz_scenario snakepit_client_app)

add_library(fuzz_world STATIC ../server/simulation/world.cpp ../server/simulation/player.cpp)
target_link_libraries(fuzz_world PUBLIC fuzz_scenario snakepit_server snakepit_client_session spdlog::spdlog)

add_executable(fuzz_seeds seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE fuzz_world)

function(fuzz_target name)
  add_executable(fuzz_${name} ${name}_target.cpp entry.cpp)
  target_link_libraries(fuzz_${name} PRIVATE snakepit_options ${ARGN} -fsanitize=fuzzer)
endfunction()

fuzz_target(map snakepit_engine)
fuzz_target(config snakepit_config snakepit_test_support)
fuzz_target(load snakepit_load snakepit_test_support)
fuzz_target(web snakepit_http)
fuzz_target(server fuzz_mutator fuzz_world)
fuzz_target(client fuzz_mutator fuzz_scenario_runner snakepit_terminal snakepit_bot_entries)
fuzz_target(replay fuzz_mutator fuzz_scenario_runner snakepit_terminal)
if(TARGET snakepit_screens)
  fuzz_target(gui fuzz_mutator fuzz_scenario_runner snakepit_screens snakepit_sound)
endif()
