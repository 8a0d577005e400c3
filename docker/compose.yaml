name: snakepit

x-snakepit: &snakepit
  image: snakepit
  pull_policy: never
  # A connection takes a descriptor.
  ulimits:
    nofile: 65536

services:
  server:
    <<: *snakepit
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "${SNAKEPIT_PORT:-7777}:7777"
    volumes:
      - data:/data
    restart: unless-stopped

  # docker compose -f docker/compose.yaml run --rm play
  play:
    <<: *snakepit
    profiles: [play]
    depends_on: [server]
    entrypoint: [snakepit, "server:7777"]
    volumes:
      - profile:/profile
    stdin_open: true
    tty: true

  # docker compose -f docker/compose.yaml run --rm load --players 4000
  load:
    <<: *snakepit
    profiles: [load]
    depends_on: [server]
    entrypoint: [snakepit-bot, load, "server:7777"]
    command: [--players, "1000", --seconds, "30"]

volumes:
  data:
  profile:
