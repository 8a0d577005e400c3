// Between its ticks a room, a session or a view falls out of the cache, and waiting for it was most of the
// time spent outside the kernel. Asking for the next one while working on this one hides the wait.
#pragma once

#include <cstddef>

namespace snakepit {

constexpr std::size_t kCacheLineBytes = 64;

template <typename T>
void prefetch(const T* first, std::size_t count) {
  const auto* bytes = reinterpret_cast<const char*>(first);
  for (std::size_t at = 0; at < count * sizeof(T); at += kCacheLineBytes) __builtin_prefetch(bytes + at);
  asm volatile("");  // GCC would otherwise remove a caller that only prefetches, as having no effect.
}

// For a large object whose first fields are the ones in use. It may be null.
inline void prefetch_start(const void* object) {
  if (object) prefetch(static_cast<const char*>(object), 2 * kCacheLineBytes);
}

}  // namespace snakepit
