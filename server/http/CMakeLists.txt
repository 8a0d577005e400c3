pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

snakepit_library(snakepit_http snakepit_lobby)
target_link_libraries(snakepit_http PRIVATE
  nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::httplib PkgConfig::prometheus spdlog::spdlog Threads::Threads)
