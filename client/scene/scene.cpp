#include "client/scene/scene.hpp"

#include <cmath>

namespace client {

void Scene::add_decal(DecalShape shape, glm::vec3 centre, float radius, Colour colour,
                      float opacity) {
  const glm::vec4 parameters{centre.x, centre.z, radius, static_cast<int>(shape)};
  const auto first = [&](float middle) { return static_cast<int>(std::floor(middle - radius)); };
  const auto end = [&](float middle) { return static_cast<int>(std::ceil(middle + radius)); };

  for (int z = first(centre.z); z < end(centre.z); ++z) {
    for (int x = first(centre.x); x < end(centre.x); ++x) {
      const auto tile = terrain.tile(land, x, z);
      if (!tile || tile->height > centre.y + 0.6F) continue;
      decals.push_back({{x, tile->height, z}, parameters, {colour, opacity}});
    }
  }
}

}  // namespace client
