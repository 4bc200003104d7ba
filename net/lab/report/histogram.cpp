#include "net/lab/report/histogram.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tickwire::lab {
namespace {

constexpr double steps_per_unit = 1000;
constexpr double max_steps = 1e18;

// Buckets are log-linear, like floats: each power of two is split into 2^precision_bits of them.
constexpr unsigned precision_bits = 9;
constexpr std::uint64_t buckets_per_doubling = 1U << precision_bits;

std::size_t bucket_of(double value) {
  const auto steps =
      static_cast<std::uint64_t>(std::min(std::ceil(value * steps_per_unit), max_steps));
  const unsigned shift = std::bit_width(steps >> (precision_bits + 1));
  return shift * buckets_per_doubling + (steps >> shift);
}

double upper_edge(std::size_t bucket) {
  const std::uint64_t shift = std::max<std::uint64_t>(bucket / buckets_per_doubling, 1) - 1;
  const std::uint64_t leading = bucket - shift * buckets_per_doubling;
  return static_cast<double>(((leading + 1) << shift) - 1) / steps_per_unit;
}

}  // namespace

void Histogram::add(double value, std::uint64_t times) {
  if (times == 0) return;
  // The order of the arguments makes NaN become 0 too.
  value = std::max(0.0, value);

  const std::size_t bucket = bucket_of(value);
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
  buckets_[bucket] += times;
  total_ += times;
  max_ = std::max(max_, value);
}

void Histogram::merge(const Histogram& other) {
  buckets_.resize(std::max(buckets_.size(), other.buckets_.size()));
  for (std::size_t i = 0; i < other.buckets_.size(); ++i) buckets_[i] += other.buckets_[i];
  total_ += other.total_;
  max_ = std::max(max_, other.max_);
}

std::optional<double> Histogram::percentile(double percent) const {
  std::uint64_t seen = 0;
  for (std::size_t i = 0; i < buckets_.size(); ++i) {
    seen += buckets_[i];
    if (static_cast<double>(seen * 100) >= static_cast<double>(total_) * percent)
      return std::min(upper_edge(i), max_);
  }
  return std::nullopt;
}

std::optional<double> Histogram::max() const {
  if (total_ == 0) return std::nullopt;
  return max_;
}

}  // namespace tickwire::lab
