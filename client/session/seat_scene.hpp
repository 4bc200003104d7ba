#pragma once

#include "client/scene/camera.hpp"
#include "client/scene/scene.hpp"
#include "client/session/world_view.hpp"

namespace client {

/// All that one seat sees in its land. The ghost stands where the server has that seat.
Scene seat_scene(const WorldView& view, const SeatView& seat, const Camera& camera,
                 bool show_server_position, float now);

}  // namespace client
