// What one seat's viewport shows over the scene.
#pragma once

#include "client/scene/camera.hpp"
#include "client/session/world_view.hpp"

namespace client {

/// Names and health bars over heads, and the marker over your own.
void draw_name_tags(const WorldView& view, const SeatView& seat, const Camera& camera,
                    const Viewport& viewport);

/// Health, what to do and which way to go, and the red of a wound.
void draw_hud(const WorldView& view, const SeatView& seat, const Camera& camera,
              const Viewport& viewport);

}  // namespace client
