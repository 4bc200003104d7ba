// Chooses where players and enemies spawn, and moves players there and through gates.
#pragma once

#include "world/rules/context.hpp"

namespace cubes {

struct Spot {
  Land land = Land::meadows;
  Point at;
};

/// A random spot around `near`, within `radius` if possible, that is away from the gate and not in
/// a pit or on a tower. If none is found, a spot on the protected tiles of the camp or the arrival.
Spot open_spot(GameContext& context, Spot near, Fixed radius);

/// Half the side of a square that has room for every player. Grows with the number of players.
Fixed spawn_radius(const GameContext& context);

/// A spot around the camp, in an area that grows with the number of players.
Spot starting_spot(GameContext& context);

/// Teleports a player, and gives them spawn protection. Clients do not interpolate the move.
void warp(GameContext& context, EntityId id, Spot to);

/// If the player is alive and stands in a gate, moves them to the other land.
void use_gate(GameContext& context, EntityId id);

}  // namespace cubes
