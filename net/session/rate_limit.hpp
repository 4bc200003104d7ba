// A token bucket.
#pragma once

#include <algorithm>

#include "tickwire/types.hpp"

namespace tickwire {

class RateLimit {
 public:
  RateLimit(int burst, Duration interval) : burst_{burst}, interval_{interval} {}

  bool allow(Time now) {
    const Time full_again = std::max(full_at_, now) + interval_;
    if (full_again - now > burst_ * interval_) return false;
    full_at_ = full_again;
    return true;
  }

 private:
  int burst_;
  Duration interval_;
  Time full_at_ = Time::min();
};

}  // namespace tickwire
