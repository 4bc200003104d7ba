// All that one viewport shows but the ground, as lists that each take one draw call.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "client/scene/colour.hpp"
#include "client/scene/terrain.hpp"

namespace client {

struct Box {
  glm::vec3 centre{};
  /// Along its heading, up, and across.
  glm::vec3 size{1};
  float heading = 0;
  /// Raises its front.
  float pitch = 0;
  Colour colour{1};
  float opacity = 1;
  /// At 1 it shows its own colour in any light.
  float glow = 0;
};

enum class DecalShape { shadow, ring, frame };

/// The part of a mark that lies on one tile.
struct Decal {
  glm::vec3 tile;
  /// Its centre's x and z, its radius, and its Mark.
  glm::vec4 shape;
  glm::vec4 colour;
};

class Scene {
 public:
  Scene(const Terrain& on_terrain, int in_land, float at_seconds)
      : terrain{on_terrain}, land{in_land}, seconds{at_seconds} {}

  void add(const Box& box) { (box.opacity < 1 ? translucent : opaque).push_back(box); }

  /// Drapes a mark over the tiles at or below `centre`, so that none of it hangs over a ledge.
  void add_decal(DecalShape shape, glm::vec3 centre, float radius, Colour colour, float opacity);

  const Terrain& terrain;
  int land;
  /// The clock of animations.
  float seconds;

  std::vector<Box> opaque;
  std::vector<Box> translucent;
  std::vector<Decal> decals;
};

}  // namespace client
