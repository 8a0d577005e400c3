# Three nodes and their PostgreSQL. It is a project of its own, so no address leads both to it and to the single server.
#   docker/make-secrets
#   PUBLIC_HOST=this.machine docker compose -f docker/cluster.yaml up -d
name: snakepit-cluster

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-node: &node
  <<: *confined
  image: snakepit
  pull_policy: never
  ulimits:
    nofile: 65536
  secrets: [store, admin-token]
  depends_on:
    postgres:
      condition: service_healthy
  networks:
    # Prometheus finds all three by this name.
    default:
      aliases: [nodes]
    proxies:
      aliases: [upstream]

x-node-environment: &node-environment
  SNAKEPIT_HTTP: 0.0.0.0:9777
  SNAKEPIT_TRUSTED_PROXY: &proxy-subnet ${PROXY_SUBNET:-172.30.78.0/24}
  SNAKEPIT_PUBLIC_URL:
  SNAKEPIT_PUBLIC_NAME: ${SNAKEPIT_PUBLIC_URL:+upstream,}${SNAKEPIT_PUBLIC_NAME:-}
  SNAKEPIT_STORE_FILE: /run/secrets/store
  SNAKEPIT_ADMIN_TOKEN_FILE: /run/secrets/admin-token

services:
  node1:
    <<: *node
    build:
      context: ..
      dockerfile: docker/Dockerfile
    pull_policy: build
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

  postgres:
    <<: *confined
    image: docker.io/library/postgres:15
    user: postgres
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

  https:
    extends: {file: ../compose.yaml, service: https}
  ssh:
    extends: {file: ../compose.yaml, service: ssh}
  prometheus:
    extends: {file: ../compose.yaml, service: prometheus}

networks:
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
  metrics:
  # Under these names, they hold what release 0.1 stored.
  postgres:
    name: snakepit_postgres
  ssh:
    name: snakepit_ssh
