// The square areas around landmarks whose tiles cannot be dug or raised.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "world/shared/landmarks.hpp"

namespace cubes {

struct ProtectedArea {
  Land land = Land::meadows;
  Tile centre;
  /// Tiles from the centre to each side.
  int radius = 0;

  /// In tiles, with a diagonal step counted as one. 0 inside the area.
  [[nodiscard]] int distance_to(Tile tile) const {
    return std::max(
        {0, std::abs(tile.x - centre.x) - radius, std::abs(tile.z - centre.z) - radius});
  }
};

/// The areas of the camp, of both gates with their arrival tiles, and of the beacons.
std::array<ProtectedArea, 3 + beacon_sites> protected_areas(const Map& map);

}  // namespace cubes
