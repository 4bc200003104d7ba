// Scenery that is not an entity: landmarks and ambient particles.
#pragma once

#include "client/scene/camera.hpp"
#include "client/scene/scene.hpp"
#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace client {

/// Adds the camp, the gate, the beacon and the markings of a match, each only if its tile has
/// arrived from the server.
void add_landmarks(Scene& scene, const cubes::Map& map, const cubes::Status& status,
                   const Camera& camera);

/// Pollen or embers, drifting in the air around the camera's focus.
void add_ambient_particles(Scene& scene, const Camera& camera);

/// The gate in `land` has the colour of the land that it leads to.
Colour gate_colour(int land);
Colour ring_colour(cubes::Team team);
inline const Colour boundary_colour = rgb(0x6FE8FF);

}  // namespace client
