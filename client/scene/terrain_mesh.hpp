// Builds the triangle mesh of one terrain chunk.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "client/scene/land_theme.hpp"
#include "client/scene/terrain.hpp"

namespace client {

struct TerrainVertex {
  glm::vec3 position;
  glm::vec3 normal;
  /// RGB, and the glow in the fourth component.
  glm::vec4 colour;
};

/// The chunk's tile tops, the walls down to lower neighbours, and grass, flowers and stones.
std::vector<TerrainVertex> mesh_chunk(const Terrain& terrain, tickwire::PatchKey key);

Colour colour_of(const TerrainTile& tile, const LandTheme& theme);

}  // namespace client
