// A sliding minimum or maximum in constant space.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "tickwire/types.hpp"

namespace tickwire {

/// Tracks the minimum or the maximum, as `Better` chooses, of the last one to two periods.
template <typename Value, typename Better>
class WindowedFilter {
 public:
  explicit WindowedFilter(Duration period) : period_{period} {}

  void add(Time now, Value value) {
    if (!since_) older_ = value;
    if (!since_ || now - *since_ >= period_) {
      if (since_) older_ = newer_;
      newer_ = value;
      since_ = now;
    }
    newer_ = std::min(newer_, value, Better{});
  }

  void reset() { since_.reset(); }
  [[nodiscard]] Value best() const { return std::min(older_, newer_, Better{}); }

 private:
  Duration period_;
  std::optional<Time> since_;
  Value older_{};
  Value newer_{};
};

}  // namespace tickwire
