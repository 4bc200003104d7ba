// Lengths, angles and positions. All are integers, so every compiler computes the same world.
#pragma once

#include <compare>
#include <cstdint>

namespace cubes {

/// A length, in 1/960 of a tile, so that walking speed is a whole number of units per tick.
using Fixed = std::int32_t;

inline constexpr Fixed tile_side = 960;
inline constexpr Fixed level_height = tile_side / 2;

/// A tile's height, in levels.
using Height = int;
inline constexpr Height max_height = 15;

/// In 1/65536 of a turn. 0 points along x, and a quarter turn along z.
using Angle = std::uint16_t;
inline constexpr Angle quarter_turn = 16384;
inline constexpr Angle eighth_turn = 8192;
inline constexpr Angle half_turn = 32768;

enum class Land : std::uint8_t { meadows, ashlands, pitch };

struct Tile {
  int x = 0;
  int z = 0;

  friend auto operator<=>(const Tile&, const Tile&) = default;
};

/// A position measured from a land's corner. y points up.
struct Point {
  Fixed x = 0;
  Fixed y = 0;
  Fixed z = 0;

  friend bool operator==(const Point&, const Point&) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

constexpr int floor_divide(int value, int by) {
  return (value >= 0 ? value : value - by + 1) / by;
}

constexpr Tile tile_at(Point point) {
  return {floor_divide(point.x, tile_side), floor_divide(point.z, tile_side)};
}

/// The result's y is 0.
constexpr Point centre_of(Tile tile) {
  return {tile.x * tile_side + tile_side / 2, 0, tile.z * tile_side + tile_side / 2};
}

/// The signed angle of the shorter turn from `from` to `to`.
constexpr int turn_between(Angle from, Angle to) {
  return static_cast<std::int16_t>(to - from);
}

/// The horizontal vector of `length` that points towards `angle`.
Point along(Angle angle, Fixed length);

/// Multiplies by a fraction, and rounds towards zero.
constexpr Point scaled(Point vector, int numerator, int denominator = 1) {
  return {vector.x * numerator / denominator, vector.y * numerator / denominator,
          vector.z * numerator / denominator};
}

/// The horizontal vector of `length` in the direction of `vector`, or along x if it has none.
Point with_length(Point vector, Fixed length);
/// How far `vector` reaches in a horizontal direction, which defaults to x as above.
Fixed component(Point vector, Point direction);

/// These three work in the horizontal plane, and ignore y.
Angle bearing(Point from, Point to);
Fixed distance(Point a, Point b);
constexpr bool within(Point a, Point b, Fixed range) {
  const std::int64_t dx = a.x - b.x;
  const std::int64_t dz = a.z - b.z;
  return dx * dx + dz * dz <= std::int64_t{range} * range;
}

}  // namespace cubes
