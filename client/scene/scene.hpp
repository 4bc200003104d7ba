// The boxes and decals that one viewport shows on the terrain, in lists of one draw call each.
#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "client/scene/colour.hpp"
#include "client/scene/terrain.hpp"

namespace client {

struct Box {
  glm::vec3 centre{};
  /// Length (along the heading), height and width.
  glm::vec3 size{1};
  float heading = 0;
  /// A positive pitch raises the front.
  float pitch = 0;
  Colour colour{1};
  float opacity = 1;
  /// From 0 (lit normally) to 1 (emissive: unaffected by light).
  float glow = 0;
};

enum class DecalShape { shadow, ring, frame };

/// The part of a decal that lies on one tile.
struct Decal {
  glm::vec3 tile;
  /// The whole decal's centre x, centre z, radius and DecalShape.
  glm::vec4 shape;
  glm::vec4 colour;
};

class Scene {
 public:
  Scene(const Terrain& on_terrain, int in_land, float at_seconds)
      : terrain{on_terrain}, land{in_land}, seconds{at_seconds} {}

  void add(const Box& box) { (box.opacity < 1 ? translucent : opaque).push_back(box); }

  /// Projects a decal onto each tile that is not much above `centre`, so that no part of it floats
  /// over a ledge.
  void add_decal(DecalShape shape, glm::vec3 centre, float radius, Colour colour, float opacity);

  const Terrain& terrain;
  int land;
  /// The animation time.
  float seconds;

  std::vector<Box> opaque;
  std::vector<Box> translucent;
  std::vector<Decal> decals;
};

}  // namespace client
