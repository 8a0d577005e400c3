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

x-build: &build
  context: ..
  dockerfile: docker/Dockerfile

x-client: &client
  <<: *snakepit
  depends_on: [server]
  healthcheck:
    disable: true

x-node: &node
  <<: *snakepit
  profiles: [cluster]
  secrets: [store, admin-token]
  depends_on:
    postgres:
      condition: service_healthy
  # Prometheus finds all three by this name.
  networks:
    default:
      aliases: [nodes]
    proxies:
      aliases: [cluster]
  restart: unless-stopped

x-server-environment: &server-environment
  SNAKEPIT_HTTP: 0.0.0.0:9777
  SNAKEPIT_TRUSTED_PROXY: &proxy-subnet ${PROXY_SUBNET:-172.30.77.0/24}
  # Passed on if it is set.
  SNAKEPIT_PUBLIC_URL:
  # Then the server checks the host that each client dialled, and the other services dial these.
  SNAKEPIT_PUBLIC_NAME: ${SNAKEPIT_PUBLIC_URL:+server,single,cluster,}${SNAKEPIT_PUBLIC_NAME:-}

x-node-environment: &node-environment
  <<: *server-environment
  SNAKEPIT_STORE_FILE: /run/secrets/store
  SNAKEPIT_ADMIN_TOKEN_FILE: /run/secrets/admin-token

services:
  server:
    <<: *snakepit
    build: *build
    environment:
      <<: *server-environment
      # Passed on if it is set.
      SNAKEPIT_ADMIN_TOKEN:
    ports:
      - "${SNAKEPIT_PORT:-7777}:7777"
      - "127.0.0.1:${HTTP_PORT:-9777}:9777"
    volumes:
      - data:/data
    networks:
      default:
      proxies:
        aliases: [single]
    restart: unless-stopped

  # DOMAIN=play.example.org docker compose -f docker/compose.yaml --profile https up -d
  https: &https
    <<: *confined
    profiles: [https]
    image: docker.io/library/caddy:2.8
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAM: single
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    tmpfs: [/config]
    networks: [default, proxies]
    restart: unless-stopped

  # docker compose -f docker/compose.yaml --profile ssh up -d --build
  ssh: &ssh
    <<: *confined
    profiles: [ssh]
    image: snakepit-ssh
    pull_policy: never
    build:
      <<: *build
      target: ssh
    command: ["ws://single:7777"]
    # sshd starts as root, and runs each visitor as the user play.
    cap_add: [AUDIT_WRITE, CHOWN, DAC_OVERRIDE, FOWNER, KILL, SETGID, SETUID, SYS_CHROOT]
    ports: ["${SSH_PORT:-2222}:2222"]
    volumes:
      - ssh:/state
    tmpfs: ["/run:mode=755", /tmp]
    networks: [default, proxies]
    restart: unless-stopped

  # docker compose -f docker/compose.yaml run --rm play
  play:
    <<: *client
    profiles: [play]
    entrypoint: [snakepit, "server:7777"]
    volumes:
      - profile:/profile
    stdin_open: true
    tty: true

  # docker compose -f docker/compose.yaml run --rm load --players 4000
  # It shares the server's network and comes from loopback, which the limits for each address leave alone.
  load:
    <<: *client
    profiles: [load]
    network_mode: service:server
    entrypoint: [snakepit-bot, load, "127.0.0.1:7777"]
    command: [--players, "1000", --seconds, "30"]

  # docker compose -f docker/compose.yaml up -d prometheus
  prometheus:
    <<: *confined
    profiles: [monitoring]
    image: docker.io/prom/prometheus:v2.53.3
    ports:
      - "127.0.0.1:9090:9090"
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - metrics:/prometheus
    restart: unless-stopped

  # docker/make-secrets
  # PUBLIC_HOST=this.machine docker compose -f docker/compose.yaml up -d --build node1 node2 node3
  node1:
    <<: *node
    build: *build
    environment:
      <<: *node-environment
      SNAKEPIT_NODE_ID: node1
      SNAKEPIT_ADVERTISE: ${PUBLIC_HOST:-127.0.0.1}:7781
    ports: ["7781:7777", "127.0.0.1:9781:9777"]

  node2:
    <<: *node
    environment:
      <<: *node-environment
      SNAKEPIT_NODE_ID: node2
      SNAKEPIT_ADVERTISE: ${PUBLIC_HOST:-127.0.0.1}:7782
    ports: ["7782:7777", "127.0.0.1:9782:9777"]

  node3:
    <<: *node
    environment:
      <<: *node-environment
      SNAKEPIT_NODE_ID: node3
      SNAKEPIT_ADVERTISE: ${PUBLIC_HOST:-127.0.0.1}:7783
    ports: ["7783:7777", "127.0.0.1:9783:9777"]

  # The cluster has proxies of its own, so that no address leads both to it and to the single server.
  # DOMAIN=play.example.org docker compose -f docker/compose.yaml up -d cluster-https
  cluster-https:
    <<: *https
    profiles: [cluster-https]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      UPSTREAM: cluster

  # docker compose -f docker/compose.yaml up -d --build cluster-ssh
  cluster-ssh:
    <<: *ssh
    profiles: [cluster-ssh]
    # WebSocket reaches every room of a cluster through one address.
    command: ["ws://cluster:7777"]

  postgres:
    profiles: [cluster]
    image: docker.io/library/postgres:15
    user: postgres
    <<: *confined
    environment:
      POSTGRES_USER: snakepit
      POSTGRES_PASSWORD_FILE: /run/secrets/postgres-password
    secrets: [postgres-password]
    # Over TCP, since the server that first fills the volume listens only on a socket.
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, snakepit]
      interval: 2s
      retries: 30
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped

networks:
  # Only proxies reach the servers over this one, so the servers believe what it says of a client's address.
  proxies:
    internal: true
    ipam:
      config:
        - subnet: *proxy-subnet

secrets:
  admin-token:
    file: secrets/admin-token
  postgres-password:
    file: secrets/postgres-password
  store:
    file: secrets/store

volumes:
  certificates:
  data:
  metrics:
  postgres:
  profile:
  ssh:
