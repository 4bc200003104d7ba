// The fractions by which predicted states are blended for drawing.
#pragma once

#include <algorithm>
#include <cstdint>

#include "tickwire/types.hpp"

namespace tickwire {

inline Fraction fraction_of(Duration part, Duration whole) {
  const Duration clamped = std::clamp(part, Duration{}, whole);
  return {static_cast<std::int32_t>(clamped * Fraction::whole / whole)};
}

inline Fraction smoothstep(Fraction linear) {
  const std::int64_t t = linear.parts;
  constexpr std::int64_t whole = Fraction::whole;
  return {static_cast<std::int32_t>(t * t * (3 * whole - 2 * t) / (whole * whole))};
}

}  // namespace tickwire
