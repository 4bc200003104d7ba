// Builds the Scene that one local player (a seat), or a spectator, sees.
#pragma once

#include "client/scene/camera.hpp"
#include "client/scene/scene.hpp"
#include "client/session/world_view.hpp"

namespace client {

/// `show_server_position` adds a translucent cube at the player's position in the newest snapshot.
Scene seat_scene(const WorldView& view, const SeatView& seat, const Camera& camera,
                 bool show_server_position, float now);

}  // namespace client
