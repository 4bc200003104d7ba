// Aim assist. The keys give only eight directions, so unassisted attacks would rarely hit.
#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <span>

#include "world/shared/records.hpp"

namespace client {

struct Targets {
  /// The nearest candidate within the sword's reach, in any direction.
  std::optional<cubes::Sighting> sword;
  /// The candidate closest to the player's facing or to the camera's heading.
  std::optional<cubes::Sighting> shot;
};

/// `candidates` are the entities that `self` can damage.
Targets pick_targets(const cubes::Entity& self, cubes::Angle camera,
                     std::span<const cubes::Sighting> candidates);

/// Mouse aim: the angle from `self` to the candidate that `ray` points at, or else to the point
/// where `ray` crosses the player's height.
cubes::Angle aim_along(glm::vec3 eye, glm::vec3 ray, const cubes::Entity& self,
                       std::span<const cubes::Sighting> candidates);

}  // namespace client
