snakepit_library(snakepit_ui snakepit_client_session snakepit_maps_proto snakepit_replay)
file(GLOB screens CONFIGURE_DEPENDS screens/*.cpp)
target_sources(snakepit_ui PRIVATE ${screens})
