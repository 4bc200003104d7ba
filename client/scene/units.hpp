// Converts between the game's fixed-point units and the scene's tiles and radians.
#pragma once

#include <cmath>
#include <glm/vec3.hpp>
#include <numbers>

#include "world/shared/geometry.hpp"

namespace client {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr glm::vec3 up{0, 1, 0};

constexpr float in_tiles(cubes::Fixed length) {
  return static_cast<float>(length) / cubes::tile_side;
}

inline glm::vec3 in_tiles(cubes::Point point) {
  return {in_tiles(point.x), in_tiles(point.y), in_tiles(point.z)};
}

constexpr float in_radians(cubes::Angle angle) {
  return static_cast<float>(angle) * pi / cubes::half_turn;
}

inline cubes::Angle to_angle(float radians) {
  return static_cast<cubes::Angle>(std::lround(radians / pi * cubes::half_turn));
}

constexpr int index_of(cubes::Land land) {
  return static_cast<int>(land);
}

}  // namespace client
