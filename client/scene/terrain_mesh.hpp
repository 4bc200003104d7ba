// Turns one plot of ground into triangles.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "client/scene/land_theme.hpp"
#include "client/scene/terrain.hpp"

namespace client {

struct TerrainVertex {
  glm::vec3 position;
  glm::vec3 normal;
  /// The fourth part is how much it glows.
  glm::vec4 colour;
};

/// The tops of its tiles, the walls that stand above their neighbours, and what grows on them.
std::vector<TerrainVertex> mesh_chunk(const Terrain& terrain, tickwire::PatchKey key);

Colour colour_of(const TerrainTile& tile, const LandTheme& theme);

}  // namespace client
