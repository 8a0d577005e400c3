# The server with its browser client, the bot and the terminal client. Build from the repository's root:
#   docker build -f docker/Dockerfile -t snakepit .
ARG BASE=docker.io/library/debian:bookworm-slim

FROM $BASE AS build
WORKDIR /src
COPY scripts/setup scripts/
RUN scripts/setup
COPY . .
RUN cmake --preset release -DSNAKEPIT_TESTS=OFF -DSNAKEPIT_GUI=OFF \
 && cmake --build --preset release --target snakepit-server snakepit-bot snakepit \
 && strip build/release/bin/*

FROM $BASE AS snakepit
RUN apt-get update -qq \
 && apt-get install -qq -y --no-install-recommends ca-certificates libcpp-httplib0.11 libfmt9 \
      libcurl4 liblua5.4-0 libmimalloc2.0 libqrencode4 libseccomp2 libwslay1 \
      libncursesw6 libpq5 libprometheus-cpp-core1.0 libprotobuf-lite32 libspdlog1.10 libsqlite3-0 libssl3 \
      libtomlplusplus3 libutf8proc2 ncurses-term \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --create-home snakepit \
 && install -d -o snakepit -g snakepit /backups /data /profile
COPY --from=build /src/build/release/bin/ /usr/local/bin/
COPY docker/restore /usr/local/bin/snakepit-restore
COPY docker/server.toml /etc/snakepit/server.toml
COPY client/bot/examples /usr/local/share/snakepit/examples
COPY client/load/examples /usr/local/share/snakepit/load/examples
# COPY keeps the modes of the checkout, whatever umask made it.
RUN chmod -R a+rX /etc/snakepit /usr/local/share/snakepit && chmod 755 /usr/local/bin/snakepit-restore

# A name belongs to the secret in the client's profile, so keep /profile in a volume to keep your name.
ENV LANG=C.UTF-8 TERM=xterm-256color XDG_CONFIG_HOME=/profile XDG_DATA_HOME=/profile
# The health check finds the server by SNAKEPIT_HTTP, so change that, and do not give --http.
ENV SNAKEPIT_LISTEN=0.0.0.0:7777 SNAKEPIT_DATA=/data SNAKEPIT_HTTP=127.0.0.1:9777
# On a read-only root, SQLite has nowhere else for a large sort or statement.
ENV SQLITE_TMPDIR=/data
USER 10001:10001
WORKDIR /home/snakepit
VOLUME /data
EXPOSE 7777
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["snakepit-server", "probe"]
CMD ["snakepit-server", "--config", "/etc/snakepit/server.toml"]

# For `ssh -p 2222 play@HOST`. Build it with --target ssh.
FROM snakepit AS ssh
USER root
RUN apt-get update -qq \
 && apt-get install -qq -y --no-install-recommends openssh-server \
 && rm -rf /var/lib/apt/lists/* /etc/ssh/ssh_host_* \
 && useradd --uid 10002 --user-group --home-dir / --no-create-home --shell /usr/local/bin/snakepit-ssh-session play
COPY docker/ssh/session /usr/local/bin/snakepit-ssh-session
COPY docker/ssh/pam /etc/pam.d/sshd
COPY docker/ssh/serve docker/ssh/sshd_config /usr/local/lib/snakepit-ssh/
RUN chmod 755 /usr/local/bin/snakepit-ssh-session
EXPOSE 2222
HEALTHCHECK NONE
ENTRYPOINT ["/usr/local/lib/snakepit-ssh/serve", "/state"]
CMD ["127.0.0.1:7777"]

# The default target.
FROM snakepit
