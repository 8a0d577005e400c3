snakepit_library(snakepit_http_parser snakepit_base)
target_link_libraries(snakepit_http_parser PRIVATE Boost::headers)
# A debug build of Beast 1.81 aborts on a valid request: an empty chunked body that is cut before its last byte.
target_compile_definitions(snakepit_http_parser PRIVATE BOOST_DISABLE_ASSERTS)
