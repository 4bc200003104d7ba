// Picks targets. Keys give only eight directions, so without help they would hardly ever hit.
#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <span>

#include "world/shared/records.hpp"

namespace client {

struct Targets {
  /// The nearest in reach, on any side.
  std::optional<cubes::Sighting> sword;
  /// The one most nearly ahead of the player or of the camera.
  std::optional<cubes::Sighting> shot;
};

/// `candidates` are those that `self` could hurt.
Targets pick_targets(const cubes::Entity& self, cubes::Angle camera,
                     std::span<const cubes::Sighting> candidates);

/// Towards the candidate under the pointer, or else towards where its ray passes the player's
/// height.
cubes::Angle aim_along(glm::vec3 eye, glm::vec3 ray, const cubes::Entity& self,
                       std::span<const cubes::Sighting> candidates);

}  // namespace client
