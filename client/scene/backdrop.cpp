#include "client/scene/backdrop.hpp"

#include <algorithm>

#include "client/scene/entity_models.hpp"
#include "client/scene/scenery.hpp"
#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"

namespace client {
namespace {

const cubes::Map meadow{.size = 80};
constexpr int camp_level = 5;

TerrainTile tile_at(cubes::Tile at) {
  const cubes::Tile camp = cubes::camp_tile(meadow);
  const auto x = static_cast<float>(at.x - camp.x);
  const auto z = static_cast<float>(at.z - camp.z);
  const float away = std::hypot(x, z);
  const float hills = std::sin(x * 0.27F + 1) * std::cos(z * 0.22F) + std::sin((x + z) * 0.13F) / 2;
  const float level = camp_level + 3.4F * hills * std::clamp((away - 4) / 8, 0.0F, 1.0F);
  return {std::round(level) / 2,
          away < 1.5F ? TerrainTile::Surface::edited : TerrainTile::Surface::natural};
}

}  // namespace

Backdrop::Backdrop() {
  for (int z = 0; z < meadow.size; z += chunk_side) {
    for (int x = 0; x < meadow.size; x += chunk_side) {
      ChunkTiles tiles;
      for (int i = 0; i < chunk_side * chunk_side; ++i) {
        tiles[i] = tile_at({x + i % chunk_side, z + i / chunk_side});
      }
      terrain_.set(chunk_at(0, x, z), tiles);
    }
  }
  camera_.turn(0, -0.17F);
  camera_.zoom(2);
}

Scene Backdrop::scene_at(float seconds) {
  Scene scene{terrain_, 0, seconds};
  const cubes::Point camp = cubes::centre_of(cubes::camp_tile(meadow)) +
                            cubes::Point{.y = camp_level * cubes::level_height};

  // The menu covers the left, so the camp stands to the right.
  camera_.heading = 0.6F + 0.25F * std::sin(seconds * 0.1F);
  camera_.follow(in_tiles(camp) - direction_of(camera_.heading + pi / 2) * 2.6F, terrain_, 0, 1);

  for (int i = 0; i < 4; ++i) {
    const float around = 0.6F + (static_cast<float>(i) - 1.5F) * 1.0F;
    const float hop = std::max(0.0F, std::sin(seconds * 5 + static_cast<float>(i) * 2)) *
                      std::max(0.0F, std::sin(seconds * 0.7F + static_cast<float>(i) * 4));
    const cubes::Entity camper{
        .at = camp + cubes::along(to_angle(around), 7 * cubes::tile_side / 4) +
              cubes::Point{.y = static_cast<cubes::Fixed>(hop * cubes::level_height)},
        .health = cubes::full_health,
        .colour = static_cast<std::uint8_t>(std::array{4, 148, 32, 205}.at(i))};
    add_entity_model(scene, camper, {.heading = pi + (around + 0.6F) / 2});
  }
  add_landmarks(scene, meadow, {}, camera_);
  add_ambient_particles(scene, camera_);
  return scene;
}

}  // namespace client
