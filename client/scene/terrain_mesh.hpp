// Turns one plot of ground into triangles.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "client/scene/land_theme.hpp"
#include "client/scene/terrain.hpp"

namespace client {

struct GroundVertex {
  glm::vec3 position;
  glm::vec3 normal;
  /// The fourth part is how much it glows.
  glm::vec4 colour;
};

/// The tops of its tiles, the walls that stand above their neighbours, and what grows on them.
std::vector<GroundVertex> mesh_plot(const Ground& ground, tickwire::PatchKey key);

Colour colour_of(const Tile& tile, const Look& look);

}  // namespace client
