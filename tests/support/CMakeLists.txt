snakepit_library(snakepit_test_support snakepit_protocol GTest::gmock)
target_link_libraries(snakepit_test_support PRIVATE PkgConfig::libpq)
target_compile_options(snakepit_test_support PRIVATE ${test_options})
target_compile_definitions(snakepit_test_support PUBLIC
  SNAKEPIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SNAKEPIT_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
