// Where things stand. All follows from the Map, so both sides know it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace cubes {

/// A player whose middle comes this near to a gate's is taken to the other land.
inline constexpr Fixed gate_radius = 5 * tile_side / 4;
/// A player this near to the beacon stands there.
inline constexpr Fixed beacon_radius = 4 * tile_side;

/// "the Meadows" or "the Ashlands".
std::string_view name_of(Land land);

/// The middle of the Meadows, around which players start.
Tile camp_tile(const Map& map);
/// Each land has one gate.
Tile gate_tile(const Map& map, Land land);
/// Where one comes out in `land`: beyond its gate, towards the middle.
Tile arrival_tile(const Map& map, Land land);
/// In the Ashlands. Rounds take turns among `beacon_sites` places.
Tile beacon_tile(const Map& map, int round);
inline constexpr int beacon_sites = 3;

/// The ground around each of those is paved: level, and never to be dug or raised.
bool is_paved(const Map& map, Land land, Tile tile);

/// Where the mission wants a player in `land` to go, at height 0. Empty when there is no such
/// place.
std::optional<Point> goal(const Map& map, const Status& status, Land land);

/// What to do now, as one line for the HUD.
std::string objective(const Map& map, const Status& status, const Player& player);

}  // namespace cubes
