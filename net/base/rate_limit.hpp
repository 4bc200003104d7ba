// A token bucket.
#pragma once

#include <algorithm>

#include "tickwire/types.hpp"

namespace tickwire {

class RateLimit {
 public:
  RateLimit(int burst, Duration interval) : burst_{burst}, interval_{interval} {}

  /// Succeeds if there is at least one token. A higher `cost` may overdraw the bucket, which delays
  /// the next success.
  bool allow(Time now, int cost = 1) {
    if (wait(now) > Duration{}) return false;
    full_at_ = std::max(full_at_, now) + cost * interval_;
    return true;
  }

  /// The time until `allow` would succeed.
  [[nodiscard]] Duration wait(Time now) const {
    return std::max(std::max(full_at_, now) - now - (burst_ - 1) * interval_, Duration{});
  }

  /// Whether the bucket has refilled completely.
  [[nodiscard]] bool full(Time now) const { return full_at_ <= now; }

 private:
  int burst_;
  Duration interval_;
  Time full_at_ = Time::min();
};

}  // namespace tickwire
