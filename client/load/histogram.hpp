// Any number of durations in fixed memory, with percentiles that are never low and at most 1% high.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "common/protocol/basics.hpp"

namespace snakepit::client::load {

struct Percentiles {
  double p50_ms = 0;
  double p99_ms = 0;
  double max_ms = 0;
};

class Histogram {
 public:
  // Negative durations count as zero.
  void add(Duration duration) {
    const auto micros = static_cast<std::uint32_t>(
        std::clamp<std::int64_t>(std::chrono::duration_cast<Micros>(duration).count(), 0, INT32_MAX));
    const int shift = std::max(static_cast<int>(std::bit_width(micros)) - kPrecisionBits - 1, 0);
    ++buckets_[(shift << kPrecisionBits) + (micros >> shift)];
    ++count_;
    max_micros_ = std::max(max_micros_, micros);
  }

  void operator+=(const Histogram& other) {
    for (std::size_t i = 0; i < buckets_.size(); ++i) buckets_[i] += other.buckets_[i];
    count_ += other.count_;
    max_micros_ = std::max(max_micros_, other.max_micros_);
  }

  bool empty() const { return count_ == 0; }
  // All 0 if it is empty.
  Percentiles percentiles() const { return {percentile_ms(50), percentile_ms(99), max_micros_ / 1000.0}; }

 private:
  static constexpr int kPrecisionBits = 7;

  double percentile_ms(std::uint64_t percent) const {
    const std::uint64_t rank = (count_ * percent + 99) / 100;
    int index = 0;
    for (std::uint64_t seen = buckets_[0]; seen < rank;) seen += buckets_[++index];
    const int shift = std::max((index >> kPrecisionBits) - 1, 0);
    const auto top = (static_cast<std::uint32_t>(index - (shift << kPrecisionBits) + 1) << shift) - 1;
    return std::min(top, max_micros_) / 1000.0;
  }

  std::array<std::uint64_t, (32 - kPrecisionBits) << kPrecisionBits> buckets_{};
  std::uint64_t count_ = 0;
  std::uint32_t max_micros_ = 0;
};

}  // namespace snakepit::client::load
