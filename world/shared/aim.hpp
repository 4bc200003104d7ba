// Hit detection for shots and swings. The server runs it on the entities as the attacker saw them,
// so a client that runs it on its own view gets the same result.
//
// Attacks start from the player's position at the end of `move`, and point towards `facing`.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "world/shared/ground.hpp"

namespace cubes {

inline constexpr Fixed shot_range = 18 * tile_side;
/// From the attacker's centre to the near side of the target.
inline constexpr Fixed swing_range = 7 * tile_side / 4;

/// Whether a player of `team` can hurt this entity: a living enemy or, except in coop and ball
/// mode, a living player who is neither shielded nor a team-mate.
bool is_target(const Entity& entity, Mode mode, Team team = Team::none);

struct Shot {
  Point from;
  /// Where the shot ends: at the victim, at the ground, or at maximum range.
  Point to;
  std::optional<EntityId> victim;
};

/// Shots are hitscan. Players aim only horizontally, and the shot adjusts to the target's height.
/// `others` may include entities of either land, and the attacker itself.
Shot trace_shot(const Ground& ground, const Sighting& attacker, std::span<const Sighting> others,
                Mode mode);

/// A swing hits every target within range in the half circle ahead of the attacker.
std::vector<EntityId> trace_swing(const Ground& ground, const Sighting& attacker,
                                  std::span<const Sighting> others, Mode mode);

}  // namespace cubes
