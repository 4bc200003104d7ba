// What stands in a land and is no entity.
#pragma once

#include "client/scene/camera.hpp"
#include "client/scene/scene.hpp"
#include "world/shared/messages.hpp"
#include "world/shared/records.hpp"

namespace client {

/// The camp, the gate and the beacon, wherever their ground has arrived.
void add_landmarks(Scene& scene, const cubes::Map& map, const cubes::Status& status,
                   const Camera& camera);

/// Pollen or embers, drifting in the air around the camera's focus.
void add_ambient_particles(Scene& scene, const Camera& camera);

/// The colour of the gate in `land`, which is that of where it leads.
Colour gate_colour(int land);

}  // namespace client
