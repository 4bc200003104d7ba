// Seeded random numbers that are the same everywhere, which <random>'s distributions are not.
#pragma once

#include <cstdint>

#include "world/shared/geometry.hpp"

namespace cubes {

/// SplitMix64's finaliser.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

/// Never roll twice among one call's arguments: compilers evaluate those in different orders.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_{scramble(seed)} {}

  /// From 0 to `count` - 1.
  int below(int count) {
    state_ += 0x9E3779B97F4A7C15;
    return static_cast<int>(scramble(state_) % static_cast<std::uint64_t>(count));
  }

  bool percent(int chance) { return below(100) < chance; }
  Angle angle() { return static_cast<Angle>(below(65536)); }

  /// Anywhere in the square that reaches so far from `middle`.
  Point around(Point middle, Fixed reach) {
    middle.x += below(2 * reach + 1) - reach;
    middle.z += below(2 * reach + 1) - reach;
    return middle;
  }

 private:
  std::uint64_t state_;
};

}  // namespace cubes
