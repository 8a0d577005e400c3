# `docker compose up -d` serves the game. docs/docker.md has the other services, and docker/cluster.yaml a cluster.
name: snakepit

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-snakepit: &snakepit
  <<: *confined
  image: snakepit
  pull_policy: never
  # A connection takes a descriptor.
  ulimits:
    nofile: 65536

x-client: &client
  <<: *snakepit
  depends_on: [server]
  healthcheck:
    disable: true

services:
  server:
    <<: *snakepit
    build:
      context: .
      dockerfile: docker/Dockerfile
    # So that `up` after `git pull` is an upgrade. With no change, the cache makes it quick.
    pull_policy: build
    environment:
      SNAKEPIT_HTTP: 0.0.0.0:9777
      SNAKEPIT_TRUSTED_PROXY: &proxy-subnet ${PROXY_SUBNET:-172.30.77.0/24}
      # These three are passed on if they are set.
      SNAKEPIT_ADMIN_TOKEN:
      SNAKEPIT_PASSWORD:
      SNAKEPIT_PUBLIC_URL:
      # With that URL the server checks the host that each client dialled, and the other services dial these.
      SNAKEPIT_PUBLIC_NAME: ${SNAKEPIT_PUBLIC_URL:+server,upstream,}${SNAKEPIT_PUBLIC_NAME:-}
    ports:
      - "${SNAKEPIT_PORT:-7777}:7777"
      - "127.0.0.1:${HTTP_PORT:-9777}:9777"
    volumes:
      - data:/data
      - backups:/backups
    networks:
      default:
      proxies:
        aliases: [upstream]
    restart: unless-stopped

  # Copies the store whenever the newest copy is a day old, and keeps the last few.
  backup:
    <<: *client
    profiles: [backup]
    depends_on:
      server:
        condition: service_healthy
    entrypoint:
      - sh
      - -c
      - |
        while :; do
          find /backups -name snakepit.db -mmin -1410 | grep -q . || snakepit-server backup --keep "$$0" /backups
          sleep 1800
        done
    command: ["${BACKUPS_KEPT:-7}"]
    init: true
    volumes:
      - data:/data
      - backups:/backups
    restart: unless-stopped

  https:
    <<: *confined
    profiles: [https]
    image: docker.io/library/caddy:2.8
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports: ["80:80", "443:443"]
    volumes:
      - ./docker/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    tmpfs: [/config]
    networks: [default, proxies]
    restart: unless-stopped

  ssh:
    <<: *confined
    profiles: [ssh]
    image: snakepit-ssh
    pull_policy: build
    build:
      context: .
      dockerfile: docker/Dockerfile
      target: ssh
    # WebSocket reaches every room of a cluster through one address.
    command: ["ws://upstream:7777"]
    # sshd starts as root, and runs each visitor as the user play.
    cap_add: [AUDIT_WRITE, CHOWN, DAC_OVERRIDE, FOWNER, KILL, SETGID, SETUID, SYS_CHROOT]
    ports: ["${SSH_PORT:-2222}:2222"]
    volumes:
      - ssh:/state
    tmpfs: ["/run:mode=755", /tmp]
    networks: [default, proxies]
    restart: unless-stopped

  play:
    <<: *client
    profiles: [play]
    entrypoint: [snakepit, "server:7777"]
    volumes:
      - profile:/profile
    stdin_open: true
    tty: true

  # It plays the scripts in the folder that is mounted at /work.
  match:
    <<: *client
    profiles: [match]
    depends_on: []
    network_mode: none
    working_dir: /work
    entrypoint: [snakepit-bot, match]

  # It shares the server's network and comes from loopback, which the limits for each address leave alone.
  load:
    <<: *client
    profiles: [load]
    network_mode: service:server
    entrypoint: [snakepit-bot, load, "127.0.0.1:7777"]
    command: [--players, "1000", --seconds, "30"]

  prometheus:
    <<: *confined
    profiles: [monitoring]
    image: docker.io/prom/prometheus:v2.53.3
    ports:
      - "127.0.0.1:9090:9090"
    volumes:
      - ./docker/prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    restart: unless-stopped

networks:
  # Only proxies reach the servers over this one, so the servers believe what it says of a client's address.
  proxies:
    internal: true
    ipam:
      config:
        - subnet: *proxy-subnet

volumes:
  backups:
  certificates:
  data:
  metrics:
  profile:
  ssh:
