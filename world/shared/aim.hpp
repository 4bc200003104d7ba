// What a shot or a swing hits. The server asks this of the entities as the attacker saw them, so
// a client that asks it of its own view gets the same answer.
//
// Both happen at the end of `move`: from the place that it left the player in, towards `facing`.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/shared/ground.hpp"

namespace cubes {

inline constexpr Fixed shot_range = 18 * tile_side;
/// From the attacker's middle to the near side of the target.
inline constexpr Fixed swing_range = 7 * tile_side / 4;

/// Whether a player's attacks can hurt it: a living enemy, or a living player in sandbox mode.
bool is_target(const Entity& entity, Mode mode);

struct Shot {
  Point from;
  /// In its victim, in the ground, or at the end of its range.
  Point to;
  std::optional<EntityId> victim;
};

/// A shot arrives at once. Players aim only left and right: it finds its target's height itself.
/// `others` may hold entities of either land, and the attacker, whose id is `attacker.id`.
Shot trace_shot(const Ground& ground, const Sighting& attacker, std::span<const Sighting> others,
                Mode mode);

/// A swing hits every target in reach within the half circle ahead.
std::vector<EntityId> trace_swing(const Ground& ground, const Sighting& attacker,
                                  std::span<const Sighting> others, Mode mode);

}  // namespace cubes
