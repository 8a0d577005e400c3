find_program(NODE NAMES node nodejs REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
list(FILTER sources EXCLUDE REGEX "/src/generated/")
file(GLOB protos CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/snakepit/v1/*.proto)

add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp
  DEPENDS ${sources} ${protos} build.mjs package-lock.json prepare tsconfig.json ${PROJECT_SOURCE_DIR}/docs/bots.md
  COMMAND ${CMAKE_COMMAND} -E env PROTOC=$<TARGET_FILE:protobuf::protoc> ./prepare
  COMMAND ${NODE} build.mjs ${CMAKE_CURRENT_BINARY_DIR}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Building the browser client")

add_library(snakepit_web_files STATIC ${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp)
set_target_properties(snakepit_web_files PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(snakepit_web_files PUBLIC snakepit_options)
