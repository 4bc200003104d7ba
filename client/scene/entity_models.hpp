// The models of players, enemies, embers and pickups, built from boxes.
#pragma once

#include "client/scene/effects.hpp"

namespace client {

/// `hue` is in 1/256 of the colour wheel.
Colour player_colour(std::uint8_t hue);
Colour colour_of(const cubes::Entity& entity);

/// Adds the entity's boxes and its shadow.
void add_entity_model(Scene& scene, const cubes::Entity& entity, const Pose& pose,
                      float opacity = 1);

}  // namespace client
