find_package(Freetype REQUIRED)
find_package(Fontconfig REQUIRED)

snakepit_library(snakepit_paint snakepit_motion snakepit_ui)
target_link_libraries(snakepit_paint PRIVATE Freetype::Freetype Fontconfig::Fontconfig PkgConfig::utf8proc)
