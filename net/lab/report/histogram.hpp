// A spread of any number of values, in bounded memory.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace tickwire::lab {

/// Takes values from 0 up. A percentile is the upper edge of its bucket, so it never flatters: it
/// is at most 0.2% or 0.001 too high. The maximum is exact.
class Histogram {
 public:
  void add(double value, std::uint64_t times = 1);
  void merge(const Histogram& other);

  /// The least value that `percent` of all are at or below.
  [[nodiscard]] std::optional<double> percentile(unsigned percent) const;
  [[nodiscard]] std::optional<double> max() const;

 private:
  std::vector<std::uint64_t> buckets_;
  std::uint64_t total_ = 0;
  double max_ = 0;
};

}  // namespace tickwire::lab
