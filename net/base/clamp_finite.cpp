// Validates floats from a peer. It is compiled with the library, so that a game's floating-point
// flags cannot remove the check.
#include <algorithm>
#include <bit>
#include <cstdint>

#include "tickwire/types.hpp"

namespace tickwire {
namespace {

// Tests the exponent bits, since a parent project's -ffast-math may apply to this file too.
template <typename Bits, typename Number>
Number clamp_if_finite(Number value, Number limit, Bits exponent) {
  if ((std::bit_cast<Bits>(value) & exponent) == exponent) {
    throw BadMessage{"a number that is not finite"};
  }
  return std::clamp(value, -limit, limit);
}

}  // namespace

float clamp_finite(float value, float limit) {
  return clamp_if_finite(value, limit, std::uint32_t{0xFF} << 23);
}

double clamp_finite(double value, double limit) {
  return clamp_if_finite(value, limit, std::uint64_t{0x7FF} << 52);
}

}  // namespace tickwire
