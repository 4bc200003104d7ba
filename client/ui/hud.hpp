// The HUD that is drawn over one seat's viewport.
#pragma once

#include "client/scene/camera.hpp"
#include "client/session/world_view.hpp"

namespace client {

/// Names and health bars above entities, and an arrow above the seat's own player.
void draw_name_tags(const WorldView& view, const SeatView& seat, const Camera& camera,
                    const Viewport& viewport);

/// The health panel, the objective with its direction arrow, the state of any match, and the red
/// flash on taking damage.
void draw_hud(const WorldView& view, const SeatView& seat, const Camera& camera,
              const Viewport& viewport);

}  // namespace client
