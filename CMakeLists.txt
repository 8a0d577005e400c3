cmake_minimum_required(VERSION 3.25)
project(snakepit VERSION 0.1.0 LANGUAGES CXX)

option(SNAKEPIT_TESTS "Build the tests and benchmarks" ON)
option(SNAKEPIT_WERROR "Treat warnings as errors" OFF)
option(SNAKEPIT_FUZZ "Build the fuzz targets, which need clang and the flags of the asan or fuzz preset" OFF)
option(SNAKEPIT_PCH "Precompile the libraries' headers, which needs clang" OFF)
set(SNAKEPIT_GUI AUTO CACHE STRING "Build snakepit-gui: ON, OFF, or AUTO if raylib is found")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Protobuf REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(OpenSSL REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(libpq REQUIRED IMPORTED_TARGET libpq>=14)

add_library(asio INTERFACE)
target_include_directories(asio SYSTEM INTERFACE ${ASIO_INCLUDE_DIR})
target_link_libraries(asio INTERFACE Threads::Threads)

add_library(snakepit_options INTERFACE)
target_include_directories(snakepit_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(snakepit_options INTERFACE SNAKEPIT_VERSION="${PROJECT_VERSION}")
# A switch that misses an enumerator is always an error: that is how a new item or obstacle finds its looks.
target_compile_options(snakepit_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Werror=switch
  $<$<BOOL:${SNAKEPIT_WERROR}>:-Werror>)

# Precompiles `headers` as the target `name`, for use_precompiled(). The other arguments are what they need.
function(precompile name headers)
  if(SNAKEPIT_PCH)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PRIVATE snakepit_options ${ARGN})
    target_precompile_headers(${name} PRIVATE ${headers})
  endif()
endfunction()

function(use_precompiled target name)
  if(SNAKEPIT_PCH)
    target_precompile_headers(${target} REUSE_FROM ${name})
  endif()
endfunction()

set(common_headers <algorithm> <deque> <filesystem> <fstream> <functional> <list> <map> <set> <thread> <variant>
  <fmt/format.h> <spdlog/spdlog.h> <snakepit/v1/wire.pb.h>)
precompile(snakepit_pch "${common_headers}" snakepit_proto spdlog::spdlog)

# The folder's sources, less main.cpp, as a library. The other arguments are what it links.
function(snakepit_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC snakepit_options ${ARGN})
  use_precompiled(${name} snakepit_pch)
endfunction()

# The folder's main.cpp as a program.
function(snakepit_program name)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE snakepit_options ${ARGN})
endfunction()

# .proto files, named relative to `root`, as a library. The lite runtime halves compile times.
function(snakepit_protos name root)
  set(out ${PROJECT_BINARY_DIR}/generated)
  file(MAKE_DIRECTORY ${out})
  list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE inputs)
  list(TRANSFORM ARGN REPLACE "(.*)\\.proto" "${out}/\\1.pb.cc" OUTPUT_VARIABLE sources)
  list(TRANSFORM ARGN REPLACE "(.*)\\.proto" "${out}/\\1.pb.h" OUTPUT_VARIABLE headers)
  add_custom_command(OUTPUT ${sources} ${headers} DEPENDS ${inputs}
    COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR}/proto -I ${root} --cpp_out=lite:${out} ${inputs})
  add_library(${name} STATIC ${sources} ${headers})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${name} SYSTEM PUBLIC ${out})
  target_link_libraries(${name} PUBLIC protobuf::libprotobuf-lite)
endfunction()

add_subdirectory(proto)
add_subdirectory(common/base)
add_subdirectory(common/grid)
add_subdirectory(common/engine)
add_subdirectory(common/protocol)
add_subdirectory(common/view)
add_subdirectory(common/pilot)

add_subdirectory(client/web)
add_subdirectory(server)

add_subdirectory(client/session)
add_subdirectory(client/net)
add_subdirectory(client/replay)
add_subdirectory(client/cli)
add_subdirectory(client/ui)
add_subdirectory(client/app)
if(SNAKEPIT_GUI)
  add_subdirectory(client/gui)
endif()
add_subdirectory(client/terminal)
add_subdirectory(client/bot)
add_subdirectory(packaging)

if(SNAKEPIT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
