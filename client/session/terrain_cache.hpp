// Keeps the drawable Terrain in sync with the game's ground patches.
#pragma once

#include <map>
#include <vector>

#include "client/scene/terrain.hpp"
#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace client {

class TerrainCache {
 public:
  struct Edit {
    int land = 0;
    /// The centre of the tile's new top face.
    glm::vec3 at;
  };

  /// Returns the tiles whose height changed. A patch that is seen for the first time has none.
  std::vector<Edit> update(const cubes::Map& map, tickwire::PatchKey key,
                           const cubes::Patch& patch);

  [[nodiscard]] const Terrain& terrain() const { return terrain_; }

 private:
  std::map<tickwire::PatchKey, cubes::Patch> patches_;
  Terrain terrain_;
};

}  // namespace client
