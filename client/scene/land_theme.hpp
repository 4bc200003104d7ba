// Each land's sky, fog, light and ground.
#pragma once

#include <array>

#include "client/scene/colour.hpp"

namespace client {

struct LandTheme {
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
  Colour grass;
  std::array<Colour, 3> flowers;
  /// Whether blossoms and motes give light, as embers do.
  bool glows;
  Colour particles;
};

const LandTheme& theme_of(int land);

}  // namespace client
