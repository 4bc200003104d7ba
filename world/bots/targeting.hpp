// Finds targets among the entities in a bot's view.
#pragma once

#include <span>

#include "world/shared/records.hpp"

namespace bots {

inline bool is_living_player(const cubes::Entity& entity) {
  return entity.kind == cubes::Kind::player && entity.health > 0;
}

inline bool is_living_enemy(const cubes::Entity& entity) {
  return is_enemy(entity.kind) && entity.health > 0;
}

/// The nearest entity that is in the player's land, is within `range` and satisfies `wanted`. Null
/// if there is none.
template <typename Wanted>
const cubes::Sighting* nearest(std::span<const cubes::Sighting> entities, const cubes::Player& self,
                               cubes::Fixed range, Wanted wanted) {
  const cubes::Sighting* found = nullptr;
  for (const cubes::Sighting& seen : entities) {
    const cubes::Entity& entity = seen.entity;
    if (entity.land != self.land || !within(self.at, entity.at, range) || !wanted(entity)) continue;
    found = &seen;
    range = distance(self.at, entity.at);
  }
  return found;
}

}  // namespace bots
