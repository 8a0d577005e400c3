// Any number of durations in bounded memory, with percentiles that are never low and at most 1% high.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/base/time.hpp"

namespace snakepit::client::load {

struct Percentiles {
  double p50_ms = 0;
  double p95_ms = 0;
  double p99_ms = 0;
  double max_ms = 0;
};

class Histogram {
 public:
  // Negative durations count as zero.
  void add(Duration duration) {
    const auto micros = static_cast<std::uint32_t>(
        std::clamp<std::int64_t>(std::chrono::duration_cast<Micros>(duration).count(), 0, INT32_MAX));
    add_to_bucket(bucket_of(micros), 1);
    max_micros_ = std::max(max_micros_, micros);
  }
  void operator+=(const Histogram& other);

  bool empty() const { return count_ == 0; }
  std::optional<Percentiles> percentiles() const;

  // "MICROSECONDS:COUNT" for each bucket in use, rising and with spaces between. Reading it back loses
  // nothing.
  std::string text() const;
  // Throws std::invalid_argument.
  static Histogram from_text(const std::string& text);

 private:
  static constexpr int kPrecisionBits = 7;

  static std::size_t bucket_of(std::uint32_t micros) {
    const int shift = std::max(static_cast<int>(std::bit_width(micros)) - kPrecisionBits - 1, 0);
    return (shift << kPrecisionBits) + (micros >> shift);
  }
  void add_to_bucket(std::size_t bucket, std::uint64_t count) {
    if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
    buckets_[bucket] += count;
    count_ += count;
  }
  // The longest duration that it may hold.
  std::uint32_t top_of(std::size_t bucket) const;
  double percentile_ms(std::uint64_t percent) const;

  std::vector<std::uint64_t> buckets_;
  std::uint64_t count_ = 0;
  std::uint32_t max_micros_ = 0;
};

}  // namespace snakepit::client::load
