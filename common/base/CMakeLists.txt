snakepit_library(snakepit_base fmt::fmt PkgConfig::utf8proc PkgConfig::qrencode OpenSSL::Crypto)
target_link_libraries(snakepit_base PRIVATE Boost::url tomlplusplus::tomlplusplus)
