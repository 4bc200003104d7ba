// Percentiles of any number of values, in bounded memory.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace tickwire::lab {

/// For values from 0 up. A percentile is the upper edge of its bucket, so it is never too low, and
/// at most 0.2% or 0.001 too high. The maximum is exact.
class Histogram {
 public:
  void add(double value, std::uint64_t times = 1);
  void merge(const Histogram& other);

  /// The smallest value that is at least as large as `percent` of all values.
  [[nodiscard]] std::optional<double> percentile(double percent) const;
  [[nodiscard]] std::optional<double> max() const;

 private:
  std::vector<std::uint64_t> buckets_;
  std::uint64_t total_ = 0;
  double max_ = 0;
};

}  // namespace tickwire::lab
