// How many log lines of one kind players can cause.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

namespace hosting {

class LineBudget {
 public:
  /// Enough for a whole server to come and go at once.
  explicit LineBudget(int max_players)
      : most_{200 + 2 * max_players}, each_second_{2 + max_players / 100}, left_{most_} {}

  [[nodiscard]] bool spend() {
    if (left_ == 0) {
      ++refused_;
      return false;
    }
    --left_;
    return true;
  }

  void second_passed() { left_ = std::min(left_ + each_second_, most_); }
  [[nodiscard]] std::uint64_t take_refused() { return std::exchange(refused_, 0); }

 private:
  int most_;
  int each_second_;
  int left_;
  std::uint64_t refused_ = 0;
};

}  // namespace hosting
