// The least that any server of this game must do: one send for each player each tick, and a read for each
// turn. Like Snakepit's, its rooms (of 8, or of its argument) fall due on a 5 ms grid. It serves on a free
// loopback port until killed.
#include <sys/timerfd.h>

#include <vector>

#include "tests/bench/floor/floor.hpp"

namespace snakepit::bench {
namespace {

constexpr Duration kGrid = Millis(5);
constexpr int kSlots = kTickPeriod / kGrid;

using Slots = std::array<std::vector<int>, kSlots>;

int open_listener() {
  const int listener = must(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0), "socket");
  sockaddr_in address = loopback(0);
  socklen_t size = sizeof address;
  must(bind(listener, reinterpret_cast<sockaddr*>(&address), size), "bind");
  must(listen(listener, SOMAXCONN), "listen");
  must(getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
  std::fprintf(stderr, "listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
  return listener;
}

// Step n of the grid is due at start + n * kGrid. Returns the first step that is not due yet.
std::int64_t send_due(const Slots& slots, Time start, std::int64_t step) {
  const std::int64_t last = (Clock::now() - start) / kGrid;
  for (step = std::max(step, last + 1 - (kCatchUpTicks + 1) * kSlots); step <= last; ++step) {
    const Snapshot snapshot{step / kSlots, start + step * kGrid};
    for (const int player : slots[step % kSlots]) send(player, &snapshot, sizeof snapshot, MSG_NOSIGNAL);
  }
  return step;
}

[[noreturn]] void serve(int room_size) {
  const int epoll = must(epoll_create1(0), "epoll_create1");
  const int listener = open_listener();
  const int timer = must(timerfd_create(CLOCK_MONOTONIC, 0), "timerfd_create");
  const Time start = Clock::now();
  const timespec grid{0, std::chrono::nanoseconds(kGrid).count()};
  const itimerspec every_step{grid, grid};
  must(timerfd_settime(timer, 0, &every_step, nullptr), "timerfd_settime");
  watch(epoll, listener);
  watch(epoll, timer);

  Slots slots;
  std::int64_t step = 0;
  int players = 0;
  std::array<epoll_event, 256> events{};
  std::array<char, 256> bytes{};
  for (;;) {
    const int count = epoll_wait(epoll, events.data(), events.size(), -1);
    for (int i = 0; i < count; ++i) {
      const int ready = events[i].data.fd;
      if (ready == listener) {
        const int player = must(accept4(listener, nullptr, nullptr, SOCK_NONBLOCK), "accept4");
        watch_connection(epoll, player);
        slots[players++ / room_size % kSlots].push_back(player);
      } else if (ready == timer) {
        if (read(timer, bytes.data(), bytes.size()) > 0) step = send_due(slots, start, step);
      } else if (recv(ready, bytes.data(), bytes.size(), 0) <= 0) {
        for (std::vector<int>& slot : slots) std::erase(slot, ready);
        close(ready);
      }
    }
  }
}

}  // namespace
}  // namespace snakepit::bench

int main(int argc, char** argv) {
  snakepit::bench::serve(argc > 1 ? std::stoi(argv[1]) : snakepit::bench::kRoomSize);
}
