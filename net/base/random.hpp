// Seeded random numbers that are the same with every compiler and standard library.
#pragma once

#include <cstdint>

namespace tickwire {

/// SplitMix64. Not for secrets.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_{seed} {}

  std::uint64_t roll() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t bits = state_;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// Both ends included. The bias is negligible for ranges far below 2^64.
  std::int64_t between(std::int64_t least, std::int64_t most) {
    return least + static_cast<std::int64_t>(roll() % static_cast<std::uint64_t>(most - least + 1));
  }

  /// 53 bits fit a double exactly, so no rounding mode can change the answer.
  bool chance(double probability) {
    return probability > 0 && static_cast<double>(roll() >> 11) * 0x1p-53 < probability;
  }

 private:
  std::uint64_t state_;
};

}  // namespace tickwire
