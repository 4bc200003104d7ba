// Each land's sky, fog, light and ground.
#pragma once

#include <array>

#include "client/scene/colour.hpp"

namespace client {

struct Look {
  Colour zenith;
  Colour fog;
  Colour mountains;
  Colour clouds;
  /// What surrounds the land.
  Colour sea;
  /// Tiles from the player.
  float fog_starts;

  glm::vec3 towards_sun;
  Colour sunlight;
  Colour ambient;

  Colour low_ground;
  Colour high_ground;
  Colour soil;
  Colour paving;
  Colour tufts;
  std::array<Colour, 3> blossoms;
  /// Whether blossoms and motes give light, as embers do.
  bool smoulders;
  Colour motes;
};

const Look& look_of(int land);

}  // namespace client
