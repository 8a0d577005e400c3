snakepit_library(snakepit_protocol snakepit_grid snakepit_proto fmt::fmt PkgConfig::utf8proc OpenSSL::Crypto)
