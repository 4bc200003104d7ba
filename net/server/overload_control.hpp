// Load shedding: lowers the snapshot rate of an overloaded server, so that its ticks stay on time.
#pragma once

#include <algorithm>
#include <cstdint>

#include "tickwire/types.hpp"

namespace tickwire {

class OverloadControl {
 public:
  OverloadControl(int full_rate, Time now)
      : full_rate_{full_rate}, rate_{full_rate}, last_ended_{now} {}

  void record_update(Time began, Time ended) {
    idle_ += std::min(began - last_ended_, max_counted_time);
    busy_ += std::min(ended - began, max_counted_time);
    last_ended_ = ended;
    if (idle_ + busy_ < period) return;

    const auto busy_percent = 100 * busy_ / (idle_ + busy_);
    if (busy_percent > overload_percent) {
      rate_ = std::max({rate_ * 3 / 4, full_rate_ / max_slowdown, 1});
    } else if (busy_percent < recovery_percent) {
      rate_ = std::min(rate_ + std::max(full_rate_ / 10, 1), full_rate_);
    }
    idle_ = busy_ = {};
    if (snapshots_ > 0) measured_rate_ = (snapshots_ * second + interval_sum_ / 2) / interval_sum_;
    snapshots_ = 0;
    interval_sum_ = {};
  }

  /// Records a snapshot sent to a client, `interval` after that client's previous one.
  void record_snapshot(Duration interval) {
    ++snapshots_;
    interval_sum_ += interval;
  }

  /// The rate that clients really get. It is below the target if slow ticks run too seldom.
  [[nodiscard]] int snapshots_per_second() const {
    return rate_ == full_rate_ ? rate_ : std::min(rate_, measured_rate_);
  }

  /// Whether a client's next snapshot is due. Both arguments count full-rate snapshot intervals by
  /// the clock, so dropped ticks count as time waited.
  [[nodiscard]] bool allows(std::int64_t last_sent, std::int64_t now) const {
    return rate_ == full_rate_ || now * rate_ / full_rate_ > last_sent * rate_ / full_rate_;
  }

 private:
  static constexpr Duration second = std::chrono::seconds{1};
  static constexpr Duration period = std::chrono::milliseconds{500};
  // Caps each measurement, so that a suspended process does not look overloaded.
  static constexpr Duration max_counted_time = std::chrono::milliseconds{100};
  static constexpr int overload_percent = 92;
  static constexpr int recovery_percent = 80;
  static constexpr int max_slowdown = 5;

  int full_rate_;
  int rate_;
  Time last_ended_;
  Duration idle_{};
  Duration busy_{};
  int measured_rate_ = full_rate_;
  std::int64_t snapshots_ = 0;
  Duration interval_sum_{};
};

}  // namespace tickwire
