// Keeps a drawable Ground in step with the game's patches.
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
    /// The middle of the tile's new top.
    glm::vec3 at;
  };

  /// Gives the tiles whose height has changed, unless the patch is new.
  std::vector<Edit> update(const cubes::Map& map, tickwire::PatchKey key,
                           const cubes::Patch& patch);

  [[nodiscard]] const Terrain& terrain() const { return terrain_; }

 private:
  std::map<tickwire::PatchKey, cubes::Patch> patches_;
  Terrain terrain_;
};

}  // namespace client
