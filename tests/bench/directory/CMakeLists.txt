find_package(benchmark REQUIRED)

snakepit_program(directory_bench snakepit_lobby benchmark::benchmark_main)
set_target_properties(directory_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
