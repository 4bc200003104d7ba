#include "client/scene/land_theme.hpp"

#include <glm/geometric.hpp>

namespace client {

const LandTheme& theme_of(int land) {
  static const LandTheme meadows{
      .zenith = rgb(0x4C9BE8),
      .fog = rgb(0xCDE8F5),
      .mountains = rgb(0x86B4CE),
      .clouds = rgb(0xFFFFFF),
      .sea = rgb(0x3FA2D4),
      .fog_starts = 17,
      .towards_sun = glm::normalize(glm::vec3{-0.5F, 0.75F, 0.35F}),
      .sunlight = rgb(0x998C70),
      .ambient = rgb(0x94A0B4),
      .low_ground = rgb(0x3F9B55),
      .high_ground = rgb(0xA9D468),
      .soil = rgb(0xA8774D),
      .paving = rgb(0xD8CFB8),
      .grass = rgb(0x6FC24F),
      .flowers = {rgb(0xFFFFFF), rgb(0xFFD84A), rgb(0xFF8FB1)},
      .glows = false,
      .particles = rgb(0xFFFBD8),
  };
  static const LandTheme ashlands{
      .zenith = rgb(0x1C1026),
      .fog = rgb(0x8A3D2E),
      .mountains = rgb(0x2E1622),
      .clouds = rgb(0x3A2028),
      .sea = rgb(0xF2661A),
      .fog_starts = 11,
      .towards_sun = glm::normalize(glm::vec3{0.6F, 0.55F, -0.4F}),
      .sunlight = rgb(0xB88458),
      .ambient = rgb(0x9A8CA8),
      .low_ground = rgb(0x3B3343),
      .high_ground = rgb(0x8E8489),
      .soil = rgb(0x69403A),
      .paving = rgb(0xA89A94),
      .grass = rgb(0x2A2430),
      .flowers = {rgb(0xFF7A26), rgb(0xFFB13C), rgb(0xFF4B26)},
      .glows = true,
      .particles = rgb(0xFF9A3C),
  };
  static const LandTheme pitch = [] {
    LandTheme theme = meadows;
    theme.fog_starts = 28;
    return theme;
  }();
  return *std::array{&meadows, &ashlands, &pitch}.at(land);
}

}  // namespace client
