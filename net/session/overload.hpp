// Lowers the snapshot rate of a server that has too much to do, so that its world keeps time.
#pragma once

#include <algorithm>
#include <cstdint>

#include "tickwire/types.hpp"

namespace tickwire {

class Overload {
 public:
  Overload(int full_rate, Time now) : full_rate_{full_rate}, rate_{full_rate}, last_ended_{now} {}

  void note_update(Time began, Time ended) {
    idle_ += std::min(began - last_ended_, longest_counted);
    busy_ += std::min(ended - began, longest_counted);
    last_ended_ = ended;
    if (idle_ + busy_ < period) return;

    const auto busy_percent = 100 * busy_ / (idle_ + busy_);
    if (busy_percent > too_busy_percent) {
      rate_ = std::max({rate_ * 3 / 4, full_rate_ / greatest_slowdown, 1});
    } else if (busy_percent < has_room_percent) {
      rate_ = std::min(rate_ + std::max(full_rate_ / 10, 1), full_rate_);
    }
    idle_ = busy_ = {};
  }

  [[nodiscard]] int snapshots_per_second() const { return rate_; }

  /// Whether to send the snapshot of that number. Those that go are evenly spaced.
  [[nodiscard]] bool allows(std::int64_t snapshot) const {
    return snapshot * rate_ % full_rate_ < rate_;
  }

 private:
  static constexpr Duration period = std::chrono::milliseconds{500};
  // A stopped process is not a busy one.
  static constexpr Duration longest_counted = std::chrono::milliseconds{100};
  static constexpr int too_busy_percent = 92;
  static constexpr int has_room_percent = 80;
  static constexpr int greatest_slowdown = 5;

  int full_rate_;
  int rate_;
  Time last_ended_;
  Duration idle_{};
  Duration busy_{};
};

}  // namespace tickwire
