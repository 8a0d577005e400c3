find_package(benchmark REQUIRED)

snakepit_program(step_bench snakepit_engine benchmark::benchmark_main)
set_target_properties(step_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
