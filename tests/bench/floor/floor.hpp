// What the floor server and its load share: the message, the schedule and a little epoll.
#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "common/protocol/basics.hpp"

namespace snakepit::bench {

constexpr Duration kTickPeriod = Millis(150);
constexpr int kCatchUpTicks = 2;
constexpr int kRoomSize = 8;

// Both ends are on one machine, so they share a clock.
struct Snapshot {
  std::int64_t tick = 0;
  Time due;
  std::array<char, 32> filler{};
};
static_assert(sizeof(Snapshot) == 48);

inline int must(int result, const char* call) {
  if (result < 0) {
    std::perror(call);
    std::exit(1);
  }
  return result;
}

inline sockaddr_in loopback(int port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

inline void watch(int epoll, int descriptor) {
  epoll_event event{.events = EPOLLIN, .data = {.fd = descriptor}};
  must(epoll_ctl(epoll, EPOLL_CTL_ADD, descriptor, &event), "epoll_ctl");
}

inline void watch_connection(int epoll, int socket) {
  const int on = 1;
  must(setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on), "setsockopt");
  watch(epoll, socket);
}

}  // namespace snakepit::bench
