// The squares of ground that nobody can change.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "world/shared/landmarks.hpp"

namespace cubes {

struct Paving {
  Land land = Land::meadows;
  Tile middle;
  /// Tiles from the middle to each side.
  int reach = 0;

  /// In tiles, with a diagonal step counted as one. 0 on the paving.
  [[nodiscard]] int gap_to(Tile tile) const {
    return std::max({0, std::abs(tile.x - middle.x) - reach, std::abs(tile.z - middle.z) - reach});
  }
};

/// The camp, both gates with their arrivals, and the beacons.
std::array<Paving, 3 + beacon_sites> pavings(const Map& map);

}  // namespace cubes
