#include "world/shared/geometry.hpp"

#include <bit>
#include <cstdlib>

namespace cubes {
namespace {

constexpr int fraction_bits = 30;
constexpr std::int64_t fixed_one = std::int64_t{1} << fraction_bits;

// The sine of an angle from 0 to a quarter turn, by Taylor series up to the ninth power. Accurate
// to 4 parts in a million.
std::int64_t quarter_sine(int angle) {
  constexpr std::int64_t half_pi = 1686629713;
  const std::int64_t x = half_pi * angle / quarter_turn;
  const std::int64_t squared = x * x >> fraction_bits;

  std::int64_t sum = fixed_one - squared / 72;
  sum = fixed_one - (squared * sum >> fraction_bits) / 42;
  sum = fixed_one - (squared * sum >> fraction_bits) / 20;
  sum = fixed_one - (squared * sum >> fraction_bits) / 6;
  return x * sum >> fraction_bits;
}

Fixed times_sine(Fixed length, Angle angle) {
  const int in_half = angle % half_turn;
  const std::int64_t sine = quarter_sine(in_half <= quarter_turn ? in_half : half_turn - in_half);
  const auto size = static_cast<Fixed>((sine * length + fixed_one / 2) >> fraction_bits);
  return angle < half_turn ? size : -size;
}

}  // namespace

Point along(Angle angle, Fixed length) {
  return {times_sine(length, angle + quarter_turn), 0, times_sine(length, angle)};
}

Point with_length(Point vector, Fixed length) {
  const std::int64_t now = distance(vector, {});
  if (now == 0) return {.x = length};
  return {static_cast<Fixed>(std::int64_t{vector.x} * length / now), 0,
          static_cast<Fixed>(std::int64_t{vector.z} * length / now)};
}

Fixed component(Point vector, Point direction) {
  const std::int64_t length = distance(direction, {});
  if (length == 0) return vector.x;
  return static_cast<Fixed>(
      (std::int64_t{vector.x} * direction.x + std::int64_t{vector.z} * direction.z) / length);
}

Angle bearing(Point from, Point to) {
  const std::int64_t dx = std::abs(to.x - from.x);
  const std::int64_t dz = std::abs(to.z - from.z);
  if (dx == 0 && dz == 0) return 0;

  // The largest angle of the first quadrant whose tangent is at most dz / dx.
  int angle = 0;
  for (int bit = quarter_turn; bit > 0; bit /= 2) {
    const int next = angle + bit;
    if (next <= quarter_turn && quarter_sine(next) * dx <= quarter_sine(quarter_turn - next) * dz) {
      angle = next;
    }
  }

  if (to.x < from.x) angle = half_turn - angle;
  return static_cast<Angle>(to.z < from.z ? -angle : angle);
}

Fixed distance(Point a, Point b) {
  const std::int64_t dx = a.x - b.x;
  const std::int64_t dz = a.z - b.z;
  const auto squared = static_cast<std::uint64_t>(dx * dx + dz * dz);

  std::uint64_t root = 0;
  for (std::uint64_t bit = std::uint64_t{1} << std::bit_width(squared) / 2; bit > 0; bit /= 2) {
    if ((root + bit) * (root + bit) <= squared) root += bit;
  }
  return static_cast<Fixed>(root);
}

}  // namespace cubes
