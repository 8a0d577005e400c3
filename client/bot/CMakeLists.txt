add_subdirectory(entries)
add_subdirectory(online)
add_subdirectory(play)
add_subdirectory(match)
add_subdirectory(watch)
add_subdirectory(ask)
add_subdirectory(submit)

snakepit_program(snakepit-bot
  snakepit_bot_play snakepit_bot_match snakepit_bot_watch snakepit_bot_ask snakepit_bot_submit snakepit_load CLI11::CLI11)
