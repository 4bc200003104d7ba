// Keeps a drawable Ground in step with the game's patches.
#pragma once

#include <map>
#include <vector>

#include "client/scene/terrain.hpp"
#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace client {

class GroundCopy {
 public:
  struct Edit {
    int land = 0;
    /// The middle of the tile's new top.
    glm::vec3 at;
  };

  /// Gives the tiles whose height has changed, unless the patch is new.
  std::vector<Edit> update(const cubes::Map& map, tickwire::PatchKey key,
                           const cubes::Patch& patch);

  [[nodiscard]] const Ground& ground() const { return ground_; }

 private:
  std::map<tickwire::PatchKey, cubes::Patch> patches_;
  Ground ground_;
};

}  // namespace client
