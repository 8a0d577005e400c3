snakepit_library(snakepit_net snakepit_session snakepit_tls snakepit_websocket asio ${HTTP_PARSER_LIBRARY})
