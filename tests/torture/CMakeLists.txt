# The torture tests of server_tests alone and optimised, for scripts/torture.
file(GLOB sources ../server/simulation/*.cpp ../server/torture/*.cpp)
add_executable(torture_tests EXCLUDE_FROM_ALL ${sources})
set_target_properties(torture_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(torture_tests PRIVATE snakepit_test_support GTest::gmock_main snakepit_server snakepit_client_session SQLite::SQLite3)
use_precompiled(torture_tests tests_pch)
