// Each land's colours and lighting: sky, fog, sun and terrain.
#pragma once

#include <array>

#include "client/scene/colour.hpp"

namespace client {

struct LandTheme {
  Colour zenith;
  Colour fog;
  Colour mountains;
  Colour clouds;
  /// The sea around the land.
  Colour sea;
  /// In tiles from the player.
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
  /// Whether flowers glow and particles rise, like embers.
  bool glows;
  Colour particles;
};

const LandTheme& theme_of(int land);

}  // namespace client
