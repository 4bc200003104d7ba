#include "client/session/aiming.hpp"

#include <algorithm>
#include <limits>

#include "client/scene/camera.hpp"
#include "client/scene/units.hpp"
#include "world/shared/aim.hpp"

namespace client {
namespace {

/// Just over half the angle between adjacent key directions, so that the cones leave no gaps.
constexpr int assist_half_angle = cubes::quarter_turn * 3 / 10;

}  // namespace

Targets pick_targets(const cubes::Entity& self, cubes::Angle camera,
                     std::span<const cubes::Sighting> candidates) {
  Targets targets;
  cubes::Fixed nearest = cubes::swing_range;
  int min_cost = std::numeric_limits<int>::max();

  for (const cubes::Sighting& other : candidates) {
    const cubes::Fixed gap =
        cubes::distance(self.at, other.entity.at) - cubes::side_of(other.entity.kind) / 2;
    if (gap <= nearest) {
      nearest = gap;
      targets.sword = other;
    }

    const cubes::Angle bearing = cubes::bearing(self.at, other.entity.at);
    const int angle_off = std::min(std::abs(cubes::turn_between(self.facing, bearing)),
                                   std::abs(cubes::turn_between(camera, bearing)));
    // One tile of distance costs about as much as three degrees of angle.
    const int cost = angle_off + gap / 2;
    if (angle_off <= assist_half_angle && gap <= cubes::shot_range && cost < min_cost) {
      min_cost = cost;
      targets.shot = other;
    }
  }
  return targets;
}

cubes::Angle aim_along(glm::vec3 eye, glm::vec3 ray, const cubes::Entity& self,
                       std::span<const cubes::Sighting> candidates) {
  for (const cubes::Sighting& other : candidates) {
    const glm::vec3 offset = in_tiles(other.entity.centre()) - eye;
    const float distance_from_ray = glm::length(glm::cross(offset, ray));
    if (glm::dot(offset, ray) > 0 &&
        distance_from_ray < in_tiles(cubes::side_of(other.entity.kind))) {
      return cubes::bearing(self.at, other.entity.at);
    }
  }

  const glm::vec3 from = in_tiles(self.centre());
  const bool points_at_sky = ray.y > -0.01F;
  if (points_at_sky) return to_angle(heading_of(ray));
  return to_angle(heading_of(eye + ray * (from.y - eye.y) / ray.y - from));
}

}  // namespace client
