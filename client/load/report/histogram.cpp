#include "client/load/report/histogram.hpp"

#include <fmt/format.h>

#include <sstream>
#include <stdexcept>
#include <utility>

namespace snakepit::client::load {

void Histogram::operator+=(const Histogram& other) {
  for (std::size_t bucket = other.buckets_.size(); bucket-- > 0;)
    add_to_bucket(bucket, other.buckets_[bucket]);
  max_micros_ = std::max(max_micros_, other.max_micros_);
}

std::optional<Percentiles> Histogram::percentiles() const {
  if (empty()) return std::nullopt;
  return Percentiles{percentile_ms(50), percentile_ms(95), percentile_ms(99), max_micros_ / 1000.0};
}

std::string Histogram::text() const {
  std::string text;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    if (buckets_[bucket] > 0)
      text += fmt::format("{}{}:{}", text.empty() ? "" : " ", top_of(bucket), buckets_[bucket]);
  }
  return text;
}

Histogram Histogram::from_text(const std::string& text) {
  constexpr std::int64_t kMostInABucket = std::int64_t{1} << 40;
  Histogram histogram;
  for (std::istringstream words(text); (words >> std::ws).good();) {
    std::int32_t micros = 0;
    std::int64_t count = 0;
    if (char colon = 0; !(words >> micros >> colon >> count) || colon != ':' || micros < 0 || count < 1 ||
                        count > kMostInABucket ||
                        (!histogram.empty() && std::cmp_less_equal(micros, histogram.max_micros_))) {
      throw std::invalid_argument("a histogram is damaged");
    }
    histogram.add_to_bucket(bucket_of(histogram.max_micros_ = micros), count);
  }
  return histogram;
}

std::uint32_t Histogram::top_of(std::size_t bucket) const {
  const int shift = std::max(static_cast<int>(bucket >> kPrecisionBits) - 1, 0);
  return std::min((static_cast<std::uint32_t>(bucket - (shift << kPrecisionBits) + 1) << shift) - 1,
                  max_micros_);
}

double Histogram::percentile_ms(std::uint64_t percent) const {
  const std::uint64_t rank = (count_ * percent + 99) / 100;
  std::size_t bucket = 0;
  for (std::uint64_t seen = buckets_[0]; seen < rank;) seen += buckets_[++bucket];
  return top_of(bucket) / 1000.0;
}

}  // namespace snakepit::client::load
