// The project's one seeded random number generator. Unlike the distributions of <random>, it gives
// the same numbers with every compiler and standard library.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace tickwire {

/// SplitMix64's output function, which also serves as an integer hash.
constexpr std::uint64_t mix_bits(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

/// SplitMix64. Not for secrets. Never draw twice in the arguments of one call, because compilers
/// evaluate arguments in different orders.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_{seed} {}

  std::uint64_t next() {
    state_ += 0x9E3779B97F4A7C15;
    return mix_bits(state_);
  }

  /// Includes both ends. The bias is negligible for ranges far below 2^64.
  template <std::integral Min, std::integral Max>
  auto between(Min min, Max max) {
    using Result = std::common_type_t<Min, Max>;
    return min + static_cast<Result>(next() % static_cast<std::uint64_t>(max - min + 1));
  }

  /// From 0 to `count` - 1.
  int below(int count) { return between(0, count - 1); }
  bool one_in(int count) { return below(count) == 0; }
  int sign() { return one_in(2) ? 1 : -1; }

  /// At least 0 and below 1. 53 bits fit a double exactly, so no rounding mode can change it.
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  bool chance(double probability) { return probability > 0 && fraction() < probability; }
  /// As `chance`, for code that has no floating point.
  bool percent(int chance) { return below(100) < chance; }

 private:
  std::uint64_t state_;
};

}  // namespace tickwire
