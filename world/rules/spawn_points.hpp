// Where players and enemies appear.
#pragma once

#include "world/rules/context.hpp"

namespace cubes {

struct Spot {
  Land land = Land::meadows;
  Point at;
};

/// On open ground within `radius` of `near`: clear of the gate, and not in a pit or on a tower. If
/// diggers have left no such ground, on the paving where that land starts.
Spot open_spot(GameContext& context, Spot near, Fixed radius);

/// Half the side of a square with room for every player: it grows with their number.
Fixed spawn_radius(const GameContext& context);

/// Around the camp, over an area that grows with the number of players.
Spot starting_spot(GameContext& context);

/// Puts a player there at once, with no blending on any screen.
void warp(GameContext& context, EntityId id, Spot to);

/// Takes a living player who has stepped into a gate to the other land.
void use_gate(GameContext& context, EntityId id);

}  // namespace cubes
