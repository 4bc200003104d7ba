// The positions of the camp, the gates and the beacons, and the mission's current goal. Positions
// are computed from the Map, so the server and clients agree on them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace cubes {

/// A player whose centre is this close to a gate's centre is moved to the other land.
inline constexpr Fixed gate_radius = 5 * tile_side / 4;
/// A player this close to the beacon counts as standing at it.
inline constexpr Fixed beacon_radius = 4 * tile_side;

/// "the Meadows", "the Ashlands" or "the pitch".
std::string_view name_of(Land land);

/// The side of the part of the land that has ground, in tiles.
int size_of(const Map& map, Land land);

/// The centre of the Meadows, around which players start.
Tile camp_tile(const Map& map);
/// Each land has one gate.
Tile gate_tile(const Map& map, Land land);
/// Where players arrive in `land`: a few tiles from its gate, towards the centre.
Tile arrival_tile(const Map& map, Land land);
/// The beacon is in the Ashlands. Rounds cycle through `beacon_sites` positions.
Tile beacon_tile(const Map& map, int round);
inline constexpr int beacon_sites = 3;

/// The tiles around each landmark are protected: they are flat, and cannot be dug or raised.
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
bool is_protected(const Map& map, Land land, Tile tile);

/// The mission's goal for a player in `land`, with y = 0. Empty unless a round is in progress.
std::optional<Point> goal(const Map& map, const Status& status, Land land);

/// The player's current objective, as one line for the HUD.
std::string objective(const Map& map, const Status& status, const Player& player);

}  // namespace cubes
