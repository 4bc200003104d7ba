// The field rules of fields.hpp, and the conversion of one number, boolean or enum.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>

#include "tickwire/types.hpp"

namespace tickwire::detail {

/// For a static_assert that fails only if its branch is instantiated.
template <typename...>
inline constexpr bool never = false;

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_field(const char* fault,
                                                                const char* name) {
  throw BadMessage{std::string{fault} + " in '" + name + "'"};
}

/// Converts between a member's type and a field's. An integer that does not fit is clamped.
template <typename To, typename From>
constexpr To convert_scalar(From value) {
  if constexpr (std::is_same_v<To, From>) {
    return value;
  } else if constexpr (std::is_enum_v<From>) {
    return convert_scalar<To>(static_cast<std::underlying_type_t<From>>(value));
  } else if constexpr (std::is_enum_v<To>) {
    return static_cast<To>(convert_scalar<std::underlying_type_t<To>>(value));
  } else if constexpr (std::is_same_v<To, bool> || std::is_same_v<From, bool>) {
    static_assert(never<To>, "a bool member needs a Bool field, and a Bool field a bool member");
    return {};
  } else if constexpr (std::is_floating_point_v<To> && std::is_floating_point_v<From>) {
    constexpr auto limit =
        std::min<double>(std::numeric_limits<To>::max(), std::numeric_limits<From>::max());
    return static_cast<To>(std::clamp<double>(value, -limit, limit));
  } else if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
    if (std::cmp_less(+value, +std::numeric_limits<To>::min()))
      return std::numeric_limits<To>::min();
    if (std::cmp_greater(+value, +std::numeric_limits<To>::max()))
      return std::numeric_limits<To>::max();
    return static_cast<To>(value);
  } else {
    static_assert(
        never<To>,
        "an integer and a float are mixed: a float member in an integer field needs the "
        "rule quantised(), and an integer member needs an integer field and integer bounds");
    return {};
  }
}

/// Converts a rule's argument to the member's type. A float member may have integer bounds.
template <typename T, typename Bound>
constexpr T convert_bound(Bound bound) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(bound);
  } else {
    return convert_scalar<T>(bound);
  }
}

// A rule says which members it `suits`. It either has a `check` that `read` applies to the member,
// or replaces the conversion with `from_wire` and `to_wire`, or is a marker for a text or a list.

template <typename Min, typename Max>
struct Clamped {
  template <typename T>
  static constexpr bool suits = Scalar<T>;

  template <typename T>
  [[gnu::always_inline]] void check(T& value, const char* /*name*/) const {
    value = std::clamp(value, convert_bound<T>(min), convert_bound<T>(max));
  }

  Min min;
  Max max;
};

template <typename Min, typename Max>
struct InRange {
  template <typename T>
  static constexpr bool suits = Scalar<T>;

  template <typename T>
  [[gnu::always_inline]] void check(const T& value, const char* name) const {
    if (value >= convert_bound<T>(min) && value <= convert_bound<T>(max)) return;
    if (fault != nullptr) throw BadMessage{fault};
    refuse_field("a value out of range", name);
  }

  Min min;
  Max max;
  const char* fault;
};

template <typename Rule>
inline constexpr bool is_in_range = false;
template <typename Min, typename Max>
inline constexpr bool is_in_range<InRange<Min, Max>> = true;

struct MaxLength {
  template <typename T>
  static constexpr bool suits = std::is_same_v<T, std::string>;

  void check(const std::string& text, const char* name) const {
    if (text.size() > limit) refuse_field("too much text", name);
  }

  std::size_t limit;
};

struct MaxItems {
  std::size_t limit;
};

struct OmitEmpty {};

/// `value * multiplier / divisor`, rounded to the nearest integer, with halves away from zero.
template <typename T, typename Multiplier, typename Divisor>
[[gnu::always_inline]] inline std::int64_t scale_to_integer(T value, Multiplier multiplier,
                                                            Divisor divisor) {
  if constexpr (std::is_floating_point_v<T>) {
    constexpr T limit = 0x1p62;
    const T scaled = value * static_cast<T>(multiplier) / static_cast<T>(divisor);
    return std::llround(std::clamp(scaled, -limit, limit));
  } else {
    static_assert(std::is_integral_v<Multiplier> && std::is_integral_v<Divisor>,
                  "to quantise an integer member, give the rule integers");
    static_assert(sizeof(T) <= 4, "a quantised integer has at most 32 bits, and so has its field");
    const std::int64_t product = std::int64_t{value} * static_cast<std::int64_t>(multiplier);
    const auto whole = static_cast<std::int64_t>(divisor);
    return (product + (product < 0 ? -whole : whole) / 2) / whole;
  }
}

template <typename T, typename Wire, typename Multiplier, typename Divisor>
[[gnu::always_inline]] inline T scale_from_integer(Wire value, Multiplier multiplier,
                                                   Divisor divisor) {
  static_assert(std::is_integral_v<Wire> && !std::is_same_v<Wire, bool>,
                "a quantised member needs an integer field");
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(value) * static_cast<T>(multiplier) / static_cast<T>(divisor);
  } else {
    return convert_scalar<T>(scale_to_integer(value, multiplier, divisor));
  }
}

struct Conversion {
  template <typename T>
  static constexpr bool suits = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;
};

template <typename Steps, typename Per>
struct Quantised : Conversion {
  constexpr Quantised(Steps step_count, Per units) : steps{step_count}, per{units} {}

  template <typename T, typename Wire>
  [[nodiscard, gnu::always_inline]] T from_wire(Wire wire) const {
    return scale_from_integer<T>(wire, per, steps);
  }
  template <typename Wire, typename T>
  [[nodiscard, gnu::always_inline]] Wire to_wire(T value) const {
    return convert_scalar<Wire>(scale_to_integer(value, steps, per));
  }

  Steps steps;
  Per per;
};

template <typename Number>
struct QuantisedAngle : Conversion {
  constexpr explicit QuantisedAngle(Number turn) : full_turn{turn} {}

  template <typename T, typename Wire>
  [[nodiscard, gnu::always_inline]] T from_wire(Wire wire) const {
    static_assert(sizeof(Wire) <= 2, "quantised_angle() needs a field of 8 or 16 bits");
    return scale_from_integer<T>(wire, full_turn, 1 << 8 * sizeof(Wire));
  }
  template <typename Wire, typename T>
  [[nodiscard, gnu::always_inline]] Wire to_wire(T value) const {
    return static_cast<Wire>(scale_to_integer(value, 1 << 8 * sizeof(Wire), full_turn));
  }

  Number full_turn;
};

/// The check of `clamp_finite`, without the cost of a call.
template <std::floating_point T>
[[gnu::always_inline]] inline void require_finite(T value) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  constexpr Bits exponent = (~Bits{} >> 1) & (~Bits{} << (std::numeric_limits<T>::digits - 1));

  // Volatile, so that -ffast-math cannot assume that these are the bits of a finite number.
  const volatile auto bits = std::bit_cast<Bits>(value);
  if ((bits & exponent) == exponent) throw BadMessage{"a number that is not finite"};
}

/// The conversion of a field that has no rule to replace it.
struct PlainConversion {
  template <typename T, typename Wire>
  [[nodiscard, gnu::always_inline]] T from_wire(Wire wire) const {
    if constexpr (std::is_floating_point_v<Wire>) require_finite(wire);
    return convert_scalar<T>(wire);
  }
  template <typename Wire, typename T>
  [[nodiscard]] Wire to_wire(T value) const {
    return convert_scalar<Wire>(value);
  }
};

constexpr PlainConversion conversion_among() {
  return {};
}

template <typename Rule, typename... Rest>
constexpr auto conversion_among(const Rule& rule, const Rest&... rest) {
  if constexpr (std::derived_from<Rule, Conversion>) {
    static_assert(!(std::derived_from<Rest, Conversion> || ...), "a field is quantised twice");
    return rule;
  } else {
    return conversion_among(rest...);
  }
}

template <typename Rule>
concept ListRule = std::same_as<Rule, MaxItems> || std::same_as<Rule, OmitEmpty>;

/// Applies one rule to a scalar or a text that has been read.
template <typename T, typename Rule>
[[gnu::always_inline]] inline void apply_rule(T& value, const char* name, const Rule& rule) {
  if constexpr (requires { Rule::template suits<T>; }) {
    static_assert(Rule::template suits<T>, "this rule does not apply to a member of this type");
    if constexpr (requires { rule.check(value, name); }) rule.check(value, name);
  } else if constexpr (!ListRule<Rule>) {
    static_assert(std::is_invocable_r_v<T, const Rule&, T>,
                  "a rule must come from tickwire/fields.hpp, or be a function from the member's "
                  "type to itself");
    value = rule(std::move(value));
  }
}

}  // namespace tickwire::detail
