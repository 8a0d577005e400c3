pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

snakepit_library(snakepit_http snakepit_admin snakepit_web_files)
target_link_libraries(snakepit_http PRIVATE
  nlohmann_json::nlohmann_json PkgConfig::httplib PkgConfig::prometheus)
