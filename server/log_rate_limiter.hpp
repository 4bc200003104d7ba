// A token bucket that limits how many log lines of one kind players can cause.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace hosting {

class LogRateLimiter {
 public:
  /// The bucket is large enough for every player to join and leave at once.
  explicit LogRateLimiter(int max_players)
      : capacity_{200 + 2 * max_players},
        tokens_per_second_{2 + max_players / 100},
        tokens_{capacity_} {}

  [[nodiscard]] bool try_acquire() {
    if (tokens_ == 0) {
      ++suppressed_;
      return false;
    }
    --tokens_;
    return true;
  }

  /// Call once a second.
  void refill() { tokens_ = std::min(tokens_ + tokens_per_second_, capacity_); }
  [[nodiscard]] std::uint64_t take_suppressed_count() { return std::exchange(suppressed_, 0); }

 private:
  int capacity_;
  int tokens_per_second_;
  int tokens_;
  std::uint64_t suppressed_ = 0;
};

}  // namespace hosting
