#include "client/scene/scenery.hpp"

#include "client/scene/entity_models.hpp"
#include "client/scene/hash_noise.hpp"
#include "client/scene/land_theme.hpp"
#include "client/scene/pitch_scenery.hpp"
#include "client/scene/units.hpp"
#include "world/shared/landmarks.hpp"
#include "world/shared/match.hpp"

namespace client {
namespace {

std::optional<glm::vec3> top_of(const Scene& scene, cubes::Tile tile) {
  const auto found = scene.terrain.tile(scene.land, tile.x, tile.z);
  if (!found) return std::nullopt;
  return glm::vec3{tile.x + 0.5F, found->height, tile.z + 0.5F};
}

void add_rising_sparks(Scene& scene, glm::vec3 foot, float radius, float height, Colour colour) {
  for (int i = 0; i < 16; ++i) {
    const float life = glm::fract(scene.seconds * 0.5F + hash_noise(i, 0, 7));
    const float around = hash_noise(i, 1, 7) * 2 * pi + life * 2;
    scene.add(
        {.centre = foot + direction_of(around) * radius * hash_noise(i, 2, 7) + up * life * height,
         .size = glm::vec3{0.16F * (1 - life)},
         .heading = around,
         .pitch = life * 4,
         .colour = colour,
         .glow = 1});
  }
}

void add_camp(Scene& scene, glm::vec3 at) {
  for (int i = 0; i < 8; ++i) {
    const float around = static_cast<float>(i) * pi / 4;
    const glm::vec3 stone = at + direction_of(around) * 0.45F + up * 0.07F;
    scene.add({stone, {0.2F, 0.14F, 0.26F}, around, 0, rgb(0x8C8F99)});
  }
  for (const float heading : {0.4F, 2.0F}) {
    scene.add({at + up * 0.08F, {0.65F, 0.13F, 0.13F}, heading, 0, rgb(0x6E4326)});
  }
  const float flicker = 0.03F * std::sin(scene.seconds * 11);
  scene.add(
      {at + up * 0.26F, glm::vec3{0.26F + flicker}, scene.seconds, 0.6F, rgb(0xFF8A2A), 1, 1});
  add_rising_sparks(scene, at + up * 0.2F, 0.2F, 0.9F, rgb(0xFFC53C));
}

/// Fades a gate-sized object at `at` while it stands between the camera and the player.
float opacity_at(glm::vec3 at, const Camera& camera) {
  const glm::vec3 offset = at - camera.focus();
  const float behind = -glm::dot(offset, direction_of(camera.heading));
  const float aside = std::abs(glm::dot(offset, direction_of(camera.heading + pi / 2)));
  return 1 - 0.75F * glm::smoothstep(0.0F, 1.0F, behind) * (1 - glm::smoothstep(3.0F, 4.0F, aside));
}

void add_gate(Scene& scene, glm::vec3 at, float heading, float opacity) {
  const Colour stone = rgb(0x77748A);
  const Colour light = gate_colour(scene.land);
  const float half = in_tiles(cubes::gate_radius) + 0.25F;
  const glm::vec3 across = direction_of(heading + pi / 2);

  for (const float side : {-half, half}) {
    const glm::vec3 foot = at + across * side;
    scene.add({foot + up * 0.2F, {0.85F, 0.4F, 0.8F}, heading, 0, stone * 0.85F});
    scene.add({foot + up * 1.6F, {0.55F, 3.2F, 0.5F}, heading, 0, stone, opacity});
    for (const float height : {1.1F, 1.8F, 2.5F}) {
      scene.add({foot + up * height, {0.58F, 0.2F, 0.2F}, heading, 0, light, opacity, 1});
    }
  }
  scene.add({at + up * 3.4F, {0.8F, 0.45F, half * 2 + 1.3F}, heading, 0, stone * 1.1F, opacity});
  scene.add({at + up * 4.2F, glm::vec3{0.45F}, scene.seconds, pi / 4, light, opacity, 1});

  for (int layer = 0; layer < 3; ++layer) {
    const float pulse = glm::fract(static_cast<float>(layer) / 3 - scene.seconds * 0.4F);
    scene.add({at + up * 1.6F, glm::vec3{0.1F, 3.2F, half * 2} * pulse, heading, 0, Colour{1},
               0.35F * (1 - pulse) * opacity, 1});
  }
  scene.add({at + up * 1.6F, {0.12F, 3.2F, half * 2}, heading, 0, light, 0.6F * opacity, 1});
  scene.add_decal(DecalShape::shadow, at, half * 1.6F, light, 0.45F);
  add_rising_sparks(scene, at, half, 3, light);
}

void add_beacon(Scene& scene, glm::vec3 at, bool lit) {
  const Colour light = lit ? rgb(0xFFE27A) : rgb(0x6FE8FF);
  const Colour stone = rgb(0x5C566B);
  const float radius = in_tiles(cubes::beacon_radius);
  const glm::vec3 crystal = at + up * (2.3F + 0.12F * std::sin(scene.seconds * 2));

  scene.add({at + up * 0.12F, {1.3F, 0.24F, 1.3F}, 0, 0, stone});
  scene.add({at + up * 0.7F, {0.6F, 1.2F, 0.6F}, 0, 0, stone * 1.2F});
  scene.add({at + up * 1.35F, {0.95F, 0.18F, 0.95F}, 0, 0, stone});
  scene.add({crystal, glm::vec3{0.65F}, scene.seconds, pi / 4, light, 1, 0.8F});
  for (const float width : {0.3F, lit ? 1.6F : 0.7F}) {
    scene.add({crystal + up * 20.0F, {width, 40, width}, -scene.seconds, 0, light, 0.3F, 1});
  }
  scene.add_decal(DecalShape::shadow, at, radius, light, 0.25F);
  scene.add_decal(DecalShape::ring, at, radius, light, 0.6F);
  add_rising_sparks(scene, at, radius, lit ? 7 : 3, light);
}

void add_ready_rings(Scene& scene, const cubes::Map& map, const cubes::MatchStatus& match) {
  const float radius = in_tiles(cubes::ready_ring_radius);
  for (const cubes::Team team : cubes::ring_teams(match)) {
    const auto at = top_of(scene, cubes::tile_at(cubes::ready_ring(map, match, team)));
    if (!at) continue;

    const Colour light = ring_colour(team);
    scene.add_decal(DecalShape::shadow, *at, radius, light, 0.45F);
    scene.add_decal(DecalShape::ring, *at, radius, light, 0.95F);
    add_rising_sparks(scene, *at, radius, 3, light);
  }
}

/// A fence of posts and glowing panels, which players can walk through.
void add_boundary(Scene& scene, const cubes::Map& map, const cubes::MatchStatus& match) {
  const auto radius = static_cast<float>(match.radius_tiles);
  const int panels = 4 * match.radius_tiles;
  const glm::vec3 centre = in_tiles(cubes::arena_centre(map));

  for (int i = 0; i < panels; ++i) {
    const float step = 2 * pi / static_cast<float>(panels);
    const float around = step * static_cast<float>(i);
    glm::vec3 at = centre + direction_of(around) * radius;
    const auto top = top_of(scene, {static_cast<int>(at.x), static_cast<int>(at.z)});
    if (!top) continue;

    at.y = top->y;
    scene.add({at + up * 0.5F, {0.09F, 2, 0.09F}, around, 0, boundary_colour, 1, 1});
    scene.add({at + up * 0.3F, {0.03F, 1.8F, step * radius}, around, 0, boundary_colour, 0.2F, 1});
  }
}

}  // namespace

Colour ring_colour(cubes::Team team) {
  return team == cubes::Team::none ? rgb(0xFFC747) : player_colour(cubes::team_colour(team));
}

Colour gate_colour(int land) {
  return land == index_of(cubes::Land::meadows) ? rgb(0xFF7438) : rgb(0x6BE88A);
}

void add_landmarks(Scene& scene, const cubes::Map& map, const cubes::Status& status,
                   const Camera& camera) {
  const auto land = static_cast<cubes::Land>(scene.land);
  if (status.match.before_play() && land == cubes::warm_up_land(status.match)) {
    add_ready_rings(scene, map, status.match);
  }
  if (land == cubes::Land::pitch) return add_pitch(scene, status.match);

  const cubes::Tile gate = cubes::gate_tile(map, land);
  // The gates are closed in a match.
  if (const auto at = top_of(scene, gate); at && !status.has_match()) {
    const cubes::Point arrival = cubes::centre_of(cubes::arrival_tile(map, land));
    add_gate(scene, *at, in_radians(cubes::bearing(cubes::centre_of(gate), arrival)),
             opacity_at(*at, camera));
  }

  if (land == cubes::Land::meadows) {
    if (const auto at = top_of(scene, cubes::camp_tile(map))) add_camp(scene, *at);
  } else if (status.mode() == cubes::Mode::arena) {
    add_boundary(scene, map, status.match);
  } else if (status.mode() == cubes::Mode::coop) {
    const auto at = top_of(scene, cubes::beacon_tile(map, status.round));
    if (at) add_beacon(scene, *at, status.phase == cubes::Phase::won);
  }
}

void add_ambient_particles(Scene& scene, const Camera& camera) {
  const LandTheme& theme = theme_of(scene.land);
  const glm::vec3 volume{30, 7, 30};
  const glm::vec3 wind = theme.glows ? glm::vec3{0.3F, 0.7F, 0.1F} : glm::vec3{0.4F, 0.05F, 0.2F};
  const glm::vec3 corner = camera.focus() - volume * glm::vec3{0.5F, 0.3F, 0.5F};

  for (int i = 0; i < (theme.glows ? 140 : 50); ++i) {
    const glm::vec3 start =
        glm::vec3{hash_noise(i, 0, 9), hash_noise(i, 1, 9), hash_noise(i, 2, 9)} * volume;
    const glm::vec3 fraction = glm::fract((start + wind * scene.seconds - corner) / volume);
    const glm::vec3 at = corner + fraction * volume;
    // Shrink particles near the camera, where they would fill the screen.
    const float nearness = std::min(1.0F, glm::distance(at, camera.eye()) / 10);
    scene.add({.centre = at,
               .size = glm::vec3{0.07F * nearness * std::sin(fraction.y * pi)},
               .heading = scene.seconds + static_cast<float>(i),
               .colour = theme.particles,
               .glow = 1});
  }
}

}  // namespace client
