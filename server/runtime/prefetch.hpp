// Between its ticks a room or a guest falls out of the cache, and waiting for it was most of the time spent
// outside the kernel. Asking for the next one while working on this one hides the wait.
#pragma once

#include <cstddef>

namespace snakepit::server {

template <typename T>
void prefetch(const T* first, std::size_t count) {
  constexpr std::size_t kCacheLineBytes = 64;
  const auto* bytes = reinterpret_cast<const char*>(first);
  for (std::size_t at = 0; at < count * sizeof(T); at += kCacheLineBytes) __builtin_prefetch(bytes + at);
}

}  // namespace snakepit::server
