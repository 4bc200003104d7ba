// Ticks, and the counters that wrap on the wire.
#pragma once

#include <cstdint>
#include <type_traits>

#include "tickwire/types.hpp"

namespace tickwire {

/// Commands count from 1 in each session.
using CommandNumber = std::int64_t;

/// A point in server time, in sixteenths of a tick.
using ViewTime = std::int64_t;
inline constexpr ViewTime view_time_per_tick = 16;

inline double in_seconds(Duration length) {
  return std::chrono::duration<double>{length}.count();
}

inline double in_ms(Duration length) {
  return std::chrono::duration<double, std::milli>{length}.count();
}

/// Converts between ticks and time exactly, so that rounding never adds up to drift.
class TickRate {
 public:
  explicit constexpr TickRate(int per_second) : per_second_{per_second} {}

  [[nodiscard]] constexpr int per_second() const { return per_second_; }

  /// The first whole nanosecond at which that many ticks have passed.
  [[nodiscard]] constexpr Duration span(Tick ticks) const {
    return Duration{ticks / per_second_ * second +
                    (ticks % per_second_ * second + per_second_ - 1) / per_second_};
  }

  [[nodiscard]] constexpr Tick whole_ticks(Duration length) const {
    return length.count() / second * per_second_ + length.count() % second * per_second_ / second;
  }

  [[nodiscard]] double ticks(Duration length) const { return in_seconds(length) * per_second_; }

 private:
  static constexpr std::int64_t second = 1'000'000'000;

  int per_second_;
};

/// The value with these low bits that is nearest to `near`.
template <typename Wrapped>
constexpr std::int64_t unwrap(Wrapped wrapped, std::int64_t near) {
  static_assert(std::is_unsigned_v<Wrapped>);
  return near + static_cast<std::make_signed_t<Wrapped>>(wrapped - static_cast<Wrapped>(near));
}

}  // namespace tickwire
