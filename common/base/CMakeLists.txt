snakepit_library(snakepit_base fmt::fmt PkgConfig::utf8proc OpenSSL::Crypto)
