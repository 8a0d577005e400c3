find_package(benchmark REQUIRED)

snakepit_program(frame_bench snakepit_screens benchmark::benchmark_main)
set_target_properties(frame_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
